#include "src/import/csv/metrics.h"

#include <math.h>

#include "src/import/csv/statistics.h"

enum { CHECKED_ROWS = 100 }; /* rows that must add up for a column to be the total of the others */

const char *cell_unit(const struct csv_table *table, uint32_t row, const struct csv_column *column,
                      const struct value *value)
{
    const char *row_unit = column->takes_row_unit ? csv_name(table, row, table->labels[LABEL_UNIT]) : "";
    return *value->unit ? value->unit : *row_unit ? row_unit : column->title.unit;
}

double cell_number(struct arena *arena, const struct csv_table *table, uint32_t row,
                   const struct csv_column *column)
{
    const struct value value = value_read(arena, &table->dialect, csv_text(table, row, column));
    return value.kind == VALUE_NUMBER
               ? scaled(value.number, unit_parse(arena, cell_unit(table, row, column, &value)).scale)
               : NAN;
}

static bool is_row_counter(const struct csv_column *column)
{
    return column->title.topic == TOPIC_ROW_NUMBER ||
           (column->title.topic == TOPIC_REPETITION && !column->cells.fractions);
}

/* Whether --no-key names the column, and nothing suggests that its numbers were measured. */
static bool is_stated_repeat_label(const struct csv_table *table, const struct csv_column *column)
{
    const enum topic topic = column->title.topic;
    return title_is_among(&column->title, &table->source->options->non_keys) && !column->cells.fractions &&
           !column->cells.has_time_or_rate && topic != TOPIC_MEASURED && topic != TOPIC_SIZE &&
           topic != TOPIC_COUNT;
}

/* Whether an undecided column may hold values. Beside a "value" column, it must be a statistic or measured.
 * Cells of text among numbers do not disqualify a column: reading the rows will report them. */
