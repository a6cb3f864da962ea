#include "src/import/csv/rows.h"

#include <math.h>
#include <string.h>

#include "src/import/csv/labels.h"
#include "src/import/csv/metrics.h"
#include "src/import/csv/test_names.h"

/* What the cells of one column mean in rows that agree in metric, unit and the like. */
struct cell_meaning {
    const struct metric *metric;
    struct scale scale;
    enum statistic statistic; /* as the statistic column states it */
    bool is_named;            /* else the unit names the metric */
    bool has_dimension;
    uint32_t slot; /* one for each metric, and for each order that has a column */
};

/* The measurement that one test of one run has of a metric. */
struct slot {
    struct measurement *measurement;
    uint32_t result; /* the group of rows that it belongs to */
};

/* Most cells mean what the one above did. */
struct recent_meaning {
    uint32_t key[3];
    uint32_t number; /* plus 1 */
};

struct row_reader {
    const struct csv_table *table;
    struct diag *diag;
    struct row_runs runs;
    struct row_tests tests;
    struct row_groups kinds; /* the rows that agree in metric, unit and the like */
    struct interner cell_units, meaning_keys, slot_keys;
    VEC(struct cell_meaning) meanings;
    VEC(struct slot) slots;
    struct recent_meaning *recent;      /* for each column */
    struct cell_meaning *first_unnamed; /* for each test, that of its first value of no named metric */
    uint32_t row, result;
};

static const char *label_text(const struct row_reader *reader, enum label label)
{
    return csv_name(reader->table, reader->row, reader->table->labels[label]);
}

static bool expected(const struct row_reader *reader, const struct csv_column *column, const char *what)
{
    return csv_expected(reader->table, reader->row, column, what, reader->diag);
}

/* Sets `choice` to the index of the entry of `words` that the label's cell is one of. */
static bool read_word(const struct row_reader *reader, enum label label, const char *const words[3],
                      const char *what, int32_t *choice)
{
    *choice = find_word(label_text(reader, label), words, 3);
    return *choice >= 0 || expected(reader, reader->table->labels[label], what);
}

static bool fail_value(const struct row_reader *reader, const struct csv_column *column, enum value_kind kind)
{
    const struct csv_table *table = reader->table;
    const char *text = csv_text(table, reader->row, column);
    if (kind == VALUE_AMBIGUOUS)
        return FAIL(reader->diag, csv_locate(table, reader->row, column),
                    "\"%.60s\" could be a fraction or thousands; say --decimal point or --decimal comma",
                    text);
    if (!looks_numeric(table->arena, text))
        return expected(reader, column, "a number");
    return expected(reader, column,
                    table->dialect.decimal_mark == ',' ? "a decimal comma, like the other numbers,"
                                                       : "a decimal point, like the other numbers,");
}

static bool read_meaning(const struct row_reader *reader, const struct csv_column *column,
                         const struct value *value, struct cell_meaning *meaning)
{
    static const char *const directions[] = {"|unknown", "lower|smaller|less", "higher|bigger|more"};
    static const char *const importances[] = {"", "headline", "minor"};
    static const char *const exactnesses[] = {"", "false|no|0", "true|yes|1"};
    static const char *const statistics[] = {"", "mean|average|avg", "median"};
    const struct csv_table *table = reader->table;
    const struct unit unit = unit_parse(table->arena, metric_unit_text(table, reader->row, column, value));
    int32_t better, exactness, importance, statistic;
    if (!read_word(reader, LABEL_IMPORTANCE, importances, "headline or minor", &importance) ||
        !read_word(reader, LABEL_BETTER, directions, "lower or higher", &better) ||
        !read_word(reader, LABEL_EXACT, exactnesses, "true or false", &exactness) ||
        !read_word(reader, LABEL_STATISTIC, statistics, "mean or median", &statistic))
        return false;
    const struct metric metric = {
        .name = table->labels[LABEL_METRIC] && !column->is_minor ? label_text(reader, LABEL_METRIC)
                                                                 : column->metric,
        .unit = unit.base,
        .better = better ? (enum direction)better : column->better,
        .exactness = (enum exactness)exactness,
        .importance = column->is_minor ? IMPORTANCE_MINOR : (enum importance)importance,
    };
    *meaning =
        (struct cell_meaning){sink_metric(table->sink, metric), unit.scale, (enum statistic)statistic,
                              *metric.name, .has_dimension = !text_equal(dimension_name(unit.base), "value")};
    return true;
}

