#include "ui/views/report/totals.h"

#include <math.h>
#include <string.h>

#include "src/analysis/rules/rules.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/rows.h"
#include "ui/views/verdict_cells.h"

enum { MAX_DIFFERENCES = 4 };

struct styled_line verdict_line(struct arena *arena, const struct verdict_summary *summary,
                                uint32_t shown_verdicts)
{
    const struct tally *tally = &summary->tally;
    struct styled_line line = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        const struct verdict_look *look = &verdict_looks[verdict];
        const uint16_t style = shown_verdicts & VERDICT_BIT(verdict) ? look->style : STYLE_FAINT;
        const char *sign = verdict == VERDICT_UNCHANGED ? "" : look->sign;
        if (tally->verdicts[verdict])
            styled_line_add(arena, &line, style, "%s%s%zu %s", sign, *sign ? " " : "",
                            tally->verdicts[verdict], verdict_names[verdict]);
    }
    if (summary->minor_rows)
        styled_line_add(
            arena, &line, STYLE_FAINT, "%zu in secondary metrics%s", summary->minor_rows,
            summary->worse_minor_rows ? arena_printf(arena, " (%zu worse)", summary->worse_minor_rows) : "");
    if (summary->muted_rows)
        styled_line_add(arena, &line, STYLE_FAINT, "%zu muted", summary->muted_rows);
    return line;
}

struct styled_line geomean_line(struct arena *arena, const struct tally *tally)
{
    struct styled_line line = {0};
    for (size_t i = 0; i < tally->geomeans.count; i++) {
        const struct geomean *geomean = &tally->geomeans.items[i];
        if (!geomean->covered)
            continue;
        if (!line.count)
            styled_line_add(arena, &line, STYLE_FAINT, "geomean");
        const char *part =
            geomean->covered < geomean->rows ? arena_printf(arena, "%zu of ", geomean->covered) : "";
        styled_line_add(arena, &line, STYLE_PLAIN, "%s %s (%s%zu test%s)", geomean->metric->title,
                        percent_text(geomean_change(geomean), true).text, part, geomean->rows,
                        plural(geomean->rows));
    }
    return line;
}

struct styled_line difference_line(struct arena *arena, const struct compared_column *column)
{
    const size_t shown = MIN(column->telling_differences, MAX_DIFFERENCES);
    struct styled_line line = {0};
    if (shown)
        styled_line_add(arena, &line, STYLE_FAINT, "also changed");
    for (size_t i = 0; i < shown; i++)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", column->differences.items[i]);
    if (shown && shown < column->differences.count)
        styled_line_add(arena, &line, STYLE_FAINT, "and %zu more", column->differences.count - shown);
    return line;
}

static const char *shift_verb(const struct shift *shift)
{
    static const char *const verbs[VERDICT_COUNT] = {[VERDICT_LIKELY] = "is likely worse",
                                                     [VERDICT_SUSPECT] = "is suspect",
                                                     [VERDICT_UNSURE] = "may have moved"};
    return verbs[shift->verdict] ? verbs[shift->verdict] : verdict_names[shift->verdict];
}

const char *shift_text(struct arena *arena, const struct shift *shift, const char *against,
                       const char *metric)
{
    return arena_printf(arena, "whole run %s%s%s: %s %s, the median of %zu tests", shift_verb(shift),
                        against ? " against " : "", against ? against : "", metric,
                        percent_text(shift->change, true).text, shift->tests);
}

const char *shift_reason(const struct shift *shift)
{
    if (shift->verdict == VERDICT_LIKELY || shift->verdict == VERDICT_UNSURE)
        return "Whole runs can differ as much by chance: more runs would settle it.";
    return shift->is_repeated ? "Repeated runs agree."
                              : "One run cannot tell a change of the code from one of the machine.";
}

struct styled_line shift_line(struct arena *arena, const struct summary_shift *entry, const char *unfolder)
{
    const struct shift *shift = entry->shift;
    const struct verdict_look *look = &verdict_looks[shift->verdict];
    struct styled_line line = {0};
    styled_line_add(arena, &line, look->style | STYLE_BOLD, "%s The %s.", look->sign,
                    shift_text(arena, shift, NULL, shift->metric->title));
    if (entry->folded_rows)
        styled_line_add(arena, &line, STYLE_PLAIN, "This line stands for %zu row%s (%s).", entry->folded_rows,
                        plural(entry->folded_rows), unfolder);
    note_add_to_line(arena, &line, entry->folded_rows ? entry->note : NULL);
    styled_line_add(arena, &line, STYLE_PLAIN, "%s", shift_reason(shift));
    return line;
}

const char *brief_shift_text(struct arena *arena, const struct summary_shift *entry, const char *unfolder)
{
    const struct shift *shift = entry->shift;
    return arena_printf(arena, "%s Whole run %s: %s %s%s", verdict_looks[shift->verdict].sign,
                        shift_verb(shift), shift->metric->title, percent_text(shift->change, true).text,
                        entry->folded_rows ? arena_printf(arena, " (%zu row%s; %s)", entry->folded_rows,
                                                          plural(entry->folded_rows), unfolder)
                                           : "");
}

