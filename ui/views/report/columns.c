#include "ui/views/report/columns.h"

#include <math.h>
#include <string.h>

#include "src/analysis/reason.h"
#include "src/analysis/rules/saved_pairs.h"
#include "src/base/intern.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/catalog/series.h"
#include "ui/views/compare/columns.h"
#include "ui/views/metric_column.h"
#include "ui/views/rows.h"

enum { OF_REFERENCE, OF_CURRENT };

static const struct comparison_row *row_at(struct cell_context at)
{
    return at.row;
}

/* The index among the comparison's columns of the side that the variant names: reference or current. */
static size_t side_index_at(struct cell_context at)
{
    const struct column_pair *pair = &row_at(at)->column->pair;
    return at.variant == OF_CURRENT ? pair->current : pair->reference;
}

/* NULL unless the variant names the reference, and the row's test is returning. */
static const struct earlier_reference *earlier_reference_at(struct cell_context at)
{
    return at.variant == OF_REFERENCE ? row_at(at)->judgement->earlier_reference : NULL;
}

static struct cell read_machine(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    return text_cell(row->comparison->run_sets[row->column->pair.current].order->machine->name);
}

static struct cell read_side_label(struct cell_context at)
{
    const struct earlier_reference *earlier = earlier_reference_at(at);
    return text_cell(earlier ? earlier->label : row_at(at)->comparison->columns[side_index_at(at)].label);
}

static struct cell read_reference_name(struct cell_context at)
{
    const size_t reference = row_at(at)->column->pair.reference;
    return ranked_cell(comparison_reference_name(row_at(at)->comparison, reference), (int64_t)reference);
}

static struct cell read_verdict(struct cell_context at)
{
    return verdict_cell(row_at(at)->judgement->verdict, at.variant == AS_DISPLAYED);
}

static struct cell read_side_value(struct cell_context at)
{
    const struct judgement *judgement = row_at(at)->judgement;
    const struct series *series = row_at(at)->series;
    const double value = at.variant == OF_CURRENT ? judgement->current : judgement->reference;
    if (!isnan(judgement->change) || judgement->earlier_reference) /* both sides have the series' unit */
        return compared_value_cell(value, series->metric->unit, judgement->noise, judgement->change);
    const struct measurement *side = series->sides[side_index_at(at)];
    return compared_value_cell(value, side ? side->metric->unit : "", judgement->noise, NAN);
}

/* The variant is the offset of a judgement in struct comparison_row. */
static struct cell read_change(struct cell_context at)
{
    return judged_change_cell(MEMBER_AT(const struct judgement *, at.row, at.variant));
}

static struct cell read_noise(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    if (at.variant == AS_DISPLAYED && row->series->metric->exactness == EXACT && !(row->judgement->noise > 0))
        return styled_cell(text_cell("exact"), STYLE_FAINT);
    struct cell cell = share_cell(row->judgement->noise);
    cell.text = "±";
    return styled_cell(cell, STYLE_FAINT);
}

/* A limit without bound is "any" for people, and none for programs. */
static struct cell read_limit(struct cell_context at)
{
    const double limit = row_at(at)->judgement->limit;
    return styled_cell(at.variant == AS_DISPLAYED && isinf(limit) ? text_cell("any") : share_cell(limit),
                       STYLE_FAINT);
}

static struct cell read_sample_count(struct cell_context at)
{
    const struct earlier_reference *earlier = earlier_reference_at(at);
    if (earlier)
        return earlier->sample_count ? count_cell(earlier->sample_count) : (struct cell){0};
    const struct measurement *side = row_at(at)->series->sides[side_index_at(at)];
    return side && side->statistic && !side->summary_size ? (struct cell){0}
                                                          : count_cell(measurement_sample_count(side));
}

static struct cell read_pair_count(struct cell_context at)
{
    const size_t pairs = row_at(at)->judgement->pairs;
    return pairs ? count_cell(pairs) : (struct cell){0};
}

/* The variant is the offset of one end of the interval in struct judgement. */
static struct cell read_interval_end(struct cell_context at)
{
    const struct judgement *judgement = row_at(at)->judgement;
    return change_cell(judgement->pairs ? MEMBER_AT(double, judgement, at.variant) : NAN);
}

static struct cell read_interval(struct cell_context at)
{
    const struct judgement *judgement = row_at(at)->judgement;
    return judgement->pairs ? interval_cell(at.arena, judgement->low, judgement->high) : (struct cell){0};
}

static struct cell read_why(struct cell_context at)
{
    return text_cell(judgement_reason(at.arena, row_at(at)->judgement));
}

