#include "ui/views/report/totals.h"

#include <math.h>
#include <string.h>

#include "ui/views/report/columns.h"

enum { MAX_DIFFERENCES = 4 };

struct total {
    const struct report_view *view;
    const struct geomean *geomean;
    const struct shift *shift;
};

struct styled_line verdict_line(struct arena *arena, const struct report_view *view, uint32_t shown)
{
    const struct tally *tally = &view->tally;
    struct styled_line styled_line = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const struct verdict_look *look = &verdict_looks[verdict];
        const uint8_t style = shown & VERDICT_BIT(verdict) ? look->style : STYLE_FAINT;
        const char *sign = verdict == VERDICT_UNCHANGED ? "" : look->sign;
        if (tally->verdicts[verdict])
            styled_line_add(arena, &styled_line, style, "%s%s%zu %s", sign, *sign ? " " : "",
                            tally->verdicts[verdict], verdict_names[verdict]);
    }
    if (view->minor_rows)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "%zu minor%s", view->minor_rows,
                        view->minor_regressions ? arena_printf(arena, " (%zu worse)", view->minor_regressions)
                                                : "");
    if (view->muted_rows)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "%zu muted", view->muted_rows);
    return styled_line;
}

struct styled_line geomean_line(struct arena *arena, const struct tally *tally)
{
    struct styled_line styled_line = {0};
    for (size_t i = 0; i < tally->geomeans.count; i++) {
        const struct geomean *geomean = &tally->geomeans.items[i];
        if (!geomean->covered)
            continue;
        if (!styled_line.count)
            styled_line_add(arena, &styled_line, STYLE_FAINT, "geomean");
        const char *part =
            geomean->covered < geomean->rows ? arena_printf(arena, "%zu of ", geomean->covered) : "";
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s %s (%s%zu test%s)", geomean->metric->title,
                        percent_text(geomean_change(geomean), true).text, part, geomean->rows,
                        plural(geomean->rows));
    }
    return styled_line;
}

struct styled_line difference_line(struct arena *arena, const struct texts *differences)
{
    struct styled_line styled_line = {0};
    if (differences->count)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "also changed");
    for (size_t i = 0; i < MIN(differences->count, MAX_DIFFERENCES); i++)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s", differences->items[i]);
    if (differences->count > MAX_DIFFERENCES)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "and %zu more",
                        differences->count - MAX_DIFFERENCES);
    return styled_line;
}

const char *shift_verb(const struct shift *shift)
{
    return shift->verdict == VERDICT_SUSPECT ? "is suspect" : verdict_names[shift->verdict];
}

struct styled_line shift_line(struct arena *arena, const struct shift *shift)
{
    const struct verdict_look *look = &verdict_looks[shift->verdict];
    struct styled_line styled_line = {0};
    styled_line_add(arena, &styled_line, look->style | STYLE_BOLD,
                    "%s The whole run %s: %s %s across %zu tests.", look->sign, shift_verb(shift),
                    shift->metric->title, percent_text(shift->change, true).text, shift->tests);
    if (shift->is_repeated)
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "Repeated runs agree.");
    else
        styled_line_add(arena, &styled_line, STYLE_PLAIN,
                        "One run cannot tell a change of the code from one of the machine.");
    return styled_line;
}

static bool has_set_threshold(const struct machine *machine, const struct metric *metrics)
{
    for (size_t i = 0; i < machine->metric_count; i++)
        if (metrics[i].has_threshold)
            return true;
    return false;
}

double report_threshold(const struct report *report)
{
    const struct machine *machine = report->machine;
    const struct criteria *criteria = &report->criteria;
    if (!isnan(criteria->threshold))
        return criteria->threshold;
    for (size_t i = 0; i < machine->test_overrides.count; i++)
        if (has_set_threshold(machine, machine->test_overrides.items[i].metrics))
            return NAN;
    if (!has_set_threshold(machine, machine->metrics))
        return criteria_threshold(criteria, NULL);
    for (size_t i = 1; i < machine->metric_count; i++)
        if (criteria_threshold(criteria, &machine->metrics[i]) !=
            criteria_threshold(criteria, machine->metrics))
            return NAN;
    return criteria_threshold(criteria, machine->metrics);
}

