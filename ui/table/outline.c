#include "ui/table/outline.h"

/* So many of a group's rows may be milder than its first, and still stand with it. With more, each tier of
 * the group gets a heading of its own, so that mild rows do not push bad ones off the screen. */
enum { MAX_MILDER_ROWS = 3, MAX_TIERS = 32 };

static uint64_t heading_hash(const struct name_group *group)
{
    return hash_bytes(0, group->name, group->heading_bytes);
}

static size_t find_toggled(const struct folds *folds, const struct name_group *group)
{
    const uint64_t hash = heading_hash(group);
    size_t index = 0;
    while (index < folds->toggled.count && folds->toggled.items[index] != hash)
        index++;
    return index;
}

static bool is_folded(const struct folds *folds, const struct name_group *group)
{
    return folds && (find_toggled(folds, group) < folds->toggled.count) != folds->are_all_folded;
}

void folds_toggle(struct folds *folds, const struct name_group *group)
{
    const size_t index = find_toggled(folds, group);
    if (index < folds->toggled.count)
        folds->toggled.items[index] = folds->toggled.items[--folds->toggled.count];
    else
        *PUSH(&folds->arena, &folds->toggled) = heading_hash(group);
}

void folds_reset(struct folds *folds, bool are_all_folded)
{
    arena_release(&folds->arena);
    *folds = (struct folds){.are_all_folded = are_all_folded};
}

/* A row while its group is gathered. */
struct gathered_row {
    const void *row;
    const struct name_group *group;
    size_t index, leader; /* its place as it came, and that of the first row that it is to stand with */
    uint32_t tier;
};

/* Where a group's rows came. Places count from 1 here, so that 0 is none. */
struct group_places {
    size_t first, first_of_tier[MAX_TIERS];
    size_t milder_rows; /* than the first */
};

static int compare_by_leader(const void *a, const void *b)
{
    const struct gathered_row *left = a, *right = b;
    return left->leader != right->leader ? COMPARE(left->leader, right->leader)
                                         : COMPARE(left->index, right->index);
}

static void note_place(struct group_places *places, const struct gathered_row *rows, size_t index)
{
    const uint32_t tier = rows[index].tier;
    places->first = places->first ? places->first : index + 1;
    places->first_of_tier[tier] = places->first_of_tier[tier] ? places->first_of_tier[tier] : index + 1;
    places->milder_rows += tier != rows[places->first - 1].tier;
}

void gather_groups(const struct grid *grid, const void **rows)
{
    const struct table *table = grid->table;
    if (!grid->groups.count || !table->tier || table->is_sorted)
        return;
    struct arena arena = {0};
    struct gathered_row *gathered = NEW(&arena, struct gathered_row, table->rows.count);
    struct group_places *places = NEW(&arena, struct group_places, grid->groups.count);
    for (size_t i = 0; i < table->rows.count; i++) {
        gathered[i] = (struct gathered_row){rows[i], grid_group_of(&arena, grid, rows[i]), i, i,
                                            MIN(table->tier(rows[i]), MAX_TIERS - 1U)};
        if (gathered[i].group)
            note_place(&places[gathered[i].group->index], gathered, i);
    }
    for (struct gathered_row *row = gathered; row < gathered + table->rows.count; row++) {
        const struct group_places *own = row->group ? &places[row->group->index] : NULL;
        if (own)
            row->leader =
                (own->milder_rows > MAX_MILDER_ROWS ? own->first_of_tier[row->tier] : own->first) - 1;
    }
    sort_items(gathered, table->rows.count, sizeof *gathered, compare_by_leader);
    for (size_t i = 0; i < table->rows.count; i++)
        rows[i] = gathered[i].row;
    arena_release(&arena);
}

/* The first of the block's rows that is of their worst tier. */
static size_t worst_row(const struct table *table, struct grid_line block)
{
    size_t worst = block.row;
    for (size_t i = block.row + 1; table->tier && i < block.row + block.row_count; i++)
        worst = table->tier(table->rows.items[i]) < table->tier(table->rows.items[worst]) ? i : worst;
    return worst;
}

