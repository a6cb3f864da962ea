#include "src/import/csv/metrics.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/statistics.h"

enum { CHECKED_ROWS = 100 }; /* that must add up for a column to be taken for the total of the others */

const char *metric_unit_text(const struct csv_table *table, uint32_t row, const struct csv_column *column,
                             const struct value *value)
{
    const char *row_unit = column->takes_row_unit ? csv_name(table, row, table->labels[LABEL_UNIT]) : "";
    return *value->unit ? value->unit : *row_unit ? row_unit : column->title.unit;
}

double metric_number(struct arena *arena, const struct csv_table *table, uint32_t row,
                     const struct csv_column *column)
{
    const struct value value = value_read(arena, &table->dialect, csv_text(table, row, column));
    return value.kind == VALUE_NUMBER
               ? scaled(value.number, unit_parse(arena, metric_unit_text(table, row, column, &value)).scale)
               : NAN;
}

static bool numbers_its_rows(const struct csv_column *column)
{
    return column->title.topic == TOPIC_ROW_NUMBER ||
           (column->title.topic == TOPIC_REPETITION && !column->cells.fractions);
}

/* Cells of text among numbers do not disqualify a column: reading it will report them. */
static bool could_hold_values(const struct csv_table *table, const struct csv_column *column)
{
    const struct cell_counts *cells = &column->cells;
    const bool is_measured = column->title.topic == TOPIC_MEASURED;
    if (column->use != USE_UNDECIDED || numbers_its_rows(column))
        return false;
    if (table->labels[LABEL_VALUE])
        return cells->numbers && (column->title.aggregate >= WORD_DEVIATION ||
                                  (is_measured && !table->labels[LABEL_METRIC] &&
                                   !table->labels[LABEL_BETTER] && !table->labels[LABEL_EXACT]));
    if (column->title.topic == TOPIC_REMARK || column->title.topic == TOPIC_METADATA ||
        column->title.topic == TOPIC_ENVIRONMENT)
        return cells->numbers > cells->texts;
    return cells->numbers || !cells->texts || (is_measured && cells->malformed);
}

static void mark_value_columns(struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table) {
        if (column == table->labels[LABEL_VALUE] || could_hold_values(table, column)) {
            const bool is_unnamed = column == table->labels[LABEL_VALUE] || title_is_repeat(&column->title);
            column->order = column->metric || !table->column_orders.count
                                ? column->order
                                : (uint32_t)table->column_orders.count - 1;
            column->metric = column->metric ? column->metric : is_unnamed ? "" : column->title.name;
            column->use = USE_VALUES;
        }
    }
}

static void learn_decimal_mark(struct csv_table *table)
{
    for (uint32_t row = 0; !table->dialect.decimal_mark && row < table->row_count; row++)
        FOR_EACH_COLUMN(column, table)
            if (column->use == USE_VALUES)
                dialect_learn_number(&table->dialect, csv_text(table, row, column));
}

/* An "n" of thousands that stands before the values is rather the size of the input. */
static bool counts_samples(const struct csv_table *table, const struct csv_column *column,
                           const struct csv_column *subject)
{
    enum { LARGE_N = 1000 };
    const struct title *title = &column->title;
    for (uint32_t row = 0; column < subject && text_equal(title->words, "n") && row < table->row_count; row++)
        if (metric_number(table->arena, table, row, column) >= LARGE_N)
            return false;
    return title->aggregate == WORD_COUNT && !has_word(title->words, "iterations|iters|loops|warmup");
}

