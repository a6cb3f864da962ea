#include "ui/views/layout/first_calls.h"

#include "src/base/demangle.h"
#include "src/base/text.h"
#include "ui/views/rows.h"

enum side { LATER, EARLIER };
enum { NAME_CELLS = 24 };

static const char *chosen_trace_name(struct arena *arena, struct chosen_trace chosen, bool with_file)
{
    if (!chosen.number)
        return chosen.file->label;
    return arena_printf(arena, "%s%strace %zu", with_file ? chosen.file->label : "", with_file ? " " : "",
                        chosen.number);
}

static struct first_calls chosen_calls(struct arena *arena, struct chosen_trace chosen)
{
    return chosen.number ? first_calls_in_trace(arena, &chosen.file->calls.file, chosen.number - 1)
                         : chosen.file->calls;
}

static void drop_calls_only_in_earlier(struct paired_calls *calls)
{
    size_t kept = 0;
    for (size_t i = 0; i < calls->count; i++)
        if (calls->items[i].later.count)
            calls->items[kept++] = calls->items[i];
    calls->count = kept;
}

struct call_view call_view_of(struct arena *arena, const struct chosen_traces *traces)
{
    const bool is_pair = traces->count > 1;
    const struct chosen_trace first = {traces->items[0].file, is_pair ? traces->items[0].number : 0},
                              last = traces->items[traces->count - 1];
    const struct first_calls earlier = chosen_calls(arena, first), later = chosen_calls(arena, last);
    const enum call_view_kind kind =
        last.number ? (is_pair ? TWO_TRACES : ONE_TRACE) : (is_pair ? TWO_FILES : ONE_FILE);
    struct call_view view = {
        .kind = kind,
        .earlier = kind == ONE_FILE ? NULL : chosen_trace_name(arena, first, true),
        .later = chosen_trace_name(arena, last, first.file != last.file),
        .longest = MAX(earlier.longest, later.longest),
        .calls = first_calls_pair(arena, kind == ONE_FILE ? NULL : &earlier, &later),
    };
    if (kind == ONE_TRACE)
        drop_calls_only_in_earlier(&view.calls);
    if (kind == TWO_FILES)
        sort_by_shift(&view.calls);
    return view;
}

static const struct paired_call *call_at(struct cell_context at)
{
    return at.row;
}

static const struct positions *side_at(struct cell_context at)
{
    return at.variant == LATER ? &call_at(at)->later : &call_at(at)->earlier;
}

static struct cell read_name(struct cell_context at)
{
    const char *name = call_at(at)->function->name;
    return text_cell(at.variant == AS_DISPLAYED ? demangled(at.arena, name) : name);
}

static struct cell read_trace_count(struct cell_context at)
{
    return count_cell(side_at(at)->count);
}

static struct cell read_quartile_range(struct cell_context at)
{
    return value_cell(side_at(at)->q3 - side_at(at)->q1, "");
}

static struct cell read_earliest(struct cell_context at)
{
    return side_at(at)->count ? count_cell(side_at(at)->occurrences[0].position) : (struct cell){0};
}

static struct cell read_latest(struct cell_context at)
{
    const struct positions *side = side_at(at);
    return side->count ? count_cell(side->occurrences[side->count - 1].position) : (struct cell){0};
}

static struct cell read_median_shift(struct cell_context at)
{
    return value_cell(call_shift(call_at(at)), "");
}

static struct cell read_added_or_removed(struct cell_context at)
{
    const bool is_added = !call_at(at)->earlier.count, is_removed = !call_at(at)->later.count;
    if (at.variant == AS_DISPLAYED)
        return styled_cell(text_cell(is_added ? "+" : is_removed ? "-" : " "), STYLE_BOLD);
    return text_cell(is_added ? "added" : is_removed ? "removed" : "both");
}

static const struct column file_columns[] = {
    {"function", "Function", read_name, .min_width = NAME_CELLS},
    {"traces", "Traces", read_trace_count, .variant = LATER},
    {"median_position", "Median", READ_MEMBER(paired_call, later.median)},
    {"spread", "Spread", read_quartile_range, .variant = LATER},
    {"q1_position", "Q1", READ_MEMBER(paired_call, later.q1), .drops_first = true, .drop_order = 2},
    {"q3_position", "Q3", READ_MEMBER(paired_call, later.q3), .drops_first = true, .drop_order = 2},
    {"earliest", "Earliest", read_earliest, LATER, .drop_order = 1},
    {"latest", "Latest", read_latest, LATER, .drop_order = 1},
    {"demangled", NULL, read_name, .variant = AS_DISPLAYED},
};

