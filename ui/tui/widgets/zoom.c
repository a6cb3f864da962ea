#include "ui/tui/widgets/zoom.h"

#include "src/base/demangle.h"
#include "ui/tui/widgets/prompt.h"

enum { PANE_ROWS = 4, PAGE_ROWS = 10, ROWS_ABOVE_ZOOMED = 2, ALL_ROWS = INT32_MAX };
enum { MAX_LABELS_FOR_LIVE_SEARCH = 20000 }; /* with more, a search waits for Enter */

static struct zoom *zoom_of(const struct explorer *explorer)
{
    return explorer->top->state;
}

const char *zoom_display_name(const struct zoom *zoom, struct arena *arena, const char *name)
{
    return zoom->is_mangled ? name : demangled(arena, name);
}

static const char *kind_and_name(struct arena *arena, struct block_look look)
{
    return look.kind ? arena_printf(arena, "%s %s", look.kind, look.name) : look.name;
}

/* Sets `matches` for each label, by the name of its first block. */
static void match_labels(struct zoom *zoom, const struct pattern *pattern)
{
    struct arena arena = {0}, scratch = {0};
    bool *is_tested = NEW(&arena, bool, zoom->flame.label_count);
    for (size_t i = 0; i < zoom->flame.blocks.count; i++) {
        const struct flame_block *block = &zoom->flame.blocks.items[i];
        if (is_tested[block->label])
            continue;
        is_tested[block->label] = true;
        zoom->matches[block->label] =
            pattern_matches(pattern, kind_and_name(&scratch, zoom->look_of(zoom, &scratch, block)));
        arena_rewind(&scratch);
    }
    arena_release(&scratch);
    arena_release(&arena);
}

static void find_and_measure_matches(struct screen *screen)
{
    struct zoom *zoom = screen->state;
    const struct row_pattern *search = &screen->list.search;
    uint64_t covered_to = 0;
    zoom->matched = zoom->match_count = 0;
    if (*search->text)
        match_labels(zoom, &search->pattern);
    for (size_t i = 0; *search->text && i < zoom->flame.blocks.count; i++) {
        const struct flame_block *block = &zoom->flame.blocks.items[i];
        zoom->match_count += zoom->matches[block->label];
        if (!zoom->matches[block->label] || block->is_unfinished)
            continue;
        const uint64_t from = MAX(covered_to, block->start);
        covered_to = MAX(from, block->end);
        zoom->matched += covered_to - from;
    }
}

void zoom_arrange(struct screen *screen)
{
    struct zoom *zoom = screen->state;
    flame_index_rows(&screen->content, &zoom->flame);
    zoom->matches = NEW(&screen->content, bool, zoom->flame.label_count);
    zoom->search_start = zoom->flame.cursor;
    find_and_measure_matches(screen);
}

void zoom_start_on(struct zoom *zoom, const struct flame_block *block)
{
    flame_select(&zoom->flame, block);
    zoom->flame.first_row = block->row - MIN(block->row, ROWS_ABOVE_ZOOMED);
}

static struct block_look look_of_block(void *context, struct arena *arena, const struct flame_block *block)
{
    const struct zoom *zoom = context;
    return zoom->look_of(zoom, arena, block);
}

/* Draws a rule that gives the matches, the zoom, and whether blocks are out of sight above or below. */
static void draw_status_rule(const struct screen *screen, struct area line, uint32_t rows_in_sight)
{
    const struct zoom *zoom = screen->state;
    const struct flame *flame = &zoom->flame;
    struct arena *arena = line.canvas->arena;
    struct texts remarks = {0};
    if (*screen->list.search.text)
        *PUSH(arena, &remarks) = arena_printf(
            arena, "%zu match%s, %s of all", zoom->match_count, zoom->match_count == 1 ? "" : "es",
            percent_text((double)zoom->matched / (double)flame->extent, false).text);
    if (flame->high - flame->low < flame->extent)
        *PUSH(arena, &remarks) =
            arena_printf(arena, "zoom ×%.1f", (double)flame->extent / (double)(flame->high - flame->low));
    if (flame->first_row)
        *PUSH(arena, &remarks) = arena_printf(arena, "↑ %u more", flame->first_row);
    if (flame_overlapping_block(flame, flame->first_row + rows_in_sight, flame->low, flame->high))
        *PUSH(arena, &remarks) = "↓ more";
    if (zoom->remark)
        *PUSH(arena, &remarks) = zoom->remark;
    draw_repeated(line, 0, line.width, 0, STYLE_FAINT, "─");
    if (remarks.count)
        draw_text(line, 2, 0, STYLE_PLAIN, arena_printf(arena, " %s ", texts_join(arena, &remarks, "  ")));
}