/* NULL on failure. The result holds until the next call. */
static const struct cell_meaning *meaning_of(struct row_reader *reader, const struct csv_column *column,
                                             const struct value *value)
{
    struct arena *arena = reader->table->arena;
    const uint32_t key[] = {(uint32_t)(column - reader->table->columns.items),
                            reader->kinds.of_row[reader->row],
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

static struct measurement *measurement_of(const struct row_reader *reader, struct run *run, uint32_t test,
                                          const struct cell_meaning *meaning)
{
    struct slot *slot = &reader->slots.items[meaning->slot];
    if (!slot->measurement || slot->result != reader->result)
        *slot = (struct slot){sink_add_measurement(reader->table->sink, run, test, meaning->metric),
                              reader->result};
    return slot->measurement;
}

static struct value value_in(const struct row_reader *reader, const struct csv_column *column)
{
    return value_read(reader->table->arena, &reader->table->dialect,
                      csv_text(reader->table, reader->row, column));
}

/* In base units, from the value's own cell or from the column beside it; NAN if neither has one. */
static bool read_deviation(const struct row_reader *reader, const struct csv_column *column,
                           const struct value *value, struct scale scale, double *deviation)
{
    *deviation = scaled(value->deviation, scale);
    const struct value own = value_in(reader, column->deviation);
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

static enum statistic statistic_of(const struct row_reader *reader, const struct csv_column *column,
                                   const struct cell_meaning *meaning, bool has_deviation, bool has_count)
{
    const enum aggregate_word word = column->title.aggregate;
    if (reader->table->labels[LABEL_STATISTIC])
        return meaning->statistic;
    if (!has_deviation && !(has_count && (word == WORD_MEAN || word == WORD_MEDIAN)))
        return STATISTIC_NONE;
    return word == WORD_MEDIAN ? STATISTIC_MEDIAN : STATISTIC_MEAN;
}

/* A value with a statistic or a deviation stands for all the samples of its measurement. Where several such
 * values repeat each other, each is one sample. */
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
    const struct value n = value_in(reader, counts);
    double deviation;
    if (!read_deviation(reader, column, value, meaning->scale, &deviation))
        return false;
    measurement->statistic =
        statistic_of(reader, column, meaning, isfinite(deviation), n.kind == VALUE_NUMBER);
    if (!measurement->statistic)
        return true;
    if (n.kind != VALUE_MISSING &&
        !(n.kind == VALUE_NUMBER && n.number >= 0 && n.number <= UINT32_MAX && n.number == floor(n.number)))
        return expected(reader, counts, "a count");
    measurement->summarized = n.kind == VALUE_NUMBER ? (uint32_t)n.number : 0;
    measurement->stddev = isfinite(deviation) ? deviation : NAN;
    return true;
}

/* Where the unit names the metric, a forgotten unit would quietly start another metric. */
static bool check_unnamed(const struct row_reader *reader, const struct csv_column *column,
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

static void count_missing(const struct row_reader *reader, const struct csv_column *column)
{
    const struct csv_table *table = reader->table;
    const bool is_gap = !*csv_text(table, reader->row, column) &&
                        (column != table->labels[LABEL_VALUE] || *label_text(reader, LABEL_HASH));
    if (!is_gap && sink_unusable(table->sink))
        table->sink->first_unusable = csv_locate(table, reader->row, column);
}

static bool read_value(struct row_reader *reader, struct run *run, uint32_t test,
                       const struct csv_column *column, enum status status)
{
    struct sink *sink = reader->table->sink;
    const struct value value = value_in(reader, column);
    if (value.kind == VALUE_TEXT || value.kind == VALUE_AMBIGUOUS)
        return fail_value(reader, column, value.kind);
    const struct cell_meaning *meaning = meaning_of(reader, column, &value);
    if (!meaning)
        return false;
    const bool is_usable = value.kind == VALUE_NUMBER && isfinite(scaled(value.number, meaning->scale));
    status = value.kind == VALUE_STATUS ? value.status : status;
    if (!is_usable && status == STATUS_PASS) {
        count_missing(reader, column);
        return true;
    }
    if (is_usable && !meaning->is_named && !check_unnamed(reader, column, meaning))
        return false;
    struct measurement *measurement = measurement_of(reader, run, test, meaning);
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
    sink_sample(sink, measurement, scaled(value.number, meaning->scale));
    return read_summary(reader, column, &value, meaning, measurement);
}

static bool read_row(struct row_reader *reader)
{
    const struct csv_table *table = reader->table;
    struct run *const *runs =
        &reader->runs.runs[reader->runs.groups.of_row[reader->row] * reader->runs.per_group];
    const uint32_t test = reader->tests.numbers[reader->tests.groups.of_row[reader->row]];
    const char *hash = label_text(reader, LABEL_HASH);
    const int32_t status = label_status(table, reader->row);
    if (status < 0)
        return expected(reader, table->labels[LABEL_STATUS], "pass, fail, xfail or skip");
    if (test != NO_TEST && *hash)
        sink_hash(table->sink, *runs, table->sink->batch.tests.keys.items[test].text, hash);
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_VALUES)
            continue;
        if (test == NO_TEST &&
            *csv_text(table, reader->row, column)) /* with neither, it is a run without tests */
            return expected(reader, table->labels[LABEL_TEST], "the name of a test");
        if (test != NO_TEST && !read_value(reader, runs[column->order], test, column, (enum status)status))
            return false;
    }
    return true;
}

bool rows_read(struct csv_table *table, struct diag *diag)
{
    static const enum label kinds[] = {LABEL_METRIC, LABEL_UNIT,       LABEL_BETTER,
                                       LABEL_EXACT,  LABEL_IMPORTANCE, LABEL_STATISTIC};
    struct row_reader reader = {table, diag, .kinds = groups_whole(table->arena, table->row_count)};
    if (!runs_create(table, &reader.runs, diag))
        return false;
    reader.tests = test_names_make(table, &reader.runs);
    reader.first_unnamed = NEW(table->arena, struct cell_meaning, reader.tests.groups.count);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        reader.kinds = csv_group_by(table->arena, table, reader.kinds, table->labels[kinds[i]]);
    reader.recent = NEW(table->arena, struct recent_meaning, table->columns.count);

    /* The rows of one run and test are read together, which spares looking up their measurements. */
    const struct row_groups results = groups_intersect(table->arena, reader.runs.groups, reader.tests.groups);
    const uint32_t *rows = groups_members(table->arena, results).rows;
    for (uint32_t i = 0; i < table->row_count; i++) {
        reader.row = rows[i];
        reader.result = results.of_row[reader.row];
        if (!read_row(&reader))
            return false;
    }
    return true;
}
