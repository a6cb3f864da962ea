#include "ui/views/profile/parts.h"

#include <math.h>

#include "src/analysis/profile/parts.h"
#include "src/base/demangle.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/growth_cells.h"
#include "ui/views/rows.h"

enum { BEFORE, AFTER };
enum { MAX_INDENT_LEVELS = 12 };

const struct part *row_part(const struct part_row *row)
{
    return row->pair.after ? row->pair.after : row->pair.before;
}

static const struct part *side_at(struct cell_context at)
{
    const struct part_row *row = at.row;
    return at.variant == BEFORE ? row->pair.before : row->pair.after;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* The part's label, function and text in one indented cell, so that a nested name has all the room left. */
static struct cell read_part(struct cell_context at)
{
    const struct part_row *row = at.row;
    const struct part *part = row_part(row);
    const char *name =
        !part->function || row->view->shows_mangled ? part->function : demangled(at.arena, part->function);
    const bool repeats_heading = at.variant == AS_DISPLAYED && part->depth && part->function &&
                                 row->view->after->kind >= PROFILE_STACKS;
    const char *label = repeats_heading ? "" : or_empty(part->label);
    const char *text = arena_printf(at.arena, "%*s%s%s%s%s%s", 2 * (int)MIN(part->depth, MAX_INDENT_LEVELS),
                                    "", label, *label && name ? "  " : "", or_empty(name),
                                    part->text && (*label || name) ? "  " : "", or_empty(part->text));
    return styled_cell(text_cell(text),
                       part->has_count || part->depth || part->text ? STYLE_PLAIN : STYLE_BOLD);
}

static struct cell read_count(struct cell_context at)
{
    const struct profile_view *view = ((const struct part_row *)at.row)->view;
    return side_at(at) && side_at(at)->has_count
               ? profile_count_cell(at.variant == BEFORE ? view->before : view->after, side_at(at)->count)
               : (struct cell){0};
}

static struct cell read_share(struct cell_context at)
{
    return share_cell(row_part(at.row)->has_count && side_at(at) ? side_at(at)->share : NAN);
}

static uint64_t count_of(const struct part *part)
{
    return part ? part->count : 0;
}

static struct cell read_count_change(struct cell_context at)
{
    const struct part_row *row = at.row;
    const struct cell change = profile_change_cell(row->view->before, count_of(row->pair.before),
                                                   row->view->after, count_of(row->pair.after));
    return row_part(row)->has_count && change.number != 0 ? change : (struct cell){0};
}

static struct growth growth_of(const struct part_row *row)
{
    return growth_between(&row->view->scale, count_of(row->pair.before), count_of(row->pair.after));
}

static struct cell read_scaled_count(struct cell_context at)
{
    const struct part_row *row = at.row;
    const struct growth growth = growth_of(row);
    return side_at(at) && side_at(at)->has_count
               ? growth_cell(&row->view->scale, at.variant == BEFORE ? growth.before : growth.after, false)
               : (struct cell){0};
}

static struct cell read_growth(struct cell_context at)
{
    const struct part_row *row = at.row;
    const struct growth growth = growth_of(row);
    return row_part(row)->has_count && growth.change != 0 ? growth_change_cell(&row->view->scale, &growth)
                                                          : (struct cell){0};
}

static struct cell read_bar(struct cell_context at)
{
    const struct part_row *row = at.row;
    return bar_cell(at.arena, read_share(at).kind ? side_at(at)->share : 0, row->widest_share, false);
}

static const struct column single_columns[] = {
    {"name", "Part", read_part, AS_DISPLAYED, .is_display_only = true, .min_width = 44},
    {"count", "Count", .read = read_count, .variant = AFTER},
    {"share_pct", "Of function", .read = read_share, .variant = AFTER},
    {"bar", " ", read_bar, AFTER, .is_display_only = true, .drop_order = 1},
    {"part", "Instruction", read_part, AS_NAME, .min_width = 44},
};

static const struct column pair_columns[] = {
    {"name", "Part", read_part, AS_DISPLAYED, .is_display_only = true, .min_width = 36},
    {"base_count", .read = read_count, .variant = BEFORE},
    {"count", .read = read_count, .variant = AFTER},
    {"count_change", .read = read_count_change},
    {"before", "Before", read_scaled_count, BEFORE, .is_display_only = true, .drop_order = 3},
    {"after", "After", read_scaled_count, AFTER, .is_display_only = true},
    {"change", "Change", read_growth, .is_display_only = true},
    {"share_pct", "Of function", read_share, AFTER, .drop_order = 2},
    {"bar", " ", read_bar, AFTER, .is_display_only = true, .drops_first = true, .drop_order = 4},
    {"part", "Instruction", read_part, AS_NAME, .min_width = 36},
};

struct table parts_table(struct arena *arena, const struct function_row *function)
{
    const struct profile_view *view = function->view;
    const struct function_pair *pair = &function->pair;
    const bool has_counters = profile_is_instrumented(view->after);
    const bool compares =
        view->before &&
        (!pair->before || !pair->after ||
         (view->compares_counts && (!has_counters || pair->before->hash == pair->after->hash)));
    const struct parts before =
        compares && pair->before ? list_parts(arena, view->before, pair->before) : (struct parts){0};
    const struct parts after = pair->after ? list_parts(arena, view->after, pair->after) : (struct parts){0};
    const struct part_pairs pairs =
        pair_parts(arena, &before, &after, view->after->kind == PROFILE_INSTRUCTIONS);
    struct table table = compares ? TABLE_OF(pair_columns) : TABLE_OF(single_columns);
    struct column *columns = table_copy_columns(arena, &table);
    double widest = 0;
    /* Instructions stand after their counts, as in perf, and other parts before them. */
    columns[view->after->kind == PROFILE_INSTRUCTIONS ? 0 : table.column_count - 1].title = NULL;
    for (size_t i = 0; i < after.count; i++)
        widest = after.items[i].has_count ? fmax(widest, after.items[i].share) : widest;
    for (size_t i = 0; i < pairs.count; i++)
        ADD_ROW(arena, &table, struct part_row, pairs.items[i], view, widest);
    return table;
}
