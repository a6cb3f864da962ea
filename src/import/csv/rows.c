#include "src/import/csv/rows.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/commit_columns.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/metrics.h"
#include "src/import/csv/test_names.h"

/* How to read a cell: its metric and scale. Shared by a column's cells that agree in unit and labels. */
struct cell_meaning {
    const struct metric *metric;
    struct scale scale;
    enum statistic statistic; /* as the statistic column states it */
    bool is_named;            /* the metric has a name; else its unit names it */
    bool has_dimension;       /* the unit is of time, size or the like */
    uint32_t slot;            /* index into the slots, one for each metric and column order */
};

/* The latest measurement of one metric in one of the table's column orders. */
struct slot {
    struct measurement *measurement;
    uint32_t run_test; /* the group of rows, of one run and test, that the measurement is for */
};

/* Caches a column's latest meaning, as most cells mean the same as the cell above. */
struct recent_meaning {
    uint32_t key[3]; /* the column, the row's group in `by_metric`, and the cell's own unit */
    uint32_t number; /* the index of the meaning plus 1, or 0 */
};

struct row_reader {
    const struct csv_table *table;
    struct diag *diag;
    struct row_runs runs;
    struct row_tests tests;
    struct row_groups by_metric; /* rows that agree in metric, unit, direction and the like */
    struct interner cell_units, meaning_keys, slot_keys; /* the keys number the two vectors below */
    VEC(struct cell_meaning) meanings;
    VEC(struct slot) slots;
    struct recent_meaning *recent;      /* for each column */
    struct cell_meaning *first_unnamed; /* each test's first meaning without a metric name */
    uint32_t row, run_test;             /* the current row, and its group by run and test */
};

static const char *label_cell(const struct row_reader *reader, enum label label)
{
    return csv_name(reader->table, reader->row, reader->table->labels[label]);
}

static bool fail_expected(const struct row_reader *reader, const struct csv_column *column, const char *what)
{
    return FAIL(reader->diag, csv_locate(reader->table, reader->row, column),
                "expected %s in column \"%.60s\", found \"%.60s\"", what, column->title.text,
                csv_text(reader->table, reader->row, column));
}

/* Sets `choice` to the index among `words` of the label's cell in this row; else fails, expecting `what`. */
static bool read_choice(const struct row_reader *reader, enum label label, const char *const words[3],
                        const char *what, int32_t *choice)
{
    *choice = find_word(label_cell(reader, label), words, 3);
    return *choice >= 0 || fail_expected(reader, reader->table->labels[label], what);
}

/* Fails with the reason why the current row's cell, of this `kind`, is not a number. */
static bool fail_value(const struct row_reader *reader, const struct csv_column *column, enum value_kind kind)
{
    const struct csv_table *table = reader->table;
    const char *text = csv_text(table, reader->row, column);
    if (kind == VALUE_AMBIGUOUS)
        return FAIL(reader->diag, csv_locate(table, reader->row, column),
                    "\"%.60s\" could be a fraction or thousands; say --decimal point or --decimal comma",
                    text);
    if (!looks_numeric(table->arena, text))
        return fail_expected(reader, column, "a number");
    return fail_expected(reader, column,
                         table->dialect.decimal_mark == ',' ? "a decimal comma, like the other numbers,"
                                                            : "a decimal point, like the other numbers,");
}