static void attach(struct csv_table *table, struct csv_column *statistic, struct csv_column *subject)
{
    if (statistic->title.aggregate == WORD_EXTREME) {
        statistic->is_minor = true;
        return;
    }
    statistic->use = USE_NONE;
    const bool is_count = counts_samples(table, statistic, subject);
    if (statistic->title.aggregate == WORD_DEVIATION && !subject->deviation)
        subject->deviation = statistic;
    else if (is_count && statistic->title.topic == TOPIC_COUNT)
        table->sample_counts = table->sample_counts ? table->sample_counts : statistic;
    else if (is_count)
        subject->count = statistic;
    else if (statistic->cells.numbers)
        *PUSH(table->arena, &table->left_out) = statistic->title.text;
    if (text_equal(statistic->title.text, "MeanLB"))
        subject->better = BETTER_LOWER; /* Haskell's criterion writes times under this header */
}

static void attach_statistics(struct csv_table *table)
{
    const struct title **titles = NEW(table->arena, const struct title *, table->columns.count);
    struct csv_column **columns = NEW(table->arena, struct csv_column *, table->columns.count);
    size_t count = 0;
    FOR_EACH_COLUMN(column, table) {
        if (column->use == USE_VALUES &&
            (column->cells.numbers || column->title.aggregate || column == table->labels[LABEL_VALUE])) {
            titles[count] = &column->title;
            columns[count++] = column;
        }
    }
    const int32_t *subjects = statistics_find_subjects(table->arena, titles, count);
    for (size_t i = 0; i < count; i++)
        if (subjects[i] >= 0)
            attach(table, columns[i], columns[subjects[i]]);
}

static bool is_sum_of_others(const struct csv_table *table, const struct csv_column *total)
{
    struct arena scratch = {0};
    bool adds_up = total->cells.numbers > 0;
    for (uint32_t row = 0; adds_up && row < MIN(table->row_count, CHECKED_ROWS); row++) {
        double sum = 0;
        size_t parts = 0;
        FOR_EACH_COLUMN(column, table) {
            const bool is_part = column != total && column->use == USE_VALUES &&
                                 text_equal(column->title.unit, total->title.unit);
            const double part = is_part ? metric_number(&scratch, table, row, column) : NAN;
            sum += isnan(part) ? 0 : part;
            parts += is_part;
        }
        adds_up = parts > 1 && !(fabs(metric_number(&scratch, table, row, total) - sum) > 0.005 * fabs(sum));
    }
    arena_release(&scratch);
    return adds_up;
}

/* Statistics of columns such as Run 1 and Run 2 are left out. The total of the other columns is only minor:
 * in another file it may exceed their sum, and must then have something to be compared with. */
static void find_derived_columns(struct csv_table *table)
{
    size_t repeats = 0, totals = 0;
    FOR_EACH_COLUMN(column, table)
        repeats += column->use == USE_VALUES && title_is_repeat(&column->title);
    FOR_EACH_COLUMN(column, table) {
        const struct title *title = &column->title;
        if (column->use != USE_VALUES)
            continue;
        if (repeats > 1 && title->aggregate && is_one_of(title->base, "|time")) {
            column->use = USE_NONE;
            *PUSH(table->arena, &table->left_out) = title->text;
        } else if (title->aggregate == WORD_TOTAL && !totals++) {
            column->is_minor = is_sum_of_others(table, column);
        }
    }
}

/* A count that no mean takes is left out. Beside a value column, so is any statistic that is still a metric.
 */
static void leave_out_stray_statistics(struct csv_table *table)
{
    bool has_summaries = table->labels[LABEL_STATISTIC];
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_VALUES)
            continue;
        const enum aggregate_word word = column->title.aggregate;
        has_summaries = has_summaries || column->deviation || column->cells.has_deviation ||
                        word == WORD_MEAN || word == WORD_MEDIAN;
        if (table->labels[LABEL_VALUE] && *column->metric && column->title.topic != TOPIC_MEASURED)
            column->use = USE_UNDECIDED;
    }
    if (table->sample_counts && table->sample_counts->cells.numbers && !has_summaries)
        *PUSH(table->arena, &table->left_out) = table->sample_counts->title.text;
}

