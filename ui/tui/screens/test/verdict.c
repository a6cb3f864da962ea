#include "ui/tui/screens/test/verdict.h"

#include "src/base/date.h"
#include "ui/tui/screens/test/details.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/history/point_labels.h"
#include "ui/views/report/columns.h"

static int32_t rows_of(struct area area, const struct styled_line *line)
{
    return draw_styled_line(area_part(area, 0, 0, area.width, 0), 0, UNLIMITED, line);
}

/* Draws the name, which no other screen is sure to show in full, then the metric, and a hint at profiles. */
static int32_t draw_title(struct area area, int32_t y, const struct test_page *page, bool is_brief)
{
    struct arena *arena = area.canvas->arena;
    const char *test = page->history.test;
    struct styled_line title = history_title(arena, test, page->history.metric);
    const bool has_profiles = profile_index_find(&page->report->profile_index, test);
    if (is_brief && !has_profiles && page->history.metric->better && rows_of(area, &title) > 1 &&
        rows_of(area, &(struct styled_line){title.items, title.count - 1, 0}) == 1)
        title.count--; /* the direction is not worth a row, as the verdict implies it */
    if (has_profiles)
        styled_line_add(arena, &title, STYLE_BOLD, "P opens its profiles");
    if (text_width(arena, test) > area.width) {
        y += draw_wrapped(area, y, UNLIMITED, STYLE_BOLD, test);
        title = (struct styled_line){title.items + 1, title.count - 1, 0};
    }
    return y + draw_styled_line(area, y, UNLIMITED, &title);
}

/* Adds the verdict against a reference, which for a file goes by its brief label. */
static void add_headline(struct arena *arena, struct styled_line *line, const struct test_page *page,
                         enum role against, uint16_t attributes)
{
    const struct comparison_row *row = page->rows[against];
    const char *label = page->history.machine->has_columns
                            ? page->own.names[run_set_point_index(page->report->run_sets[against])]
                            : comparison_reference_name(page->report, against);
    styled_line_add(arena, line, verdict_looks[row->judgement->verdict].style | attributes, "%s",
                    row_headline(arena, row, label));
}

/* Adds "since 2 Aug 2025 (r30)". Without a time, that is "since order r30". Without `is_full`, it has only
 * the date or the order, whichever the chart's axis has. */
static void add_onset(struct arena *arena, struct styled_line *line, const struct test_page *page,
                      bool is_full)
{
    const size_t point = change_onset(&page->summary, &page->changes, page->own.judged);
    if (point == SIZE_MAX || !machine_is_history(page->history.machine))
        return;
    const int64_t time = point_time(page->own.points[point]);
    const char *name = page->own.names[point];
    if (time == NO_TIME || (!is_full && !page->own.is_dated))
        styled_line_add(arena, line, STYLE_BOLD, "since %s %s", page->own.points[point].run ? "run" : "order",
                        name);
    else
        styled_line_add(arena, line, STYLE_BOLD, "since %s%s", date_day(time, true).text,
                        is_full ? arena_printf(arena, " (%s)", name) : "");
}

static const char *value_text(struct arena *arena, const struct judgement *judgement, double value,
                              const char *unit)
{
    return cell_display(arena, compared_value_cell(value, unit, judgement->noise, judgement->change), 0);
}

static struct styled_line verdict_parts(struct arena *arena, const struct test_page *page, bool is_full)
{
    const struct comparison_row *row = page->rows[page->against];
    const struct judgement *judgement = page->own.judged.judgement;
    const char *unit = page->history.metric->unit;
    struct styled_line line = {0};
    if (row && page->report->run_sets[page->against].order)
        add_headline(arena, &line, page, page->against, STYLE_BOLD);
    if (judgement && isfinite(judgement->reference) && isfinite(judgement->current) &&
        judgement->verdict != VERDICT_INCOMPARABLE)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s → %s",
                        value_text(arena, judgement, judgement->reference, unit),
                        value_text(arena, judgement, judgement->current, unit));
    add_onset(arena, &line, page, is_full);
    return line;
}

/* The headline, the two values and the onset, in one row if a shorter onset achieves that. */
static struct styled_line verdict_line(struct area area, const struct test_page *page)
{
    const struct styled_line full = verdict_parts(area.canvas->arena, page, true);
    return rows_of(area, &full) > 1 ? verdict_parts(area.canvas->arena, page, false) : full;
}

/* Adds the verdict against the other reference, unless that merely predates the test. */
static void add_other_verdict(struct arena *arena, struct styled_line *line, const struct test_page *page)
{
    const enum role other = other_reference(page->against);
    const struct comparison_row *row = page->rows[other];
    if (row && page->report->run_sets[other].order && row->judgement->verdict != VERDICT_ADDED)
        add_headline(arena, line, page, other, STYLE_PLAIN);
}

struct styled_line omitted_verdict(struct area area, const struct test_page *page, bool is_brief)
{
    struct styled_line line = verdict_line(area, page), other = {0};
    const int32_t rows = rows_of(area, &line);
    add_other_verdict(area.canvas->arena, &line, page);
    if (is_brief && rows && rows_of(area, &line) > rows)
        add_other_verdict(area.canvas->arena, &other, page);
    return other;
}

int32_t draw_verdict(struct area area, int32_t y, const struct test_page *page, bool is_brief)
{
    struct arena *arena = area.canvas->arena;
    const struct comparison_row *row = page->rows[page->against];
    const struct styled_line parameters =
        is_brief ? (struct styled_line){0} : parameter_line(arena, &page->parameters);
    struct styled_line verdicts = verdict_line(area, page);
    if (!omitted_verdict(area, page, is_brief).count)
        add_other_verdict(arena, &verdicts, page);
    note_add_to_line(arena, &verdicts, row ? row->note : NULL);
    y = draw_title(area, y, page, is_brief);
    y += draw_styled_line(area, y, UNLIMITED, &parameters);
    y += draw_styled_line(area, y, UNLIMITED, &verdicts);
    return y +
           draw_wrapped(area, y, UNLIMITED, STYLE_PLAIN,
                        row ? reason_with_figures(arena, row->judgement) : "Neither order measured this.");
}