/* Fills in `meaning` from the column, the value's unit and the current row's labels. */
static bool read_meaning(const struct row_reader *reader, const struct csv_column *column,
                         const struct value *value, struct cell_meaning *meaning)
{
    static const char *const directions[] = {"|unknown", "lower|smaller|less", "higher|bigger|more"};
    static const char *const importances[] = {"", "headline", "minor"};
    static const char *const exactnesses[] = {"", "false|no|0", "true|yes|1"};
    static const char *const statistics[] = {"", "mean|average|avg", "median"};
    const struct csv_table *table = reader->table;
    const struct unit unit = unit_parse(table->arena, cell_unit(table, reader->row, column, value));
    int32_t better, exactness, importance, statistic;
    if (!read_choice(reader, LABEL_IMPORTANCE, importances, "headline or minor", &importance) ||
        !read_choice(reader, LABEL_BETTER, directions, "lower or higher", &better) ||
        !read_choice(reader, LABEL_EXACT, exactnesses, "true or false", &exactness) ||
        !read_choice(reader, LABEL_STATISTIC, statistics, "mean or median", &statistic))
        return false;
    const struct metric metric = {
        .name = table->labels[LABEL_METRIC] && !column->is_minor ? label_cell(reader, LABEL_METRIC)
                                                                 : column->metric,
        .unit = unit.base,
        .better = better ? (enum direction)better : column->better,
        .exactness = (enum exactness)exactness,
        .importance = column->is_minor ? IMPORTANCE_MINOR : (enum importance)importance,
    };
    *meaning =
        (struct cell_meaning){sink_intern_metric(table->sink, metric), unit.scale, (enum statistic)statistic,
                              *metric.name, .has_dimension = !text_equal(dimension_name(unit.base), "value")};
    return true;
}

/* The meaning of the current row's cell, which is cached. NULL on failure. Valid until the next call. */
static const struct cell_meaning *find_meaning(struct row_reader *reader, const struct csv_column *column,
                                               const struct value *value)
{
    struct arena *arena = reader->table->arena;
    const uint32_t key[] = {(uint32_t)(column - reader->table->columns.items),
                            reader->by_metric.of_row[reader->row],
                            *value->unit ? 1 + intern(arena, &reader->cell_units, value->unit) : 0};
    struct recent_meaning *recent = &reader->recent[key[0]];
    if (!recent->number || memcmp(recent->key, key, sizeof key) != 0) {
        memcpy(recent->key, key, sizeof key);
        recent->number = 1 + intern_bytes(arena, &reader->meaning_keys, key, sizeof key);
    }
    if (recent->number <= reader->meanings.count)
        return &reader->meanings.items[recent->number - 1];
    struct cell_meaning *meaning = PUSH(arena, &reader->meanings);
    if (!read_meaning(reader, column, value, meaning))
        return NULL;
    const uintptr_t slot_key[] = {(uintptr_t)meaning->metric->name, column->order};
    meaning->slot = intern_bytes(arena, &reader->slot_keys, slot_key, sizeof slot_key);
    if (meaning->slot == reader->slots.count)
        PUSH(arena, &reader->slots);
    return meaning;
}

/* The measurement of the current run and test for this meaning, which is added if there is none yet. */
static struct measurement *find_measurement(const struct row_reader *reader, struct run *run, uint32_t test,
                                            const struct cell_meaning *meaning)
{
    struct slot *slot = &reader->slots.items[meaning->slot];
    if (!slot->measurement || slot->run_test != reader->run_test)
        *slot = (struct slot){sink_add_measurement(reader->table->sink, run, test, meaning->metric),
                              reader->run_test};
    return slot->measurement;
}

static struct value read_cell(const struct row_reader *reader, const struct csv_column *column)
{
    return value_read(reader->table->arena, &reader->table->dialect,
                      csv_text(reader->table, reader->row, column));
}

/* Sets `deviation` in base units, from the column's deviation column or the value's own cell; else to NAN. */
static bool read_deviation(const struct row_reader *reader, const struct csv_column *column,
                           const struct value *value, struct scale scale, double *deviation)
{
    *deviation = scaled(value->deviation, scale);
    const struct value own = read_cell(reader, column->deviation);
    if (!column->deviation || own.kind == VALUE_MISSING)
        return true;
    if (own.kind != VALUE_NUMBER)
        return fail_value(reader, column->deviation, own.kind);
    const struct title *title = &column->deviation->title;
    const char *unit = *own.unit ? own.unit : title->unit;
    if (text_equal(unit, "%") || (!*unit && title->is_percentage))
        *deviation = fabs(scaled(value->number, scale) * own.number / 100);
    else
        *deviation = fabs(scaled(own.number, *unit ? unit_parse(reader->table->arena, unit).scale : scale));
    return true;
}

