#include "ui/tui/screens/report/draw.h"

#include "src/analysis/noise_band.h"
#include "src/base/date.h"
#include "ui/tui/screens/metric_menu.h"
#include "ui/tui/widgets/box_plots.h"
#include "ui/tui/widgets/pane.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/compare/columns.h"
#include "ui/views/history/commits.h"
#include "ui/views/report/columns.h"
#include "ui/views/report/totals.h"

/* A screen of MIN_TALL_ROWS or more has room for longer totals and a taller pane. */
enum { PANE_ROWS = 5, TALL_PANE_ROWS = 9, MIN_ROWS_WITH_PANE = 17, MIN_TALL_ROWS = 30 };
enum { TOTALS_ROWS = 2, BOX_ROWS = 2, MAX_SHIFTS = 3, MAX_TITLE_BEFORE_GEOMEAN = 8 };

static const char *const welcome[] = {
    "The cache holds no runs yet. Store some:   benchtop import PATH",
    "Or look at files without storing them:     benchtop PATH",
    "Or look around in sample data:             benchtop demo",
};

/* The counts of verdicts, and what they are counted against or among. */
static struct styled_line counts_line(const struct explorer *explorer, struct arena *arena,
                                      const struct report_state *state)
{
    const struct verdict_summary *summary = &state->summary;
    struct styled_line line = verdict_line(arena, summary, state->verdicts);
    if (comparison_is_side_by_side(summary->comparison))
        styled_line_add(arena, &line, STYLE_FAINT, "(in current; < > move it)");
    if (!summary->comparison->run_sets[PREVIOUS].order)
        styled_line_add(arena, &line, STYLE_PLAIN, "(nothing earlier to compare with)");
    add_chosen_metrics(explorer, arena, &line);
    return line;
}

/* Draws the whole run's shifts, the counts and the legend, each on its own rows. Returns the next y. */
static int32_t draw_totals(const struct explorer *explorer, const struct report_state *state,
                           struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct verdict_summary *summary = &state->summary;
    const struct styled_line counts = counts_line(explorer, arena, state),
                             legend = compare_legend(arena, summary->comparison);
    int32_t y = 0;
    for (size_t i = 0; i < MIN(summary->shifts.count, MAX_SHIFTS); i++) {
        struct styled_line shift = shift_line(arena, &summary->shifts.items[i], "z lists them");
        shift.count -= i + 1 < summary->shifts.count; /* only the last shift gives its reason */
        y += draw_styled_line(area, y, 3, &shift);
    }
    y += MAX(draw_styled_line(area, y, 2, &counts), 1);
    return y + draw_styled_line(area, y, 3, &legend);
}

/* As draw_totals(), in at most TOTALS_ROWS. A shift comes without its reason. */
static int32_t draw_brief_totals(const struct explorer *explorer, const struct report_state *state,
                                 struct area area)
{
    struct arena *arena = area.canvas->arena;
    const struct verdict_summary *summary = &state->summary;
    const struct styled_line counts = counts_line(explorer, arena, state),
                             legend = compare_legend(arena, summary->comparison);
    struct styled_line others = {0};
    for (const struct summary_shift *entry = summary->shifts.items;
         entry < summary->shifts.items + summary->shifts.count; entry++) {
        styled_line_add(arena, &others, verdict_looks[entry->shift->verdict].style | STYLE_BOLD, "%s",
                        brief_shift_text(arena, entry, "z lists them"));
        note_add_to_line(arena, &others, entry->folded_rows ? entry->note : NULL);
    }
    for (size_t i = 0; i < legend.count; i++)
        *PUSH(arena, &others) = legend.items[i];
    const int32_t y = MAX(draw_styled_line(area, 0, TOTALS_ROWS - (others.count > 0), &counts), 1);
    return y + draw_styled_line(area, y, 1, &others);
}

/* The geomean for beside the titles: that of the rows' only metric, if the remark names one, or else the
 * leading one. NULL if it would cover fewer than two tests. */
static const struct geomean *title_geomean(const struct tally *tally, const char *only_metric)
{
    const struct geomean *geomean = only_metric ? NULL : tally_leading_geomean(tally);
    for (size_t i = 0; only_metric && !geomean && i < tally->geomeans.count; i++)
        geomean = text_equal(tally->geomeans.items[i].metric->title, only_metric) ? &tally->geomeans.items[i]
                                                                                  : NULL;
    return geomean && geomean->covered > 1 ? geomean : NULL;
}

/* The table's remark, led by "time, geomean +79%", for where the means have no line. */
static struct remark remark_with_geomean(struct arena *arena, struct remark own, const struct tally *tally)
{
    static const char metric_lead[] = "Metric: ";
    const bool names_metric = own.parts.count && starts_with(own.parts.items[0], metric_lead);
    const struct geomean *geomean =
        title_geomean(tally, names_metric ? own.parts.items[0] + strlen(metric_lead) : NULL);
    if (!geomean)
        return own;
    struct remark remark = {.essential_count = 1, .place = own.place};
    const char *metric = visible(arena, geomean->metric->title);
    const struct short_text change = percent_text(geomean_change(geomean), true);
    const char *mean = arena_printf(arena, "geomean %s", change.text);
    if (visible_width(metric) <= MAX_TITLE_BEFORE_GEOMEAN) {
        *PUSH(arena, &remark.parts) = arena_printf(arena, "%s, %s", metric, mean);
    } else { /* only the first part is sure to fit */
        *PUSH(arena, &remark.parts) = names_metric ? metric : mean;
        *PUSH(arena, &remark.parts) = names_metric ? mean : arena_printf(arena, "of %s", metric);
    }
    for (size_t i = names_metric; i < own.parts.count; i++)
        *PUSH(arena, &remark.parts) = own.parts.items[i];
    return remark;
}

