#include "ui/views/profile/spans.h"

#include <math.h>
#include <string.h>

#include "src/base/demangle.h"
#include "src/base/units.h"
#include "ui/draw/shorten.h"
#include "ui/views/profile/functions.h"
#include "ui/views/rows.h"

enum side { LATER, EARLIER, CHANGE };
enum { NAME_CELLS = 14, DETAIL_CELLS = 32, HEADLINE_NAME_CELLS = 22 };

static const struct span_time *time_at(struct cell_context at)
{
    return at.row;
}

static struct cell read_grouping(struct cell_context at)
{
    return text_cell(time_at(at)->is_by_detail ? "detail" : "name");
}

/* Removes each "folder/..". Compilers reach their own headers through many, which crowd out the name. */
static const char *collapse_parent_steps(struct arena *arena, const char *path)
{
    char *collapsed = NEW(arena, char, strlen(path) + 1), *end = collapsed;
    while (*path) {
        if (!starts_with(path, "/../")) {
            *end++ = *path++;
            continue;
        }
        while (end > collapsed && *--end != '/')
            continue;
        path += strlen("/..");
    }
    *end = '\0';
    return collapsed;
}

const char *readable_span_label(struct arena *arena, const char *text)
{
    return *text == '/' ? collapse_parent_steps(arena, text) : demangled(arena, text);
}

static struct cell label_cell(struct cell_context at, const char *text)
{
    return text_cell(text && at.variant == AS_DISPLAYED ? readable_span_label(at.arena, text) : text);
}

static struct cell read_name(struct cell_context at)
{
    return label_cell(at, time_at(at)->label.name);
}

static struct cell read_detail(struct cell_context at)
{
    return label_cell(at, time_at(at)->label.detail);
}

static struct cell read_count(struct cell_context at)
{
    return u64_cell(at.variant == LATER ? time_at(at)->later.count : time_at(at)->earlier.count);
}

static struct cell read_unfinished(struct cell_context at)
{
    const size_t count =
        at.variant == LATER ? time_at(at)->later.unfinished : time_at(at)->earlier.unfinished;
    return count ? styled_cell(u64_cell(count), STYLE_ODD) : (struct cell){0};
}

static uint16_t change_style(double change)
{
    return change > 0 ? STYLE_BAD : change < 0 ? STYLE_GOOD : STYLE_PLAIN;
}

/* The earlier or later time, or their difference, as the variant says. The arguments are in nanoseconds. */
static struct cell seconds_cell(struct cell_context at, double earlier, double later)
{
    if (at.variant == CHANGE)
        return styled_cell(value_difference_cell((later - earlier) / NS_PER_SECOND, "s"),
                           change_style(later - earlier));
    return value_cell((at.variant == LATER ? later : earlier) / NS_PER_SECOND, "s");
}

static struct cell read_self(struct cell_context at)
{
    return seconds_cell(at, time_at(at)->earlier.self, time_at(at)->later.self);
}

static struct cell read_total(struct cell_context at)
{
    return seconds_cell(at, time_at(at)->earlier.total, time_at(at)->later.total);
}

static struct cell read_share(struct cell_context at)
{
    return share_cell(time_at(at)->share);
}

static struct cell read_bar(struct cell_context at)
{
    return bar_cell(at.arena, time_at(at)->share, 1, false);
}

static struct cell read_relative_change(struct cell_context at)
{
    const struct span_time *time = time_at(at);
    return change_cell((time->later.total - time->earlier.total) / time->earlier.total);
}

static struct cell read_change_sign(struct cell_context at)
{
    const struct span_time *time = time_at(at);
    const double change = time->later.total - time->earlier.total;
    const char *arrow = change > 0 ? "▲" : change < 0 ? "▼" : " ";
    const char *sign = !time->earlier.count ? "+" : !time->later.count ? "-" : arrow;
    return styled_cell(text_cell(sign), change_style(change));
}

static const struct column single_columns[] = {
    {"by", NULL, .read = read_grouping},
    {"name", "Name", read_name, .min_width = NAME_CELLS},
    {"detail", "Detail", read_detail, .is_symbol = true, .min_width = DETAIL_CELLS},
    {"count", "Spans", read_count, .variant = LATER, .drop_order = 1},
    {"self", "Self", read_self, .variant = LATER},
    {"total", "Total", read_total, .variant = LATER},
    {"share_pct", "Share", read_share, .drop_order = 2},
    {"bar", " ", read_bar, .is_display_only = true, .drops_first = true, .drop_order = 3},
    {"unfinished", "Unfinished", read_unfinished, .variant = LATER, .drops_first = true, .drop_order = 1},
};