/* The statistic that the current value is: a mean, a median, or STATISTIC_NONE for a single sample. */
static enum statistic summary_statistic(const struct row_reader *reader, const struct csv_column *column,
                                        const struct cell_meaning *meaning, bool has_deviation,
                                        bool has_count)
{
    const enum aggregate_word word = column->title.aggregate;
    if (reader->table->labels[LABEL_STATISTIC])
        return meaning->statistic;
    if (!has_deviation && !(has_count && (word == WORD_MEAN || word == WORD_MEDIAN)))
        return STATISTIC_NONE;
    return word == WORD_MEDIAN ? STATISTIC_MEDIAN : STATISTIC_MEAN;
}

/* Makes the measurement a summary if its only value has a stated statistic, a deviation, or a mean's count.
 * Several such values are each one sample; but that fails if the statistic column calls one a summary. */
static bool read_summary(const struct row_reader *reader, const struct csv_column *column,
                         const struct value *value, const struct cell_meaning *meaning,
                         struct measurement *measurement)
{
    const struct csv_table *table = reader->table;
    if (measurement->samples.count > 1) {
        if (meaning->statistic || (measurement->statistic && table->labels[LABEL_STATISTIC]))
            return FAIL(
                reader->diag, csv_locate(table, reader->row, table->labels[LABEL_TEST]),
                "a summary must be the only row of its test and metric in a run; a \"run\" column tells "
                "repeats apart");
        measurement->statistic = STATISTIC_NONE;
        return true;
    }
    const struct csv_column *counts = column->count ? column->count : table->sample_counts;
    if (!counts && !column->deviation && !meaning->statistic && isnan(value->deviation))
        return true;
    const struct value n = read_cell(reader, counts);
    double deviation;
    if (!read_deviation(reader, column, value, meaning->scale, &deviation))
        return false;
    measurement->statistic =
        summary_statistic(reader, column, meaning, isfinite(deviation), n.kind == VALUE_NUMBER);
    if (!measurement->statistic)
        return true;
    if (n.kind != VALUE_MISSING &&
        !(n.kind == VALUE_NUMBER && n.number >= 0 && n.number <= UINT32_MAX && n.number == floor(n.number)))
        return fail_expected(reader, counts, "a count");
    measurement->summary_size = n.kind == VALUE_NUMBER ? (uint32_t)n.number : 0;
    measurement->stddev = isfinite(deviation) ? deviation : NAN;
    return true;
}

/* Fails if some of a test's values have a unit and others none. Where the unit names the metric, a forgotten
 * unit would quietly start another metric. */
static bool check_unit_is_consistent(const struct row_reader *reader, const struct csv_column *column,
                                     const struct cell_meaning *meaning)
{
    struct cell_meaning *first = &reader->first_unnamed[reader->tests.groups.of_row[reader->row]];
    if (!first->metric)
        *first = *meaning;
    return first->has_dimension == meaning->has_dimension ||
           FAIL(reader->diag, csv_locate(reader->table, reader->row, column),
                "this value has the unit \"%.40s\", but an earlier one of the same test has \"%.40s\"; "
                "a \"metric\" column keeps two metrics apart",
                meaning->metric->unit, first->metric->unit);
}

/* Counts the current cell as an unusable value, unless it is an intended gap in the table. */
static void count_missing(const struct row_reader *reader, const struct csv_column *column)
{
    const struct csv_table *table = reader->table;
    const bool is_gap = !*csv_text(table, reader->row, column) &&
                        (column != table->labels[LABEL_VALUE] || *label_cell(reader, LABEL_HASH));
    if (!is_gap && sink_count_unusable(table->sink))
        table->sink->first_unusable = csv_locate(table, reader->row, column);
}