static struct box_plots box_plots_of_row(struct arena *arena, const struct comparison_row *row)
{
    const struct series *series = row->series;
    const struct measurement *measurements[] = {series->sides[CURRENT], series->sides[PREVIOUS],
                                                series->sides[BASELINE]};
    size_t count;
    const double *trend = series_trend(arena, &row->comparison->series_table, series, &count);
    const size_t first = reference_level_start(trend, count - 1, row->judgement);
    struct box_plots boxes = box_plots_of(arena, series->metric, row->comparison->run_sets, measurements,
                                          trend + first, count - 1 - first);
    boxes.is_against_baseline = row->column->pair.reference == BASELINE;
    boxes.reference = row->judgement->reference;
    boxes.limit = row->judgement->limit;
    return boxes;
}

/* "time: regressed on 2 Aug 2025.", with the day only where the row has moved since the order before. */
static const char *verdict_lead(struct arena *arena, const struct comparison_row *row)
{
    const struct run_set *run_sets = row->comparison->run_sets;
    const enum verdict verdict = row->judgement->verdict;
    const bool is_dated =
        verdict <= VERDICT_FIXED && comparison_names_roles(row->comparison) &&
        order_date(run_sets[CURRENT].order) != NO_TIME && row->column->pair.reference == PREVIOUS &&
        run_set_point_index(row_reference_runs(row)) + 1 == run_set_point_index(run_sets[CURRENT]);
    return arena_printf(arena, "%s: %s%s%s%s.", row->series->metric->title, verdict_names[verdict],
                        verdict == VERDICT_LIKELY ? " worse" : "", is_dated ? " on " : "",
                        is_dated ? date_day(order_date(run_sets[CURRENT].order), true).text : "");
}

/* Draws the row's name, its note, its verdict with the reason, and as room allows its box plots and how the
 * two orders differ. */
static void draw_pane(struct area area, const struct comparison_row *row)
{
    struct arena *arena = area.canvas->arena;
    const struct box_plots boxes = box_plots_of_row(arena, row);
    const struct comparison *report = row->comparison;
    struct styled_line note = {0}, context = difference_line(arena, row->column);
    note_add_to_line(arena, &note, row->note);
    commits_add_to_line(arena, &context, row_reference_runs(row), report->run_sets[CURRENT]);
    int32_t y = draw_name_heading(
        area, row->series->test,
        profile_index_find(&report->profile_index, row->series->test) ? "P opens its profiles" : "");
    y += draw_styled_line(area, y, 1, &note);
    y += draw_verdict_and_reason(area_part(area, 0, y, area.width, area.height - y), verdict_lead(arena, row),
                                 row->judgement->verdict, reason_with_figures(arena, row->judgement));
    const int32_t box_rows = area.height - y - (context.count && area.height - y != BOX_ROWS);
    if (box_rows >= BOX_ROWS)
        y += draw_box_plots(area_part(area, 0, y, area.width, box_rows), 0, &boxes, 0, false);
    if (y < area.height)
        draw_styled_line(area, y, MIN(area.height - y, 2), &context);
}

/* Draws the list from row `y` on, and below it the pane, which takes the rows that a short list leaves. */
static void draw_list_and_pane(const struct explorer *explorer, struct list *list, struct area area,
                               int32_t y)
{
    const int32_t spare = area.height - y - 1 - (int32_t)MIN(list->outline.count, MIN_TALL_ROWS);
    const int32_t rows =
        area.height >= MIN_TALL_ROWS ? TALL_PANE_ROWS : MIN(MAX(spare, PANE_ROWS), TALL_PANE_ROWS);
    const struct area pane =
        draw_list_above_pane(explorer, area, y, list, area.height >= MIN_ROWS_WITH_PANE ? rows : 0);
    if (pane.height)
        draw_pane(pane, list_cursor_row(list));
}

static void draw_empty_list(const struct report_state *state, struct area area, int32_t y)
{
    draw_wrapped(
        area, y + 1, 2, STYLE_PLAIN,
        summary_folded_rows(&state->summary)
            ? "No test stands out from the whole run. z lists those that moved with it."
            : "No row is left. Esc drops the filter, m chooses the metric, and a shows every verdict.");
}

void draw_report(struct explorer *explorer, struct screen *screen, struct area area)
{
    for (size_t i = 0; !explorer->report && i < COUNT_OF(welcome); i++)
        draw_text(area, 1, 1 + (int32_t)i, STYLE_PLAIN, welcome[i]);
    if (!explorer->report)
        return;
    const struct report_state *state = screen->state;
    struct list *list = &screen->list;
    const bool is_tall = area.height >= MIN_TALL_ROWS, is_empty = !list->outline.count;
    int32_t y = (is_tall || is_empty ? draw_totals : draw_brief_totals)(explorer, state, area);
    const bool has_spare_row =
        y < TOTALS_ROWS && list->outline.count < (size_t)MAX(area.height - y - 1 - PANE_ROWS, 0);
    const struct styled_line geomeans = geomean_line(area.canvas->arena, &state->summary.tally);
    const struct remark remark = list->grid.remark;
    if (is_tall || has_spare_row)
        y += draw_styled_line(area, y, 1, &geomeans);
    else
        list->grid.remark = remark_with_geomean(area.canvas->arena, remark, &state->summary.tally);
    draw_list_and_pane(explorer, list, area, y);
    list->grid.remark = remark;
    if (is_empty)
        draw_empty_list(state, area, y);
}
