#include "ui/views/report/columns.h"

#include <string.h>

#include "src/base/intern.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/catalog/series.h"
#include "ui/views/report/side_by_side.h"

const struct verdict_look verdict_looks[VERDICT_COUNT] = {
    [VERDICT_FAILED] = {"×", STYLE_BAD | STYLE_BOLD},
    [VERDICT_REGRESSED] = {"▲", STYLE_BAD},
    [VERDICT_SUSPECT] = {"!", STYLE_ODD},
    [VERDICT_CHANGED] = {"~", STYLE_ODD},
    [VERDICT_INCOMPARABLE] = {"≠", STYLE_ODD},
    [VERDICT_IMPROVED] = {"▼", STYLE_GOOD},
    [VERDICT_FIXED] = {"√", STYLE_GOOD},
    [VERDICT_UNSURE] = {"?", STYLE_PLAIN},
    [VERDICT_FAILING] = {"f", STYLE_BAD},
    [VERDICT_SKIPPED] = {"s", STYLE_PLAIN},
    [VERDICT_REMOVED] = {"-", STYLE_PLAIN},
    [VERDICT_ADDED] = {"+", STYLE_PLAIN},
    [VERDICT_UNCHANGED] = {" ", STYLE_PLAIN},
};

enum { AS_NAME, AS_DISPLAYED };
enum { OF_REFERENCE, OF_CURRENT };

struct cell verdict_cell(enum verdict verdict, bool as_sign)
{
    const struct verdict_look *look = &verdict_looks[verdict];
    return styled(ranked_cell(as_sign ? look->sign : verdict_names[verdict], verdict), look->style);
}

static const struct report_row *row_at(struct cell_context at)
{
    return at.row;
}

static enum role role_at(struct cell_context at)
{
    return at.variant == OF_CURRENT ? CURRENT : row_at(at)->against;
}

static struct cell read_machine(struct cell_context at)
{
    return text_cell(row_at(at)->report->machine->name);
}

static struct cell read_order(struct cell_context at)
{
    return text_cell(run_set_label(at.arena, row_at(at)->report->run_sets[role_at(at)]));
}

const char *reference_name(struct arena *arena, const struct report *report, enum role against)
{
    return report->machine->basis == BY_COLUMN ? run_set_label(arena, report->run_sets[against])
                                               : role_names[against];
}

static struct cell read_against(struct cell_context at)
{
    return ranked_cell(reference_name(at.arena, row_at(at)->report, row_at(at)->against),
                       row_at(at)->against);
}

static struct cell read_verdict(struct cell_context at)
{
    return verdict_cell(row_at(at)->judgement->verdict, at.variant == AS_DISPLAYED);
}

static struct cell read_test(struct cell_context at)
{
    return text_cell(row_at(at)->series->test);
}

static struct cell read_trait(struct cell_context at)
{
    return trait_cell(row_at(at)->series->metric, (enum trait)at.variant);
}

static struct cell read_value(struct cell_context at)
{
    const struct judgement *judgement = row_at(at)->judgement;
    const struct measurement *side = row_at(at)->series->sides[role_at(at)];
    return value_cell(at.variant == OF_CURRENT ? judgement->current : judgement->reference,
                      side ? side->metric->unit : "");
}

struct cell judged_change(const struct judgement *judgement)
{
    if (!judgement || judgement->verdict == VERDICT_ABSENT)
        return (struct cell){0};
    return styled(change_cell(judgement->change), verdict_looks[judgement->verdict].style);
}

static struct cell read_change(struct cell_context at)
{
    return judged_change(row_at(at)->judgement);
}

static struct cell read_other_change(struct cell_context at)
{
    return judged_change(row_at(at)->other);
}

static struct cell read_noise(struct cell_context at)
{
    const struct report_row *row = at.row;
    if (at.variant == AS_DISPLAYED && row->series->metric->exactness == EXACT && !(row->judgement->noise > 0))
        return styled(text_cell("exact"), STYLE_FAINT);
    struct cell cell = share_cell(row->judgement->noise);
    cell.text = "±";
    return styled(cell, STYLE_FAINT);
}

static struct cell read_size(struct cell_context at)
{
    const struct measurement *side = row_at(at)->series->sides[role_at(at)];
    return side && side->statistic && !side->summarized ? (struct cell){0}
                                                        : count_cell(measurement_size(side));
}

static struct cell read_why(struct cell_context at)
{
    return text_cell(row_at(at)->judgement->why);
}

static struct cell read_note(struct cell_context at)
{
    return styled(text_cell(row_at(at)->judgement->note), STYLE_FAINT);
}