static const struct column difference_columns[] = {
    {"mark", "", read_change_sign, .is_display_only = true},
    {"by", NULL, .read = read_grouping},
    {"name", "Name", read_name, .min_width = NAME_CELLS},
    {"detail", "Detail", read_detail, .is_symbol = true, .min_width = DETAIL_CELLS},
    {"reference_total", "Before", read_total, .variant = EARLIER, .drop_order = 2},
    {"total", "After", read_total, .variant = LATER, .drop_order = 1},
    {"total_change", "Difference", read_total, .variant = CHANGE},
    {"change_pct", "Change", read_relative_change, .drops_first = true, .drop_order = 3},
    {"reference_self", NULL, read_self, .variant = EARLIER},
    {"self", NULL, read_self, .variant = LATER},
    {"self_change", "By itself", read_self, .variant = CHANGE},
    {"reference_count", "Spans before", read_count, .variant = EARLIER, .drops_first = true, .drop_order = 5},
    {"count", "Spans", read_count, .variant = LATER, .drops_first = true, .drop_order = 4},
    {"share_pct", NULL, .read = read_share},
    {"reference_unfinished", "Unfinished before", read_unfinished, .variant = EARLIER, .drops_first = true,
     .drop_order = 3},
    {"unfinished", "Unfinished", read_unfinished, .variant = LATER, .drops_first = true, .drop_order = 1},
};

struct span_times span_times_of_pair(struct arena *arena, const struct loaded_files *pair)
{
    return sum_span_times(arena, pair->count > 1 ? pair->items[0].profile_file.timeline : NULL,
                          pair->items[pair->count - 1].profile_file.timeline);
}

static bool is_chosen(const struct span_time *time, const struct span_choice *choice)
{
    bool is_named = !choice->names.count && (!time->is_by_detail || time->label.detail);
    for (size_t i = 0; i < choice->names.count; i++)
        is_named = is_named || text_equal(choice->names.items[i], time->label.name);
    return is_named && time->is_by_detail == choice->is_by_detail;
}

struct table spans_table(struct arena *arena, const struct span_times *times, bool is_difference,
                         const struct span_choice *choice)
{
    struct table table = is_difference ? TABLE_OF(difference_columns) : TABLE_OF(single_columns);
    struct column *columns = table_copy_columns(arena, &table);
    bool has_details = false;
    for (size_t i = 0; i < times->count; i++) {
        if (!is_chosen(&times->items[i], choice))
            continue;
        *PUSH(arena, &table.rows) = &times->items[i];
        has_details = has_details || times->items[i].label.detail;
    }
    for (size_t i = 0; i < table.column_count; i++) {
        if (columns[i].read == read_name || columns[i].read == read_detail)
            columns[i].variant = choice->is_mangled ? AS_NAME : AS_DISPLAYED;
        if (columns[i].read == read_name && has_details && choice->names.count == 1)
            columns[i].title = NULL;
    }
    table.identify = identify_by_address;
    return table;
}

struct short_text duration_text(double nanoseconds)
{
    return unit_format(nanoseconds / NS_PER_SECOND, "s");
}

struct styled_line timeline_headline(struct arena *arena, const struct loaded_files *pair,
                                     const struct span_times *times)
{
    const struct span_time *time = pair->count > 1 ? leading_span_name(times) : NULL;
    struct styled_line line = {0};
    if (!time)
        return line;
    const char *name = visible(arena, readable_span_label(arena, time->label.name));
    const double change = time->later.self - time->earlier.self;
    styled_line_add(arena, &line, change_style(change) | STYLE_BOLD,
                    "%s %s %s most by itself: %s → %s (%s%s)", change > 0 ? "▲" : "▼",
                    shorten_symbol(arena, name, HEADLINE_NAME_CELLS), change > 0 ? "grew" : "shrank",
                    duration_text(time->earlier.self).text, duration_text(time->later.self).text,
                    change > 0 ? "+" : "", duration_text(change).text);
    return line;
}

struct styled_line timeline_totals(struct arena *arena, const struct loaded_files *pair)
{
    const struct timeline_trace *first = pair->items[0].profile_file.timeline,
                                *last = pair->items[pair->count - 1].profile_file.timeline;
    const double before = (double)first->duration, after = (double)last->duration;
    struct styled_line totals = {0};
    if (pair->count > 1) {
        styled_line_add(arena, &totals, STYLE_BOLD, "%s → %s", duration_text(before).text,
                        duration_text(after).text);
        styled_line_add(arena, &totals, change_style(after - before), "%s%s", after > before ? "+" : "",
                        duration_text(after - before).text);
        styled_line_add(arena, &totals, STYLE_PLAIN, "%zu → %zu spans", first->span_count, last->span_count);
    } else {
        styled_line_add(arena, &totals, STYLE_BOLD, "%s", duration_text(after).text);
        styled_line_add(arena, &totals, STYLE_PLAIN, "%zu span%s", last->span_count,
                        plural(last->span_count));
    }
    if (first->unfinished_count || last->unfinished_count)
        styled_line_add(arena, &totals, STYLE_ODD, "%s%zu unfinished",
                        pair->count > 1 ? arena_printf(arena, "%zu → ", first->unfinished_count) : "",
                        last->unfinished_count);
    if (last->threads.count > 1)
        styled_line_add(arena, &totals, STYLE_PLAIN, "%zu threads, busy for %s in all", last->threads.count,
                        duration_text(timeline_busy_ns(last)).text);
    return totals;
}