static bool could_hold_values(const struct csv_table *table, const struct csv_column *column)
{
    const struct cell_counts *cells = &column->cells;
    const bool is_measured = column->title.topic == TOPIC_MEASURED;
    if (column->use != USE_UNDECIDED || is_row_counter(column) || is_stated_repeat_label(table, column))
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

/* Marks the columns of values, and gives each its metric's name and, if it lacks one, the newest order. */
static void mark_value_columns(struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table) {
        if (column == table->labels[LABEL_VALUE] || could_hold_values(table, column)) {
            const bool is_unnamed =
                column == table->labels[LABEL_VALUE] || title_is_numbered_repeat(&column->title);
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
                dialect_learn_decimal_mark(&table->dialect, csv_text(table, row, column));
}

/* Whether `column` counts the samples behind `owner`. An "n" of thousands ahead of it is an input size. */
static bool is_sample_count(const struct csv_table *table, const struct csv_column *column,
                            const struct csv_column *owner)
{
    enum { LARGE_N = 1000 };
    const struct title *title = &column->title;
    for (uint32_t row = 0; column < owner && text_equal(title->words, "n") && row < table->row_count; row++)
        if (cell_number(table->arena, table, row, column) >= LARGE_N)
            return false;
    return title->aggregate == WORD_COUNT && !has_word(title->words, "iterations|iters|loops|warmup");
}

/* Makes a column its owner's deviation or count; a count such as "n" serves the whole table. A minimum or
 * maximum stays as a minor metric. Any other statistic is left out. "MeanLB" sets the owner's direction. */
static void attach_statistic(struct csv_table *table, struct csv_column *statistic, struct csv_column *owner)
{
    if (statistic->title.aggregate == WORD_EXTREME) {
        statistic->is_minor = true;
        return;
    }
    statistic->use = USE_NONE;
    const bool is_count = is_sample_count(table, statistic, owner);
    if (statistic->title.aggregate == WORD_DEVIATION && !owner->deviation)
        owner->deviation = statistic;
    else if (is_count && statistic->title.topic == TOPIC_COUNT)
        table->sample_counts = table->sample_counts ? table->sample_counts : statistic;
    else if (is_count)
        owner->count = statistic;
    else if (statistic->cells.numbers)
        *PUSH(table->arena, &table->left_out) = statistic->title.text;
    if (text_equal(statistic->title.text, "MeanLB"))
        owner->better = BETTER_LOWER; /* Haskell's criterion writes times under this header */
}

/* Calls attach_statistic() for each column of values that only describes another, its owner. */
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
    const int32_t *owners = statistics_find_owners(table->arena, titles, count);
    for (size_t i = 0; i < count; i++)
        if (owners[i] >= 0)
            attach_statistic(table, columns[i], columns[owners[i]]);
}

static bool is_sum_of_other_columns(const struct csv_table *table, const struct csv_column *total)
{
    struct arena scratch = {0};
    bool adds_up = total->cells.numbers > 0;
    for (uint32_t row = 0; adds_up && row < MIN(table->row_count, CHECKED_ROWS); row++) {
        double sum = 0;
        size_t parts = 0;
        FOR_EACH_COLUMN(column, table) {
            const bool is_part = column != total && column->use == USE_VALUES &&
                                 text_equal(column->title.unit, total->title.unit);
            const double part = is_part ? cell_number(&scratch, table, row, column) : NAN;
            sum += isnan(part) ? 0 : part;
            parts += is_part;
        }
        adds_up = parts > 1 && !(fabs(cell_number(&scratch, table, row, total) - sum) > 0.005 * fabs(sum));
    }
    arena_release(&scratch);
    return adds_up;
}

/* Leaves out statistics of columns such as Run 1 and Run 2. A total that is the sum of the others is only
 * made minor: in another file it may exceed their sum, and must then have something to be compared with. */
static void mark_derived_columns(struct csv_table *table)
{
    size_t repeats = 0, totals = 0;
    FOR_EACH_COLUMN(column, table)
        repeats += column->use == USE_VALUES && title_is_numbered_repeat(&column->title);
    FOR_EACH_COLUMN(column, table) {
        const struct title *title = &column->title;
        if (column->use != USE_VALUES)
            continue;
        if (repeats > 1 && title->aggregate && is_one_of(title->base, "|time")) {
            column->use = USE_NONE;
            *PUSH(table->arena, &table->left_out) = title->text;
        } else if (title->aggregate == WORD_TOTAL && !totals++) {
            column->is_minor = is_sum_of_other_columns(table, column);
        }
    }
}

/* Lists a count that no mean uses as left out. Beside "value", a statistic without owner turns undecided. */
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

/* Names metrics by their whole titles where columns share a name. Equal titles hold samples of one metric. */
static void disambiguate_metric_names(struct csv_table *table)
{
    struct interner names = {0};
    size_t *uses = NEW(table->arena, size_t, table->columns.count);
    FOR_EACH_COLUMN(column, table)
        uses[intern(table->arena, &names, column->title.name)]++;
    FOR_EACH_COLUMN(column, table) {
        if (column->metric == column->title.name && uses[intern_find(&names, column->title.name)] > 1) {
            column->metric = lowercase(arena_copy(table->arena, column->title.text));
            column->title.unit = unit_parse(table->arena, column->title.unit).known ? column->title.unit : "";
        }
    }
}

/* Sets `takes_row_unit`. The unit column may fit only some columns without a unit; the rest get a notice. */
static void apply_unit_column(struct csv_table *table)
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

/* The direction that the title's words suggest, if neither the metric's name nor a unit gives one. The name
 * is in lower case, where the words of "timeMs" can no longer be told apart. */
static enum direction direction_by_words(const struct csv_column *column)
{
    struct metric by_name = {.name = column->metric, .unit = ""},
                  by_words = {.name = column->title.words, .unit = ""};
    metric_guess_unknowns(&by_name);
    metric_guess_unknowns(&by_words);
    return by_name.better || *column->title.unit || column->takes_row_unit ||
                   column->cells.has_time_or_rate || !*column->metric
               ? BETTER_UNKNOWN
               : by_words.better;
}

/* Guesses the directions of metrics, and makes undecided columns parameters of the run. Counters, remarks and
 * metadata are dropped instead: the last two are long, and may name people. */
static void set_directions_and_leftovers(struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table) {
        if (column->use == USE_VALUES && !column->better)
            column->better = direction_by_words(column);
        if (column->use != USE_UNDECIDED)
            continue;
        const enum topic topic = column->title.topic;
        column->use = is_row_counter(column) || topic == TOPIC_REMARK || topic == TOPIC_METADATA
                          ? USE_NONE
                          : USE_RUN_PARAMETER;
    }
}

static bool has_any_status(const struct csv_table *table)
{
    const struct csv_column *status = table->labels[LABEL_STATUS];
    for (uint32_t row = 0; status && row < table->row_count; row++)
        if (*csv_text(table, row, status))
            return true;
    return false;
}

static bool check_value_columns(const struct csv_table *table, struct diag *diag)
{
    const char *metric = NULL;
    bool has_values = false, has_several_metrics = false;
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_VALUES)
            continue;
        has_values = has_values || column->cells.numbers || column->cells.statuses ||
                     column->cells.malformed || table->labels[LABEL_VALUE] ||
                     (column->title.topic == TOPIC_MEASURED && has_any_status(table));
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
    mark_derived_columns(table);
    attach_statistics(table);
    leave_out_stray_statistics(table);
    apply_unit_column(table);
    disambiguate_metric_names(table);
    set_directions_and_leftovers(table);
    if (table->left_out.count)
        SINK_NOTICE(table->sink, source_locate(table->source, table->columns.items->at),
                    "left out bounds, counts and totals, which are no metrics: %.400s",
                    texts_join(table->arena, &table->left_out, ", "));
    return check_value_columns(table, diag);
}