void zoom_draw(struct screen *screen, struct area area, const struct styled_line *facts)
{
    struct zoom *zoom = screen->state;
    struct arena *arena = area.canvas->arena;
    const int32_t rows = area.height > PANE_ROWS ? area.height - PANE_ROWS : area.height;
    const struct area pane = area_part(area, 0, rows, area.width, area.height - rows);
    zoom->graph = area_part(area, 0, 0, area.width, rows);
    zoom->flame.is_match = *screen->list.search.text && zoom->match_count ? zoom->matches : NULL;
    draw_flame(zoom->graph, &zoom->flame, look_of_block, zoom);
    draw_status_rule(screen, pane, (uint32_t)zoom->graph.height);
    const int32_t y = 1 + draw_wrapped(pane, 1, PANE_ROWS - 2, STYLE_BOLD,
                                       kind_and_name(arena, zoom->look_of(zoom, arena, zoom->flame.cursor)));
    draw_styled_line(pane, y, PANE_ROWS - y, facts);
}

/* The nearest block above (-1) or below (1) the part of the cursor's block that is in sight, or NULL. */
static const struct flame_block *block_in_next_row(const struct flame *flame, int32_t step)
{
    const struct flame_block *cursor = flame->cursor, *found = NULL;
    const uint64_t start = MAX(cursor->start, flame->low), end = MIN(cursor->end, flame->high);
    for (uint32_t row = cursor->row + (uint32_t)step; !found && row < flame->row_count; row += (uint32_t)step)
        found = start < end ? flame_overlapping_block(flame, row, start, end)
                            : flame_overlapping_block(flame, row, cursor->start, cursor->end);
    return found;
}

static void move_rows(struct explorer *explorer, int32_t rows)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    const int32_t step = rows > 0 ? 1 : -1;
    for (const struct flame_block *next; rows && (next = block_in_next_row(flame, step)); rows -= step)
        flame_select(flame, next);
}

static void move_sideways(struct explorer *explorer, int32_t step)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    flame_select(flame, flame_adjacent_block(flame, step));
}

static void zoom_to_block(struct flame *flame, const struct flame_block *block)
{
    const uint64_t width = block->end - block->start;
    flame_set_window(flame, block->start + width / 2, width);
    flame->first_row = block->row - MIN(block->row, ROWS_ABOVE_ZOOMED);
}

static void zoom_in(struct explorer *explorer)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    zoom_to_block(flame, flame->cursor);
}

static void zoom_fully_out(struct explorer *explorer)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    flame_set_window(flame, 0, flame->extent);
    flame->first_row = 0;
}

/* Zooms to the innermost block around the cursor that is wider than the window, or else fully out. */
static void zoom_out(struct explorer *explorer)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    for (uint32_t row = flame->cursor->row + 1; row-- > 0;) {
        const struct flame_block *outer =
            flame_overlapping_block(flame, row, flame->cursor->start, flame->cursor->end);
        if (outer && outer->end - outer->start > flame->high - flame->low) {
            zoom_to_block(flame, outer);
            return;
        }
    }
    zoom_fully_out(explorer);
}

/* Selects the clicked block. A click on the selected block zooms in, or out if the block fills the width. */
static void select_or_zoom_clicked(struct explorer *explorer)
{
    struct zoom *zoom = zoom_of(explorer);
    struct flame *flame = &zoom->flame;
    const int32_t x = explorer->click_x - zoom->graph.x, y = explorer->click_y - zoom->graph.y;
    const struct flame_block *block =
        y < zoom->graph.height ? flame_block_at(flame, x, y, zoom->graph.width) : NULL;
    if (!block)
        return;
    if (block != flame->cursor)
        flame_select(flame, block);
    else if (block->start == flame->low && block->end == flame->high)
        zoom_out(explorer);
    else
        zoom_in(explorer);
}

/* Halves (1) or doubles (-1) the window, around the part of the cursor's block that is in sight. */
static void magnify(struct explorer *explorer, int32_t step)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    const uint64_t width = flame->high - flame->low, start = MAX(flame->cursor->start, flame->low),
                   end = MIN(flame->cursor->end, flame->high);
    flame_set_window(flame, start <= end ? start + (end - start) / 2 : flame->low + width / 2,
                     step > 0 ? width / 2 : width + MIN(width, flame->extent - width));
}

