#include "ui/views/measure/live_rows.h"

#include "src/measure/bisect_row.h"
#include "ui/views/rows.h"
#include "ui/views/verdict_cells.h"

static const char open_state[] = "measuring", open_sign[] = "…";

struct live_row live_row_of(const struct progress *progress, const struct paired_comparison *comparison,
                            const struct paired_row *row)
{
    const struct bisection *bisection = progress->bisection;
    const bool is_under_way =
        !progress->is_done && progress->status->activity != RUNNER_PROFILING &&
        (!bisection || (bisection->comparison == comparison && bisection->phase != PHASE_NARROWING));
    return (struct live_row){comparison, row, criteria_threshold(progress->options->criteria, row->metric),
                             is_under_way && row->judgement.verdict == VERDICT_UNSURE};
}

static uint16_t style_of(const struct live_row *live)
{
    return live->is_open ? STYLE_PLAIN : verdict_looks[live->row->judgement.verdict].style;
}

static const char *state_of(const struct live_row *live)
{
    return live->is_open ? open_state : verdict_names[live->row->judgement.verdict];
}

struct styled_text live_row_sign(const struct live_row *live)
{
    return (struct styled_text){live->is_open ? open_sign : verdict_looks[live->row->judgement.verdict].sign,
                                style_of(live)};
}

struct interval_plot live_row_interval(const struct live_row *live)
{
    const struct paired_judgement *judgement = &live->row->judgement;
    return (struct interval_plot){judgement->change, judgement->low, judgement->high, live->threshold,
                                  judgement->verdict == VERDICT_UNCHANGED ? STYLE_FAINT : style_of(live)};
}

static const struct paired_row *row_at(struct cell_context at)
{
    return ((const struct live_row *)at.row)->row;
}

static struct cell read_sign(struct cell_context at)
{
    const struct styled_text sign = live_row_sign(at.row);
    return styled_cell(ranked_cell(sign.text, row_at(at)->judgement.verdict), sign.style);
}

static struct cell read_test(struct cell_context at)
{
    return text_cell(row_at(at)->test);
}

static struct cell read_metric(struct cell_context at)
{
    return text_cell(row_at(at)->metric->title);
}

/* The median of the side that is the variant; before the first pair, its value in the warm-up. */
static struct cell read_value(struct cell_context at)
{
    const struct paired_row *row = row_at(at);
    const struct paired_side *side = &row->sides[at.variant];
    const size_t count = row->values[at.variant].count;
    struct cell cell = value_cell(count ? median_of(row->values[at.variant].items, count) : side->value,
                                  (side->metric ? side->metric : row->metric)->unit);
    cell.is_coarse = true;
    return cell;
}

static struct cell read_change(struct cell_context at)
{
    return styled_cell(change_cell(row_at(at)->judgement.change), style_of(at.row));
}

static struct cell read_pairs(struct cell_context at)
{
    return count_cell(row_at(at)->judgement.pairs);
}

static struct cell read_state(struct cell_context at)
{
    const enum verdict verdict = row_at(at)->judgement.verdict;
    return styled_cell(ranked_cell(state_of(at.row), verdict),
                       verdict == VERDICT_UNCHANGED ? STYLE_FAINT : style_of(at.row));
}

static const struct column columns[] = {
    {"sign", "", read_sign, .is_display_only = true, .is_always_drawn = true},
    {"test", "Test", read_test, .min_width = 30, .grouping = GROUP_BY_WORDS},
    {"metric", "Metric", read_metric, .min_width = 9},
    {"reference", "Old", read_value, SIDE_OLD, .drops_first = true, .drop_order = 4},
    {"current", "New", read_value, SIDE_NEW, .drops_first = true, .drop_order = 3},
    {"pairs", "Pairs", read_pairs, .is_always_drawn = true, .drop_order = 1},
    {"state", "State", read_state, .is_always_drawn = true, .drop_order = 2},
    {"change_pct", "Change", .read = read_change},
};