static struct cell read_triage(struct cell_context at)
{
    if (at.variant == NOTE_STATE && row_at(at)->series->metric->is_muted)
        return styled(ranked_cell("muted", STATE_COUNT), STYLE_FAINT);
    return note_cell(row_at(at)->note, at.variant);
}

static struct cell read_profile(struct cell_context at)
{
    const struct report_row *row = at.row;
    const bool has_one = row->series->metric->exactness != EXACT &&
                         profile_index_find(&row->report->profile_index, row->series->test);
    return at.variant == AS_NAME ? flag_cell(has_one) : styled(text_cell(has_one ? "P" : NULL), STYLE_BOLD);
}

static struct cell read_trend(struct cell_context at)
{
    const struct report_row *row = at.row;
    size_t count;
    const double *trend = series_trend(at.arena, &row->report->series_table, row->series, &count);
    return trend_cell(trend, count, row->series->metric->exactness == EXACT);
}

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column columns[] = {
    {"machine", .read = read_machine},
    {"order", .read = read_order, .variant = OF_CURRENT},
    {"against", .read = read_against},
    {"sign", "", read_verdict, AS_DISPLAYED, .is_display_only = true},
    {"verdict_word", "Verdict", read_verdict, AS_NAME, .is_display_only = true, .drops_first = true,
     .drop_order = 7},
    {"test", "Test", read_test, .min_width = 22},
    {"metric", .read = read_trait, .variant = TRAIT_METRIC},
    {"metric_title", "Metric", read_trait, TRAIT_TITLE, .is_display_only = true, .drop_order = 1,
     .min_width = 9},
    {"unit", .read = read_trait, .variant = TRAIT_UNIT},
    {"verdict", .read = read_verdict, .variant = AS_NAME},
    {"reference", "Previous", read_value, OF_REFERENCE, .drop_order = 4},
    {"current", "Current", read_value, OF_CURRENT, .drop_order = 3},
    {"change_pct", "Change", .read = read_change},
    {"noise_pct", .read = read_noise, .variant = AS_NAME},
    {"noise", "Noise", read_noise, AS_DISPLAYED, .is_display_only = true, .drop_order = 5},
    {"other_change", "vs base", read_other_change, .is_display_only = true, .drops_first = true,
     .drop_order = 6},
    {"n_reference", .read = read_size, .variant = OF_REFERENCE},
    {"n_current", .read = read_size, .variant = OF_CURRENT},
    {"why", .read = read_why},
    {"reference_order", .read = read_order, .variant = OF_REFERENCE},
    {"standing", .read = read_trait, .variant = TRAIT_IMPORTANCE},
    {"note", "Note", read_note, .drop_order = 2, .min_width = 11},
    {"state", "State", .read = read_triage, .variant = NOTE_STATE},
    {"triage_note", "Triage", read_triage, NOTE_TEXT, .drops_first = true, .drop_order = 8, .min_width = 20},
    {"link", "Link", read_triage, NOTE_LINK, .drops_first = true, .drop_order = 9},
    {"profile", .read = read_profile, .variant = AS_NAME},
    {"profile_mark", "", read_profile, AS_DISPLAYED, .is_display_only = true},
    {"history", "History", read_trend, .is_display_only = true, .drop_order = 2, .min_width = 8},
};

uint64_t series_identity(const struct series *series)
{
    return hash_bytes(series->test_id, series->metric->name, strlen(series->metric->name));
}

static uint64_t identify(const void *row)
{
    return series_identity(((const struct report_row *)row)->series);
}

struct table report_table(struct arena *arena, const struct report *report, enum role against)
{
    const bool is_side_by_side = report && report->columns;
    struct column_list list = {0};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        struct column *column = memcpy(PUSH(arena, &list), &columns[i], sizeof columns[i]);
        if (against == BASELINE && text_equal(column->name, "reference"))
            column->title = "Baseline";
        if (against == BASELINE && text_equal(column->name, "other_change"))
            column->title = "vs prev";
        if (is_side_by_side && !is_one_of(column->name, "test|metric_title"))
            column->title = NULL;
        if (report && report->machine->basis == BY_COLUMN && text_equal(column->name, "history"))
            column->title = NULL;
    }
    if (is_side_by_side)
        side_by_side_add(arena, &list, report);
    return (struct table){
        .columns = list.items, .column_count = list.count, .identify = identify, .is_reentrant = true};
}

const char *row_headline(struct arena *arena, const struct report_row *row)
{
    const enum verdict verdict = row->judgement->verdict;
    const char *change = cell_display(arena, change_cell(row->judgement->change), 0);
    const char *sign = verdict == VERDICT_UNCHANGED ? "=" : verdict_looks[verdict].sign;
    return arena_printf(arena, "%s %s%s%s against %s", sign, verdict_names[verdict], *change ? " " : "",
                        change, reference_name(arena, row->report, row->against));
}