/* Columns that share a name keep their whole titles; if those are equal too, they hold samples. */
static void rename_namesakes(struct csv_table *table)
{
    struct interner names = {0};
    size_t *uses = NEW(table->arena, size_t, table->columns.count);
    FOR_EACH_COLUMN(column, table)
        uses[intern(table->arena, &names, column->title.name)]++;
    FOR_EACH_COLUMN(column, table) {
        if (column->metric == column->title.name && uses[interned(&names, column->title.name)] > 1) {
            column->metric = lowercase(arena_copy(table->arena, column->title.text));
            column->title.unit = unit_parse(table->arena, column->title.unit).known ? column->title.unit : "";
        }
    }
}

/* Of several columns without a unit of their own, only some may be what the unit column is about. */
static void share_row_unit(struct csv_table *table)
{
    size_t metrics = 0;
    FOR_EACH_COLUMN(column, table)
        metrics += column->use == USE_VALUES;
    FOR_EACH_COLUMN(column, table) {
        const bool is_value = column == table->labels[LABEL_VALUE];
        if (column->use != USE_VALUES || !table->labels[LABEL_UNIT] || (*column->title.unit && !is_value))
            continue;
        column->takes_row_unit =
            is_value || metrics == 1 ||
            (!table->labels[LABEL_VALUE] && (!*column->metric || title_takes_row_unit(&column->title)));
        if (!column->takes_row_unit && column->cells.numbers)
            SINK_NOTICE(table->sink, source_locate(table->source, column->at),
                        "the unit column is not applied to \"%.60s\"; a unit can follow a title in brackets",
                        column->title.text);
    }
}

/* The metric's name is in lower case, where the words of "timeMs" can no longer be told apart. */
static enum direction direction_by_words(const struct csv_column *column)
{
    struct metric by_name = {.name = column->metric, .unit = ""},
                  by_words = {.name = column->title.words, .unit = ""};
    metric_guess(&by_name);
    metric_guess(&by_words);
    return by_name.better || *column->title.unit || column->takes_row_unit ||
                   column->cells.has_time_or_rate || !*column->metric
               ? BETTER_UNKNOWN
               : by_words.better;
}

/* Remarks and the like are no parameters: they are long, and may name people. */
static void assign_rest(struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table) {
        if (column->use == USE_VALUES && !column->better)
            column->better = direction_by_words(column);
        if (column->use != USE_UNDECIDED)
            continue;
        const enum topic topic = column->title.topic;
        column->use = numbers_its_rows(column) || topic == TOPIC_REMARK || topic == TOPIC_METADATA
                          ? USE_NONE
                          : USE_ATTRIBUTE;
    }
}

static bool check_columns(const struct csv_table *table, struct diag *diag)
{
    const char *metric = NULL;
    bool has_values = false, has_several_metrics = false;
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_VALUES)
            continue;
        has_values = has_values || column->cells.numbers || column->cells.statuses ||
                     column->cells.malformed || table->labels[LABEL_VALUE];
        has_several_metrics = has_several_metrics || (metric && !text_equal(metric, column->metric));
        metric = column->metric;
    }
    const struct location at = source_locate(table->source, table->columns.items->at);
    if (table->labels[LABEL_METRIC] && !table->labels[LABEL_VALUE] && has_several_metrics)
        return FAIL(diag, at,
                    "a table with a \"metric\" column needs a \"value\" column too; or say --key metric");
    return has_values || FAIL(diag, at, "the table has no \"value\" column, and no other column of numbers");
}

bool metrics_assign(struct csv_table *table, struct diag *diag)
{
    mark_value_columns(table);
    learn_decimal_mark(table);
    find_derived_columns(table);
    attach_statistics(table);
    leave_out_stray_statistics(table);
    share_row_unit(table);
    rename_namesakes(table);
    assign_rest(table);
    if (table->left_out.count)
        SINK_NOTICE(table->sink, source_locate(table->source, table->columns.items->at),
                    "left out bounds, counts and totals, which are no metrics: %.400s",
                    texts_join(table->arena, &table->left_out, ", "));
    return check_columns(table, diag);
}