/* Moves the window half its width left (-1) or right (1). A cursor left behind follows, within its row. */
static void pan(struct explorer *explorer, int32_t step)
{
    struct flame *flame = &zoom_of(explorer)->flame;
    const uint64_t width = flame->high - flame->low;
    flame_set_window(flame, step > 0 ? flame->high : flame->low, width);
    if (flame->cursor->end <= flame->low || flame->cursor->start >= flame->high)
        flame_select(flame, flame_overlapping_block(flame, flame->cursor->row, flame->low, flame->high));
}

/* Selects the first match from block index `from` on, by 1 or -1 and around the ends. False if none. */
static bool select_match(struct zoom *zoom, int64_t from, int32_t step)
{
    const int64_t count = (int64_t)zoom->flame.blocks.count;
    for (int64_t i = 0; zoom->match_count && i < count; i++) {
        const struct flame_block *block = &zoom->flame.blocks.items[(from + i * step + 2 * count) % count];
        if (zoom->matches[block->label]) {
            flame_select(&zoom->flame, block);
            return true;
        }
    }
    return false;
}

static void search_from_start_block(struct explorer *explorer, const char *text)
{
    struct zoom *zoom = zoom_of(explorer);
    row_pattern_set(&explorer->top->list.search, text);
    find_and_measure_matches(explorer->top);
    if (!select_match(zoom, zoom->search_start - zoom->flame.blocks.items, 1))
        flame_select(&zoom->flame, zoom->search_start);
}

static void accept_search(struct explorer *explorer, const char *text)
{
    search_from_start_block(explorer, text);
    if (*text && !zoom_of(explorer)->match_count)
        explorer_message(explorer, "Nothing matches \"%s\".", text);
}

static void prompt_for_search(struct explorer *explorer)
{
    static const struct prompt_kind live = {"/", search_from_start_block, .accept = accept_search},
                                    on_enter = {"/", .accept = accept_search};
    struct zoom *zoom = zoom_of(explorer);
    zoom->search_start = zoom->flame.cursor;
    prompt_open(explorer, zoom->flame.label_count <= MAX_LABELS_FOR_LIVE_SEARCH ? &live : &on_enter, "");
}

static void find_next(struct explorer *explorer, int32_t step)
{
    struct zoom *zoom = zoom_of(explorer);
    const char *text = explorer->top->list.search.text;
    if (!*text)
        explorer_message(explorer, "Nothing to look for yet; / starts a search.");
    else if (!select_match(zoom, zoom->flame.cursor - zoom->flame.blocks.items + step, step))
        explorer_message(explorer, "Nothing matches \"%s\".", text);
}

static void toggle_mangling(struct explorer *explorer)
{
    zoom_of(explorer)->is_mangled = !zoom_of(explorer)->is_mangled;
    find_and_measure_matches(explorer->top);
}

static const struct binding bindings[] = {
    {"Enter", "zoom-in", "make this block fill the width", zoom_in, .hint = "Enter zoom"},
    {"u Backspace", "zoom-out", "make the block around it fill the width", zoom_out, .hint = "u out"},
    {"0", "zoom-reset", "show the whole width", .act = zoom_fully_out},
    {"+ =", "magnify", "show half as much", .act_with = magnify, 1},
    {"-", "reduce", "show twice as much", .act_with = magnify, -1},
    {"H", "pan-left", "half a screen to the left", .act_with = pan, -1},
    {"L", "pan-right", "half a screen to the right", .act_with = pan, 1},
    {"j Down", "down", "the widest block within this one", .act_with = move_rows, 1},
    {"k Up", "up", "the block around this one", .act_with = move_rows, -1},
    {"h Left", "left", "the block to the left", .act_with = move_sideways, -1},
    {"l Right", "right", "the block to the right", .act_with = move_sideways, 1},
    {"PgDn Ctrl-F", "page-down", "ten rows down", .act_with = move_rows, PAGE_ROWS},
    {"PgUp Ctrl-B", "page-up", "ten rows up", .act_with = move_rows, -PAGE_ROWS},
    {"g Home", "first", "to the top", .act_with = move_rows, -ALL_ROWS},
    {"G End", "last", "down the widest blocks, to the end", .act_with = move_rows, ALL_ROWS},
    {"/", "search", "mark the blocks whose names match", prompt_for_search, .hint = "/ search"},
    {"n", "next-match", "the next match", .act_with = find_next, 1},
    {"N", "previous-match", "the match before", .act_with = find_next, -1},
    {"d", "mangled", "names as they are written, or demangled", .act = toggle_mangling},
    {"Click", NULL, NULL, .act = select_or_zoom_clicked},
};

const struct keymap zoom_keys = KEYMAP("Zooming and moving", bindings);