const char *criteria_text(struct arena *arena, const struct report *report)
{
    const double threshold = report_threshold(report);
    return arena_printf(
        arena, "rule %s, %s, %s", report->criteria.rule->name, aggregate_names[report->criteria.aggregate],
        isnan(threshold) ? "thresholds as set" : arena_printf(arena, "%g%%", threshold * 100));
}

static const struct total *total_at(struct cell_context at)
{
    return at.row;
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(total_at(at)->view->report->machine->name);
}

static struct cell read_order(struct cell_context at)
{
    return text_cell(run_set_label(at.arena, total_at(at)->view->report->run_sets[CURRENT]));
}

static struct cell read_against(struct cell_context at)
{
    return text_cell(reference_name(at.arena, total_at(at)->view->report, total_at(at)->view->against));
}

static struct cell read_verdict_count(struct cell_context at)
{
    return count_cell(total_at(at)->view->tally.verdicts[at.variant]);
}

static struct cell read_metric(struct cell_context at)
{
    const struct total *total = at.row;
    return text_cell((total->shift ? total->shift->metric : total->geomean->metric)->name);
}

static struct cell read_change(struct cell_context at)
{
    const struct total *total = at.row;
    return change_cell(total->shift ? total->shift->change : geomean_change(total->geomean));
}

static struct cell read_covered(struct cell_context at)
{
    const struct total *total = at.row;
    return count_cell(total->shift ? total->shift->tests : total->geomean->covered);
}

static struct cell read_rows(struct cell_context at)
{
    return count_cell(total_at(at)->geomean->rows);
}

static struct cell read_shift_verdict(struct cell_context at)
{
    return text_cell(verdict_names[total_at(at)->shift->verdict]);
}

static struct cell read_shift_noise(struct cell_context at)
{
    return share_cell(total_at(at)->shift->noise);
}

enum { VIEW_COLUMNS = 3 }; /* the first ones, which all tables have */

static const struct column geomean_columns[] = {
    {"machine", .read = read_machine}, {"order", .read = read_order},       {"against", .read = read_against},
    {"metric", .read = read_metric},   {"change_pct", .read = read_change}, {"tests", .read = read_covered},
    {"of_tests", .read = read_rows},
};

static const struct column shift_columns[] = {
    {"machine", .read = read_machine},       {"order", .read = read_order},
    {"against", .read = read_against},       {"metric", .read = read_metric},
    {"change_pct", .read = read_change},     {"tests", .read = read_covered},
    {"verdict", .read = read_shift_verdict}, {"noise_pct", .read = read_shift_noise},
};

static void add_total(struct arena *arena, struct table *table, struct total total)
{
    *PUSH(arena, &table->rows) = memcpy(NEW(arena, struct total, 1), &total, sizeof total);
}

struct table verdict_counts_table(struct arena *arena, const struct report_view *views, size_t count)
{
    struct column *columns = NEW(arena, struct column, VIEW_COLUMNS + VERDICT_COUNT);
    memcpy(columns, geomean_columns, VIEW_COLUMNS * sizeof *columns);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        columns[VIEW_COLUMNS + verdict] =
            (struct column){verdict_names[verdict], .read = read_verdict_count, .variant = verdict};
    struct table table = {.columns = columns, .column_count = VIEW_COLUMNS + VERDICT_COUNT};
    for (size_t i = 0; i < count; i++)
        add_total(arena, &table, (struct total){.view = &views[i]});
    return table;
}

struct table geomeans_table(struct arena *arena, const struct report_view *views, size_t count)
{
    struct table table = TABLE_OF(geomean_columns);
    for (const struct report_view *view = views; view < views + count; view++)
        for (size_t i = 0; i < view->tally.geomeans.count; i++)
            add_total(arena, &table, (struct total){view, &view->tally.geomeans.items[i], NULL});
    return table;
}

struct table shifts_table(struct arena *arena, const struct report_view *views, size_t count)
{
    struct table table = TABLE_OF(shift_columns);
    for (const struct report_view *view = views; view < views + count; view++)
        for (size_t i = 0; i < view->shifts.count; i++)
            add_total(arena, &table, (struct total){view, NULL, &view->shifts.items[i]});
    return table;
}