static struct cell read_remark(struct cell_context at)
{
    return styled_cell(text_cell(row_at(at)->judgement->note), STYLE_FAINT);
}

/* A part of the user's note, except that the state of a muted series is "muted". */
static struct cell read_note(struct cell_context at)
{
    if (at.variant == NOTE_STATE && row_at(at)->series->metric->is_muted)
        return styled_cell(ranked_cell("muted", STATE_COUNT), STYLE_FAINT);
    return note_cell(row_at(at)->note, at.variant);
}

/* Whether the test has a profile, which never counts for an exact metric. AS_DISPLAYED gives "P". */
static struct cell read_has_profile(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    const bool has_profile = row->series->metric->exactness != EXACT &&
                             profile_index_find(&row->comparison->profile_index, row->series->test);
    return at.variant == AS_NAME ? flag_cell(has_profile)
                                 : styled_cell(text_cell(has_profile ? "P" : NULL), STYLE_BOLD);
}

static struct cell read_trend(struct cell_context at)
{
    const struct comparison_row *row = at.row;
    size_t count;
    const double *trend = series_trend(at.arena, &row->comparison->series_table, row->series, &count);
    return judged_trend_cell(trend_cell(trend, count, row->series->metric->exactness == EXACT),
                             row->judgement->verdict, row->judgement->reference);
}

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column columns[] = {
    {"machine", .read = read_machine},
    {"order", .read = read_side_label, .variant = OF_CURRENT},
    {"against", .read = read_reference_name},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_display_only = true},
    {"verdict_word", "Verdict", read_verdict, AS_NAME, .is_display_only = true, .drops_first = true,
     .drop_order = 7},
    {"test", "Test", read_row_test, TEST_NAME_LAYOUT},
    {"metric", .read = read_row_metric, .variant = METRIC_NAME},
    {"metric_title", "Metric", read_row_metric, METRIC_TITLE, .is_display_only = true, .drop_order = 1,
     .min_width = 9},
    {"unit", .read = read_row_metric, .variant = METRIC_UNIT},
    {"verdict", .read = read_verdict, .variant = AS_NAME},
    {"reference", "Previous", read_side_value, OF_REFERENCE, .drop_order = 3},
    {"current", "Current", read_side_value, OF_CURRENT, .drop_order = 2},
    {"change_pct", "Change", read_change, .variant = offsetof(struct comparison_row, judgement)},
    {"interval", "Interval", read_interval, .is_display_only = true, .is_always_drawn = true},
    {"pair_count", "Pairs", read_pair_count, .is_display_only = true, .is_always_drawn = true,
     .drop_order = 1},
    {"noise_pct", .read = read_noise, .variant = AS_NAME},
    {"noise", "Noise", read_noise, AS_DISPLAYED, .is_display_only = true, .drops_first = true,
     .drop_order = 5},
    {"limit", "Limit", read_limit, AS_DISPLAYED, .is_display_only = true, .drops_first = true,
     .drop_order = 8},
    {"other_change", "vs base", read_change, offsetof(struct comparison_row, other), .is_display_only = true,
     .drops_first = true, .drop_order = 6},
    {"n_reference", .read = read_sample_count, .variant = OF_REFERENCE},
    {"n_current", .read = read_sample_count, .variant = OF_CURRENT},
    {"why", .read = read_why},
    {"reference_order", .read = read_side_label, .variant = OF_REFERENCE},
    {"standing", .read = read_row_metric, .variant = METRIC_IMPORTANCE},
    {"note", "Note", read_remark, .drops_first = true, .drop_order = 7, .min_width = 11},
    {"state", "State", .read = read_note, .variant = NOTE_STATE, .is_always_drawn = true},
    {"triage_note", "Triage", read_note, NOTE_TEXT, .drops_first = true, .drop_order = 8, .min_width = 20},
    {"link", "Link", read_note, NOTE_LINK, .drops_first = true, .drop_order = 9},
    {"profile", .read = read_has_profile, .variant = AS_NAME},
    {"profile_mark", "", read_has_profile, AS_DISPLAYED, .is_display_only = true},
    {"history", "History", read_trend, .is_display_only = true, .drop_order = 4, .min_width = 7},
    {"limit_pct", .read = read_limit, .variant = AS_NAME},

    /* Only in a table of results that were measured in pairs: */
    {"pairs", .read = read_pair_count},
    {"low_pct", .read = read_interval_end, .variant = offsetof(struct judgement, low)},
    {"high_pct", .read = read_interval_end, .variant = offsetof(struct judgement, high)},
};

enum { PAIR_COLUMNS = 3 };

