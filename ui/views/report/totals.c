#include "ui/views/report/totals.h"

#include <math.h>
#include <string.h>

#include "ui/views/report/columns.h"

enum { MAX_DIFFERENCES = 4 };

struct total {
    const struct verdict_summary *summary;
    const struct geomean *geomean;
    const struct shift *shift;
};

struct styled_line verdict_line(struct arena *arena, const struct verdict_summary *summary, uint32_t shown)
{
    const struct tally *tally = &summary->tally;
    struct styled_line styled_line = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const struct verdict_look *look = &verdict_looks[verdict];
        const uint8_t style = shown & VERDICT_BIT(verdict) ? look->style : STYLE_FAINT;
        const char *sign = verdict == VERDICT_UNCHANGED ? "" : look->sign;
        if (tally->verdicts[verdict])
            styled_line_add(arena, &styled_line, style, "%s%s%zu %s", sign, *sign ? " " : "",
                            tally->verdicts[verdict], verdict_names[verdict]);
    }
    if (summary->minor_rows)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "%zu minor%s", summary->minor_rows,
                        summary->minor_regressions
                            ? arena_printf(arena, " (%zu worse)", summary->minor_regressions)
                            : "");
    if (summary->muted_rows)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "%zu muted", summary->muted_rows);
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

const char *criteria_text(struct arena *arena, const struct comparison *report)
{
    const double threshold = comparison_threshold(report);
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
    const struct verdict_summary *summary = total_at(at)->summary;
    return text_cell(summary->comparison->run_sets[summary->current].order->machine->name);
}

static struct cell read_order(struct cell_context at)
{
    const struct verdict_summary *summary = total_at(at)->summary;
    return text_cell(summary->comparison->columns[summary->current].label);
}

static struct cell read_against(struct cell_context at)
{
    const struct verdict_summary *summary = total_at(at)->summary;
    return text_cell(comparison_reference_name(summary->comparison, summary->against));
}

static struct cell read_verdict_count(struct cell_context at)
{
    return count_cell(total_at(at)->summary->tally.verdicts[at.variant]);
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

struct table verdict_counts_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct column *columns = NEW(arena, struct column, VIEW_COLUMNS + VERDICT_COUNT);
    memcpy(columns, geomean_columns, VIEW_COLUMNS * sizeof *columns);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        columns[VIEW_COLUMNS + verdict] =
            (struct column){verdict_names[verdict], .read = read_verdict_count, .variant = verdict};
    struct table table = {.columns = columns, .column_count = VIEW_COLUMNS + VERDICT_COUNT};
    for (size_t i = 0; i < summaries->count; i++)
        add_total(arena, &table, (struct total){.summary = &summaries->items[i]});
    return table;
}

struct table geomeans_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct table table = TABLE_OF(geomean_columns);
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        for (size_t i = 0; i < summary->tally.geomeans.count; i++)
            add_total(arena, &table, (struct total){summary, &summary->tally.geomeans.items[i], NULL});
    return table;
}

struct table shifts_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct table table = TABLE_OF(shift_columns);
    for (const struct verdict_summary *summary = summaries->items;
         summary < summaries->items + summaries->count; summary++)
        for (size_t i = 0; i < summary->shifts.count; i++)
            add_total(arena, &table, (struct total){summary, NULL, &summary->shifts.items[i]});
    return table;
}