static const struct column two_file_columns[] = {
    {"mark", "", read_added_or_removed, AS_DISPLAYED, .is_display_only = true},
    {"function", "Function", read_name, .min_width = NAME_CELLS},
    {"reference_traces", "Traces A", read_trace_count, EARLIER, .drop_order = 1},
    {"traces", "Traces B", read_trace_count, LATER, .drop_order = 1},
    {"reference_median_position", "Median A", READ_MEMBER(paired_call, earlier.median)},
    {"median_position", "Median B", READ_MEMBER(paired_call, later.median)},
    {"shift", "Shift", .read = read_median_shift},
    {"reference_spread", "Spread A", read_quartile_range, EARLIER, .drops_first = true, .drop_order = 2},
    {"spread", "Spread B", read_quartile_range, LATER, .drops_first = true, .drop_order = 2},
    {"status", NULL, read_added_or_removed, .variant = AS_NAME},
    {"demangled", NULL, read_name, .variant = AS_DISPLAYED},
};

static const struct column trace_columns[] = {
    {"position", "Position", read_earliest, .variant = LATER},
    {"function", "Function", read_name, .min_width = NAME_CELLS},
    {"traces", "Traces", read_trace_count, .variant = EARLIER},
    {"median_position", "Median", READ_MEMBER(paired_call, earlier.median), .drop_order = 1},
    {"spread", "Spread", read_quartile_range, EARLIER, .drop_order = 2},
    {"demangled", NULL, read_name, .variant = AS_DISPLAYED},
};

static const struct column two_trace_columns[] = {
    {"mark", "", read_added_or_removed, AS_DISPLAYED, .is_display_only = true},
    {"function", "Function", read_name, .min_width = NAME_CELLS},
    {"reference_position", "Position A", read_earliest, .variant = EARLIER},
    {"position", "Position B", read_earliest, .variant = LATER},
    {"shift", "Shift", .read = read_median_shift},
    {"status", NULL, read_added_or_removed, .variant = AS_NAME},
    {"demangled", NULL, read_name, .variant = AS_DISPLAYED},
};

struct table first_calls_table(struct arena *arena, const struct call_view *view, bool is_mangled)
{
    const struct table tables[] = {[ONE_FILE] = TABLE_OF(file_columns),
                                   [TWO_FILES] = TABLE_OF(two_file_columns),
                                   [ONE_TRACE] = TABLE_OF(trace_columns),
                                   [TWO_TRACES] = TABLE_OF(two_trace_columns)};
    struct table table = tables[view->kind];
    struct column *columns = table_copy_columns(arena, &table);
    columns[table_column(&table, "function") - columns].variant = is_mangled ? AS_NAME : AS_DISPLAYED;
    for (size_t i = 0; i < view->calls.count; i++)
        *PUSH(arena, &table.rows) = &view->calls.items[i];
    table.identify = identify_by_address;
    return table;
}

static bool is_comparison(const struct call_view *view)
{
    return view->kind == TWO_FILES || view->kind == TWO_TRACES;
}

struct styled_line call_view_caption(struct arena *arena, const struct call_view *view)
{
    struct styled_line caption = {0};
    if (is_comparison(view))
        styled_line_add(arena, &caption, STYLE_BOLD, "A: %s → B: %s", view->earlier, view->later);
    else if (view->kind == ONE_TRACE)
        styled_line_add(arena, &caption, STYLE_BOLD, "%s %s", view->earlier, view->later);
    else
        styled_line_add(arena, &caption, STYLE_BOLD, "%s", view->later);
    return caption;
}

struct styled_line call_view_totals(struct arena *arena, const struct call_view *view)
{
    struct styled_line totals = {0};
    size_t removed = 0, added = 0;
    if (!is_comparison(view)) {
        styled_line_add(arena, &totals, STYLE_PLAIN, "%zu function%s by first call%s", view->calls.count,
                        plural(view->calls.count), view->kind == ONE_FILE ? ", across the traces" : "");
        return totals;
    }
    for (size_t i = 0; i < view->calls.count; i++) {
        removed += !view->calls.items[i].later.count;
        added += !view->calls.items[i].earlier.count;
    }
    const size_t shared = view->calls.count - removed - added;
    styled_line_add(arena, &totals, STYLE_PLAIN, "%zu function%s in both", shared, plural(shared));
    styled_line_add(arena, &totals, removed ? STYLE_BOLD : STYLE_PLAIN, "- %zu only in A", removed);
    styled_line_add(arena, &totals, added ? STYLE_BOLD : STYLE_PLAIN, "+ %zu only in B", added);
    return totals;
}