static size_t column_count(bool has_pairs)
{
    return COUNT_OF(columns) - (has_pairs ? 0 : PAIR_COLUMNS);
}

static bool summary_has_pairs(const struct verdict_summary *summary)
{
    const struct comparison *comparison = summary->comparison;
    return comparison && !comparison->parameter &&
           applicable_paired_run(&comparison->criteria, comparison->run_sets[summary->current],
                                 comparison->run_sets[summary->against]);
}

uint64_t series_identity(const struct series *series)
{
    return hash_bytes(series->test_id, series->metric->name, strlen(series->metric->name));
}

static uint64_t identify(const void *row)
{
    return series_identity(((const struct comparison_row *)row)->series);
}

/* The title that a column has in this summary's table; NULL hides the column from people. */
static const char *column_title(const struct verdict_summary *summary, const struct column *column)
{
    const struct comparison *report = summary->comparison;
    if (report && comparison_is_side_by_side(report) && !is_one_of(column->name, "test|metric_title"))
        return NULL;
    if (is_one_of(column->name, summary_has_pairs(summary) ? "noise|limit|history" : "interval|pair_count"))
        return NULL;
    if (report && !comparison_names_roles(report) && text_equal(column->name, "history"))
        return NULL;
    if (summary_has_pairs(summary) && is_one_of(column->name, "reference|current"))
        return text_equal(column->name, "reference") ? "Old" : "New";
    if (summary->against == BASELINE && is_one_of(column->name, "reference|other_change"))
        return text_equal(column->name, "reference") ? "Baseline" : "vs prev";
    return column->title;
}

struct table summary_table(struct arena *arena, const struct verdict_summary *summary)
{
    struct columns list = {0};
    for (size_t i = 0; i < column_count(summary_has_pairs(summary)); i++) {
        *PUSH(arena, &list) = columns[i];
        list.items[i].title = column_title(summary, &columns[i]);
        if (summary_has_pairs(summary) && text_equal(columns[i].name, "verdict_word"))
            list.items[i].is_always_drawn = true; /* as on the live screen */
    }
    if (summary->comparison)
        compare_add_lettered_columns(arena, &list, summary->comparison);
    struct table table = {.columns = list.items,
                          .column_count = list.count,
                          .identify = identify,
                          .tier = comparison_row_tier,
                          .is_reentrant = true};
    table.rows.items = summary->rows.items;
    table.rows.capacity = table.rows.count = summary->rows.count;
    hide_metric_told_by_units(arena, &table);
    return table;
}

struct table joined_summary_table(struct arena *arena, const struct verdict_summaries *summaries)
{
    bool has_pairs = false;
    for (size_t i = 0; i < summaries->count; i++)
        has_pairs = has_pairs || summary_has_pairs(&summaries->items[i]);
    struct table table = {.columns = columns, .column_count = column_count(has_pairs), .is_reentrant = true};
    for (size_t i = 0; i < summaries->count; i++)
        for (size_t j = 0; j < summaries->items[i].rows.count; j++)
            *PUSH(arena, &table.rows) = summaries->items[i].rows.items[j];
    return table;
}

struct table empty_table_of_pairs(void)
{
    return TABLE_OF(columns);
}

/* " (limit 2.0%)", or "" without a finite limit. */
static const char *limit_suffix(struct arena *arena, const struct judgement *judgement)
{
    return isfinite(judgement->limit)
               ? arena_printf(arena, " (limit %s)", percent_text(judgement->limit, false).text)
               : "";
}

const char *reason_with_figures(struct arena *arena, const struct judgement *judgement)
{
    const char *change = cell_display(arena, judged_change_cell(judgement), 0);
    const char *reason = judgement_reason(arena, judgement);
    const bool has_figures =
        strstr(reason, " its limit of ") ||
        (!isfinite(judgement->limit) && *change && strstr(reason, change + strspn(change, "+-")));
    return !*change || has_figures
               ? reason
               : arena_printf(arena, "%s%s. %s", change, limit_suffix(arena, judgement), reason);
}

const char *row_headline(struct arena *arena, const struct comparison_row *row, const char *reference)
{
    const enum verdict verdict = row->judgement->verdict;
    const char *change = cell_display(arena, judged_change_cell(row->judgement), 0);
    const struct earlier_reference *earlier = row->judgement->earlier_reference;
    const char *sign = verdict == VERDICT_UNCHANGED ? "=" : verdict_looks[verdict].sign;
    return arena_printf(arena, "%s %s%s%s against %s", sign, verdict_names[verdict], *change ? " " : "",
                        change, earlier ? earlier->label : reference);
}