static uint64_t identify(const void *row)
{
    const struct live_row *live = row;
    return (uint64_t)(live->row - live->comparison->rows.items);
}

static double distance_of(const struct paired_row *row)
{
    return row->judgement.verdict == VERDICT_UNCHANGED ? 0 : log_change_size(row->judgement.change);
}

static int compare_worst_first(const void *a, const void *b)
{
    const struct paired_row *left = (*(const struct live_row *const *)a)->row,
                            *right = (*(const struct live_row *const *)b)->row;
    int sign = COMPARE(left->judgement.verdict, right->judgement.verdict);
    sign = sign ? sign : COMPARE(distance_of(right), distance_of(left));
    return sign ? sign : COMPARE(left, right);
}

struct table live_rows_table(struct arena *arena, const struct progress *progress, bool with_hidden,
                             bool is_worst_first)
{
    const struct paired_comparison *comparison = progress->comparison;
    struct table table = IDENTIFIED_TABLE_OF(columns, identify);
    for (size_t i = 0; i < comparison->rows.count; i++) {
        if (!with_hidden && !comparison->rows.items[i].is_counted)
            continue;
        struct live_row *live = NEW(arena, struct live_row, 1);
        *live = live_row_of(progress, comparison, &comparison->rows.items[i]);
        *PUSH(arena, &table.rows) = live;
    }
    if (is_worst_first)
        sort_items(table.rows.items, table.rows.count, sizeof *table.rows.items, compare_worst_first);
    return table;
}

/* The first row that is not listed, and yet keeps the measuring going; NULL if there is none. */
static const struct paired_row *awaited_hidden_row(const struct progress *progress,
                                                   const struct paired_comparison *comparison)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->is_awaited && !row->is_counted && live_row_of(progress, comparison, row).is_open)
            return row;
    }
    return NULL;
}

void add_live_counts(struct arena *arena, struct styled_line *line, const struct progress *progress,
                     const struct paired_comparison *comparison)
{
    size_t counts[VERDICT_COUNT] = {0};
    struct live_row examples[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (!row->is_counted)
            continue;
        counts[row->judgement.verdict]++;
        examples[row->judgement.verdict] = live_row_of(progress, comparison, row);
    }
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!examples[verdict].row)
            continue;
        const struct styled_text sign = live_row_sign(&examples[verdict]);
        styled_line_add(arena, line, sign.style, "%s",
                        skip_blanks(arena_printf(arena, "%s %zu %s", sign.text, counts[verdict],
                                                 state_of(&examples[verdict]))));
    }
    const struct paired_row *hidden =
        counts[VERDICT_UNSURE] ? NULL : awaited_hidden_row(progress, comparison);
    if (hidden)
        styled_line_add(arena, line, STYLE_PLAIN, "%s %s a secondary %s", open_sign, open_state,
                        hidden->metric->title);
}

const char *interval_text(struct arena *arena, const struct paired_judgement *judgement)
{
    const char *change = cell_display(arena, change_cell(judgement->change), 0);
    if (!isfinite(judgement->low) || !isfinite(judgement->high) || judgement->low == judgement->high)
        return change;
    return arena_printf(arena, "%s (%s)", change, interval_cell(arena, judgement->low, judgement->high).text);
}

struct styled_line live_row_line(struct arena *arena, const struct live_row *live)
{
    const struct paired_judgement *judgement = &live->row->judgement;
    struct styled_line line = {0};
    styled_line_add(arena, &line, style_of(live) | STYLE_BOLD, "%s: %s", live->row->metric->title,
                    state_of(live));
    if (isfinite(judgement->change))
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", interval_text(arena, judgement));
    if (judgement->pairs)
        styled_line_add(arena, &line, STYLE_PLAIN, "%zu pair%s%s", judgement->pairs, plural(judgement->pairs),
                        isfinite(judgement->change) && isnan(judgement->low) ? ", too few for an interval"
                                                                             : "");
    styled_line_add(arena, &line, STYLE_FAINT, "threshold %g%%", 100 * live->threshold);
    return line;
}