/* Adds the lines of consecutive rows that have the same group, or none. */
static void add_lines(struct outline *outline, const struct grid *grid, const struct folds *folds,
                      struct grid_line block)
{
    if (block.row_count == 1 && grid->grouped->grouping == GROUP_BY_SCOPES)
        block.group = NULL; /* a symbol is told by its end, so a heading for one alone would waste a line */
    block.kind = block.group && is_folded(folds, block.group) ? LINE_FOLDED : LINE_HEADING;
    block.shown_row = block.kind == LINE_FOLDED ? worst_row(grid->table, block) : block.row;
    if (block.group)
        *PUSH(grid->arena, &outline->lines) = block;
    for (size_t i = 0; block.kind != LINE_FOLDED && i < block.row_count; i++)
        *PUSH(grid->arena, &outline->lines) =
            (struct grid_line){LINE_ROW, block.row + i, 1, block.group, block.row + i};
}

void outline_build(struct outline *outline, const struct grid *grid, const struct folds *folds)
{
    const struct table *table = grid->table;
    struct arena scratch = {0};
    struct grid_line block = {0};
    outline->lines.count = 0;
    for (size_t i = 0; grid->groups.count && i < table->rows.count; i++, arena_rewind(&scratch)) {
        const struct name_group *group = grid_group_of(&scratch, grid, table->rows.items[i]);
        if (group != block.group) {
            add_lines(outline, grid, folds, block);
            block = (struct grid_line){.row = i, .group = group};
        }
        block.row_count++;
    }
    if (block.row_count)
        add_lines(outline, grid, folds, block);
    outline->count = grid->groups.count ? outline->lines.count : table->rows.count;
    arena_release(&scratch);
}

struct grid_line outline_line(const struct outline *outline, size_t index)
{
    return outline->lines.count ? outline->lines.items[index]
                                : (struct grid_line){LINE_ROW, index, 1, NULL, index};
}

size_t outline_line_of_row(const struct outline *outline, size_t row)
{
    size_t low = 0,
           high = outline->count; /* the last line that starts at or before the row is below `high` */
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(outline_line(outline, middle).row <= row ? &low : &high) = middle;
    }
    return low;
}

/* Fits and draws the header and all lines. Returns the height. */
static int32_t draw_grid(struct area area, int32_t y, struct grid *grid, const void *selected)
{
    struct outline outline = {0};
    outline_build(&outline, grid, NULL);
    grid_fit(grid, area.width);
    const int32_t header = draw_grid_header(area, y, grid, (struct sorting){0}, NULL);
    for (size_t i = 0; i < outline.count; i++) {
        const struct grid_line line = outline_line(&outline, i);
        draw_grid_line(area, y + header + (int32_t)i, grid, line,
                       line.kind == LINE_ROW && grid->table->rows.items[line.row] == selected);
    }
    return header + (int32_t)outline.count;
}

int32_t draw_table(struct area area, int32_t y, const struct table *table, const void *selected)
{
    struct grid grid = grid_of(area.canvas->arena, table);
    grid_group_names(&grid);
    return draw_grid(area, y, &grid, selected);
}

int32_t draw_wrapped_table(struct area area, int32_t y, const struct table *table)
{
    struct grid grid = grid_of(area.canvas->arena, table);
    for (int32_t rows = 0;; grid.remark = (struct remark){0}) {
        const size_t count = grid.slots.count;
        rows += draw_grid(area, y + rows, &grid, NULL);
        grid.slots.count = 1;
        for (size_t i = 1; i < count; i++)
            if (!grid.slots.items[i].width)
                grid.slots.items[grid.slots.count++] = grid.slots.items[i];
        if (grid.slots.count == 1 || grid.slots.count == count)
            return rows;
    }
}