bool has_default_criteria(const struct comparison *report)
{
    return comparison_rule(report) == rules[0] && report->criteria.aggregate == rules[0]->aggregate &&
           isnan(report->criteria.threshold);
}

const char *criteria_text(struct arena *arena, const struct comparison *report)
{
    const double threshold = comparison_threshold(report);
    return arena_printf(
        arena, "rule %s, %s, %s", comparison_rule(report)->name, aggregate_names[report->criteria.aggregate],
        isnan(threshold) ? "thresholds as set" : arena_printf(arena, "%g%%", threshold * 100));
}

struct total_row { /* of any of the three tables below */
    const char *machine, *order, *against;
    const struct tally *tally;
    struct metric_total { /* a geomean or a shift */
        const char *metric, *verdict;
        double change, noise;
        size_t tests, of_tests; /* the tests covered, and all tests of the metric */
        size_t rows;            /* of a shift: the selected rows that only moved with it */
    } total;
};

static void add_row(struct arena *arena, struct table *table, const struct verdict_summary *summary,
                    struct metric_total total)
{
    const struct comparison *report = summary->comparison;
    ADD_ROW(arena, table, struct total_row, report->run_sets[summary->current].order->machine->name,
            report->columns[summary->current].label, comparison_reference_name(report, summary->against),
            &summary->tally, total);
}

static struct cell read_verdict_count(struct cell_context at)
{
    return count_cell(((const struct total_row *)at.row)->tally->verdicts[at.variant]);
}

static struct cell read_change(struct cell_context at)
{
    return change_cell(((const struct total_row *)at.row)->total.change);
}

static struct cell read_noise(struct cell_context at)
{
    return share_cell(((const struct total_row *)at.row)->total.noise);
}

enum { SHARED_COLUMNS = 3 }; /* the first columns, which all three tables have */

#define MEMBER(member) READ_MEMBER(total_row, member)

static const struct column geomean_columns[] = {
    {"machine", MEMBER(machine)},         {"order", MEMBER(order)},
    {"against", MEMBER(against)},         {"metric", MEMBER(total.metric)},
    {"change_pct", .read = read_change},  {"tests", MEMBER(total.tests)},
    {"of_tests", MEMBER(total.of_tests)},
};

static const struct column shift_columns[] = {
    {"machine", MEMBER(machine)},        {"order", MEMBER(order)},
    {"against", MEMBER(against)},        {"metric", MEMBER(total.metric)},
    {"change_pct", .read = read_change}, {"tests", MEMBER(total.tests)},
    {"verdict", MEMBER(total.verdict)},  {"noise_pct", .read = read_noise},
    {"rows", MEMBER(total.rows)},
};

/* Programs rely on the sequence of their columns: add new verdicts at the end. */
static const enum verdict counted_verdicts[] = {
    VERDICT_FAILED,   VERDICT_REGRESSED, VERDICT_SUSPECT,   VERDICT_CHANGED, VERDICT_INCOMPARABLE,
    VERDICT_IMPROVED, VERDICT_FIXED,     VERDICT_UNSURE,    VERDICT_FAILING, VERDICT_SKIPPED,
    VERDICT_REMOVED,  VERDICT_ADDED,     VERDICT_UNCHANGED, VERDICT_LIKELY,
};

_Static_assert(COUNT_OF(counted_verdicts) == VERDICT_COUNT, "each verdict has a column");

struct table verdict_counts_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct column *columns = NEW(arena, struct column, SHARED_COLUMNS + VERDICT_COUNT);
    memcpy(columns, geomean_columns, SHARED_COLUMNS * sizeof *columns);
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        columns[SHARED_COLUMNS + i] = (struct column){
            verdict_names[counted_verdicts[i]], .read = read_verdict_count, .variant = counted_verdicts[i]};
    struct table table = {.columns = columns, .column_count = SHARED_COLUMNS + VERDICT_COUNT};
    for (size_t i = 0; i < summaries->count; i++)
        add_row(arena, &table, &summaries->items[i], (struct metric_total){0});
    return table;
}

struct table geomeans_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct table table = TABLE_OF(geomean_columns);
    for (size_t i = 0; i < summaries->count; i++)
        for (size_t j = 0; j < summaries->items[i].tally.geomeans.count; j++) {
            const struct geomean *geomean = &summaries->items[i].tally.geomeans.items[j];
            add_row(arena, &table, &summaries->items[i],
                    (struct metric_total){geomean->metric->name, .change = geomean_change(geomean),
                                          .tests = geomean->covered, .of_tests = geomean->rows});
        }
    return table;
}

struct table shifts_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    struct table table = TABLE_OF(shift_columns);
    for (size_t i = 0; i < summaries->count; i++)
        for (size_t j = 0; j < summaries->items[i].shifts.count; j++) {
            const struct summary_shift *entry = &summaries->items[i].shifts.items[j];
            const struct shift *shift = entry->shift;
            add_row(arena, &table, &summaries->items[i],
                    (struct metric_total){shift->metric->name, verdict_names[shift->verdict], shift->change,
                                          shift->noise, .tests = shift->tests, .rows = entry->rows});
        }
    return table;
}