/* Adds this row's cell to its measurement as a sample, a summary or a status; or calls count_missing(). */
static bool read_sample(struct row_reader *reader, struct run *run, uint32_t test,
                        const struct csv_column *column, enum status status)
{
    struct sink *sink = reader->table->sink;
    const struct value value = read_cell(reader, column);
    if (value.kind == VALUE_TEXT || value.kind == VALUE_AMBIGUOUS)
        return fail_value(reader, column, value.kind);
    const struct cell_meaning *meaning = find_meaning(reader, column, &value);
    if (!meaning)
        return false;
    const bool is_usable = value.kind == VALUE_NUMBER && isfinite(scaled(value.number, meaning->scale));
    status = value.kind == VALUE_STATUS ? value.status : status;
    if (!is_usable && status == STATUS_PASS) {
        count_missing(reader, column);
        return true;
    }
    if (is_usable && !meaning->is_named && !check_unit_is_consistent(reader, column, meaning))
        return false;
    struct measurement *measurement = find_measurement(reader, run, test, meaning);
    const bool is_new = !measurement->samples.count && measurement->status == STATUS_PASS;
    measurement->status = is_new ? status : status_combine(measurement->status, status);
    if (!is_usable)
        return true;
    if (!measurement->samples.count)
        measurement->metric = meaning->metric;
    if (!text_equal(measurement->metric->unit, meaning->metric->unit))
        return FAIL(
            reader->diag, csv_locate(reader->table, reader->row, column),
            "this value has the unit \"%.40s\", but an earlier one of the same test and metric has \"%.40s\"",
            meaning->metric->unit, measurement->metric->unit);
    sink_add_sample(sink, measurement, scaled(value.number, meaning->scale));
    return read_summary(reader, column, &value, meaning, measurement);
}

static bool read_row_hash_and_values(struct row_reader *reader)
{
    const struct csv_table *table = reader->table;
    struct run *const *runs =
        &reader->runs.runs[reader->runs.groups.of_row[reader->row] * reader->runs.per_group];
    const uint32_t test = reader->tests.numbers[reader->tests.groups.of_row[reader->row]];
    const char *hash = label_cell(reader, LABEL_HASH);
    const int32_t status = row_status(table, reader->row);
    if (status < 0)
        return fail_expected(reader, table->labels[LABEL_STATUS], "pass, fail, xfail or skip");
    if (test != NO_TEST && *hash)
        sink_record_hash(table->sink, *runs, table->sink->batch.tests.keys.items[test].text, hash);
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_VALUES)
            continue;
        /* A row with neither a name nor values is a run without tests. */
        if (test == NO_TEST && *csv_text(table, reader->row, column))
            return fail_expected(reader, table->labels[LABEL_TEST], "the name of a test");
        if (test != NO_TEST && !read_sample(reader, runs[column->order], test, column, (enum status)status))
            return false;
    }
    return true;
}

bool rows_read(struct csv_table *table, struct diag *diag)
{
    static const enum label details[] = {LABEL_UNIT, LABEL_BETTER, LABEL_EXACT, LABEL_IMPORTANCE,
                                         LABEL_STATISTIC};
    struct row_reader reader = {.table = table, .diag = diag};
    if (!runs_create(table, &reader.runs, diag))
        return false;
    commit_columns_read(table, &reader.runs);
    reader.tests = tests_create(table, &reader.runs);
    reader.first_unnamed = NEW(table->arena, struct cell_meaning, reader.tests.groups.count);
    reader.by_metric = csv_distinct(table->arena, table, table->labels[LABEL_METRIC]).groups;
    for (size_t i = 0; i < COUNT_OF(details); i++)
        reader.by_metric = csv_group_by(table->arena, table, reader.by_metric, table->labels[details[i]]);
    reader.recent = NEW(table->arena, struct recent_meaning, table->columns.count);

    /* The rows of one run and test are read together, which spares looking up their measurements. */
    const struct row_groups run_tests =
        groups_intersect(table->arena, reader.runs.groups, reader.tests.groups);
    const uint32_t *rows = groups_members(table->arena, run_tests).rows;
    for (uint32_t i = 0; i < table->row_count; i++) {
        reader.row = rows[i];
        reader.run_test = run_tests.of_row[reader.row];
        if (!read_row_hash_and_values(&reader))
            return false;
    }
    return true;
}
