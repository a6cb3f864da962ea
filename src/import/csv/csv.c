/* CSV and TSV. A long table has a row for each sample; a wide one has a column for each metric. */
#include <math.h>
#include <string.h>

#include "src/import/csv/formula.h"
#include "src/import/csv/header.h"
#include "src/import/format.h"

struct reader {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct header header;
    struct splitter record;
    struct interner run_keys;      /* numbered like the batch's runs */
    double *sums;                  /* of each column so far, as written, to recognise a row of totals */
    struct run *run;               /* of the current record */
    struct interner unnamed_tests; /* those with values of no named metric */
    struct texts first_units;      /* numbered like them */
};

static struct field labelled(const struct reader *reader, enum label label)
{
    return splitter_field(&reader->record, reader->header.labels[label]);
}

static const char *label_text(const struct reader *reader, enum label label)
{
    const char *text = labelled(reader, label).text;
    return text + formula_guard_length(text);
}

static bool expected(const struct reader *reader, int32_t column, const char *what)
{
    const struct field field = splitter_field(&reader->record, column);
    return FAIL(reader->diag, source_locate(reader->source, field.at),
                "expected %s in column \"%.60s\", found \"%.60s\"", what,
                reader->header.columns.items[column].title, field.text);
}

/* Sets `choice` to the index of the entry of `words` that the field is one of. */
static bool read_word(const struct reader *reader, enum label label, const char *const words[3],
                      const char *what, int32_t *choice)
{
    *choice = find_word(labelled(reader, label).text, words, 3);
    return *choice >= 0 || expected(reader, reader->header.labels[label], what);
}

static bool check_width(const struct reader *reader)
{
    const struct splitter *record = &reader->record;
    const size_t columns = reader->header.columns.count, fields = record->fields.count;
    for (size_t i = columns; i < fields; i++)
        if (*record->fields.items[i].text)
            return FAIL(reader->diag, source_locate(reader->source, record->fields.items[i].at),
                        "the row has more fields than the header's %zu; a field that holds the separator "
                        "needs quotes",
                        columns);
    /* Some spreadsheets leave out a row's empty tail, but never the line end. */
    const bool is_cut = !*record->next && !strchr("\r\n", record->next[-1]);
    const bool lacks_value = fields == 1 || (int32_t)fields <= reader->header.labels[LABEL_VALUE];
    if (fields < columns && (is_cut || lacks_value))
        return FAIL(reader->diag, source_locate(reader->source, record->fields.items[fields - 1].at),
                    "the row ends after %zu of the header's %zu fields%s", fields, columns,
                    is_cut ? "; was the file cut off?" : "");
    return true;
}

/* A last row that calls itself a total is one, if all of it adds up or it lacks what the other rows
 * have. `export`, known by its "exact" column, writes none. */
static bool is_totals_row(struct reader *reader)
{
    const struct splitter *record = &reader->record;
    if (record->next[strspn(record->next, BLANKS ",;|\"`")] || reader->header.labels[LABEL_EXACT] >= 0)
        return false;
    bool named = false;
    size_t numbers = 0, sums = 0;
    for (size_t i = 0; i < LESSER(record->fields.count, reader->header.columns.count); i++) {
        const struct value value =
            value_read(reader->sink->arena, &reader->header.dialect, record->fields.items[i].text);
        named = named || is_one_of(record->fields.items[i].text, "total|totals|total:|sum|grand total");
        if (!reader->header.columns.items[i].has_values || value.kind != VALUE_NUMBER || value.number == 0)
            continue;
        numbers++;
        sums += fabs(value.number - reader->sums[i]) <= 0.005 * fabs(value.number);
    }
    const bool adds_up = numbers && sums == numbers && reader->sink->batch.tests.keys.count > 1;
    const bool lacks_labels =
        !*labelled(reader, LABEL_TEST).text ||
        (reader->header.labels[LABEL_ORDER] >= 0 && !*labelled(reader, LABEL_ORDER).text);
    return named && reader->run && (adds_up || lacks_labels);
}

/* The row's time: from its own column, or else from an order that is a date. */
static bool read_time(const struct reader *reader, int64_t *time)
{
    const struct dialect *dialect = &reader->header.dialect;
    const struct field order = labelled(reader, LABEL_ORDER),
                       clock = splitter_field(&reader->record, reader->header.clock);
    struct field stated = labelled(reader, LABEL_TIME);
    if (*stated.text && *clock.text)
        stated.text = arena_printf(reader->sink->arena, "%s %s", stated.text, clock.text);
    *time = NO_TIME;
    if (*stated.text)
        return time_read(reader->source, dialect, stated, time, reader->diag);
    const bool may_be_date = reader->header.labels[LABEL_TIME] < 0 && date_has_year_last(order.text);
    return !may_be_date ||
           source_date(reader->source, order.at, order.text, dialect->date_order, time, reader->diag);
}

/* Rows share a run when they agree in machine, order and run. Without orders, dates stand in. */
static bool find_run(struct reader *reader)
{
    struct arena *arena = reader->sink->arena;
    const int32_t *labels = reader->header.labels;
    const char *machine = label_text(reader, LABEL_MACHINE), *order = label_text(reader, LABEL_ORDER);
    int64_t time;
    if (!read_time(reader, &time))
        return false;
    struct short_text day;
    if (labels[LABEL_ORDER] < 0 && time != NO_TIME && !reader->source->options->order) {
        day = date_iso(time);
        day.text[strcspn(day.text, "T")] = '\0';
        order = day.text;
    }
    const enum label needed = labels[LABEL_ORDER] >= 0 ? LABEL_ORDER : LABEL_TIME;
    if (reader->run && !*order != !*reader->run->order)
        return FAIL(reader->diag, source_locate(reader->source, labelled(reader, needed).at),
                    "the column \"%.60s\" is empty in some rows only; fill it in every row",
                    reader->header.columns.items[labels[needed]].title);
    const uint64_t parts[] = {intern(arena, &reader->sink->words, machine),
                              intern(arena, &reader->sink->words, order),
                              intern(arena, &reader->sink->words, labelled(reader, LABEL_RUN).text)};
    const uint32_t number = intern_bytes(arena, &reader->run_keys, parts, sizeof parts);
    reader->run = number == reader->sink->batch.runs.count ? sink_run(reader->sink, machine, order)
                                                           : reader->sink->batch.runs.items[number];
    if (time != NO_TIME && (reader->run->time == NO_TIME || time < reader->run->time))
        reader->run->time = time;
    return true;
}

static bool fail_value(const struct reader *reader, int32_t column, enum value_kind kind)
{
    const struct field field = splitter_field(&reader->record, column);
    if (kind == VALUE_AMBIGUOUS)
        return FAIL(reader->diag, source_locate(reader->source, field.at),
                    "\"%.60s\" could be a fraction or thousands; say --decimal point or --decimal comma",
                    field.text);
    if (looks_numeric(reader->sink->arena, field.text))
        return expected(reader, column,
                        reader->header.dialect.decimal_mark == ','
                            ? "a decimal comma, like the other numbers,"
                            : "a decimal point, like the other numbers,");
    return expected(reader, column, "a number");
}

/* What the row says of the value in `column`: its quantity, and the scale to base units. */
static bool read_quantity(const struct reader *reader, int32_t column, const char *own_unit,
                          struct quantity *quantity, struct scale *scale)
{
    static const char *const directions[] = {"|unknown", "lower|smaller|less", "higher|bigger|more"};
    static const char *const standings[] = {"", "headline", "minor"};
    static const char *const exactnesses[] = {"", "false|no|0", "true|yes|1"};
    const struct csv_column *heading = &reader->header.columns.items[column];
    const char *row_unit = heading->takes_row_unit ? label_text(reader, LABEL_UNIT) : "";
    const struct unit unit = unit_parse(reader->sink->arena, *own_unit   ? own_unit
                                                             : *row_unit ? row_unit
                                                                         : heading->unit);
    int32_t better, exactness, standing;
    if (!read_word(reader, LABEL_STANDING, standings, "headline or minor", &standing) ||
        !read_word(reader, LABEL_BETTER, directions, "lower or higher", &better) ||
        !read_word(reader, LABEL_EXACT, exactnesses, "true or false", &exactness))
        return false;
    *quantity = (struct quantity){
        .metric =
            column == reader->header.labels[LABEL_VALUE] ? label_text(reader, LABEL_METRIC) : heading->name,
        .unit = unit.base,
        .better = (enum direction)better,
        .exactness = (enum exactness)exactness,
        .standing = (enum standing)standing,
    };
    *scale = unit.scale;
    return true;
}

/* A row with a statistic stands for all the samples of its measurement. */
static bool read_summary(struct reader *reader, struct measurement *measurement, struct scale scale)
{
    static const char *const statistics[] = {"", "mean|average|avg", "median"};
    const int32_t *labels = reader->header.labels;
    int32_t statistic;
    if (!read_word(reader, LABEL_STATISTIC, statistics, "mean or median", &statistic))
        return false;
    const struct value n =
        value_read(reader->sink->arena, &reader->header.dialect, labelled(reader, LABEL_N).text);
    const struct value stddev =
        value_read(reader->sink->arena, &reader->header.dialect, labelled(reader, LABEL_STDDEV).text);
    if (!statistic && labels[LABEL_STATISTIC] < 0 && stddev.kind != VALUE_MISSING &&
        measurement->samples.count == 1)
        statistic = STATISTIC_MEAN;
    if (measurement->samples.count > 1 && (statistic || measurement->statistic))
        return FAIL(reader->diag, source_locate(reader->source, labelled(reader, LABEL_TEST).at),
                    "a summary must be the only row of its test and metric in a run; a \"run\" column tells "
                    "repeats apart");
    if (!statistic)
        return true;
    if (n.kind != VALUE_MISSING &&
        !(n.kind == VALUE_NUMBER && n.number >= 0 && n.number <= UINT32_MAX && n.number == floor(n.number)))
        return expected(reader, labels[LABEL_N], "a count");
    if (stddev.kind != VALUE_MISSING && stddev.kind != VALUE_NUMBER)
        return fail_value(reader, labels[LABEL_STDDEV], stddev.kind);
    measurement->statistic = (enum statistic)statistic;
    measurement->summarized = n.kind == VALUE_NUMBER ? (uint32_t)n.number : 0;
    if (stddev.kind == VALUE_NUMBER && text_equal(stddev.unit, "%"))
        measurement->stddev = fabs(measurement->samples.items[0] * stddev.number / 100);
    else if (stddev.kind == VALUE_NUMBER)
        measurement->stddev = fabs(
            scaled(stddev.number, *stddev.unit ? unit_parse(reader->sink->arena, stddev.unit).scale : scale));
    return true;
}

/* Where the unit names the metric, a forgotten one would quietly start another metric. */
static bool check_unnamed(struct reader *reader, const char *test, const char *unit, struct field field)
{
    struct arena *arena = reader->sink->arena;
    const uint32_t number = intern(arena, &reader->unnamed_tests, test);
    if (number >= reader->first_units.count)
        *PUSH(arena, &reader->first_units) = unit;
    const char *first = reader->first_units.items[number];
    return text_equal(dimension_name(first), "value") == text_equal(dimension_name(unit), "value") ||
           FAIL(reader->diag, source_locate(reader->source, field.at),
                "this value has the unit \"%.40s\", but an earlier one of the same test has \"%.40s\"; "
                "a \"metric\" column keeps two metrics apart",
                unit, first);
}

static bool read_value(struct reader *reader, const char *test, int32_t column, enum status status)
{
    struct sink *sink = reader->sink;
    const struct field field = splitter_field(&reader->record, column);
    const struct value value = value_read(sink->arena, &reader->header.dialect, field.text);
    struct quantity quantity;
    struct scale scale;
    if (value.kind == VALUE_TEXT || value.kind == VALUE_AMBIGUOUS)
        return fail_value(reader, column, value.kind);
    if (!read_quantity(reader, column, value.unit, &quantity, &scale))
        return false;
    const bool usable = value.kind == VALUE_NUMBER && isfinite(scaled(value.number, scale));
    status = value.kind == VALUE_STATUS ? value.status : status;
    if (!usable && status == STATUS_PASS) {
        const bool is_gap =
            !*field.text && (reader->header.labels[LABEL_VALUE] < 0 || *labelled(reader, LABEL_HASH).text);
        if (!is_gap && sink_unusable(sink))
            sink->first_unusable = source_locate(reader->source, field.at);
        return true;
    }

    if (usable && !*quantity.metric && !check_unnamed(reader, test, quantity.unit, field))
        return false;
    const struct quantity *stated = sink_quantity(sink, quantity);
    struct measurement *measurement = sink_measurement(sink, reader->run, test, stated);
    const bool is_new = !measurement->samples.count && measurement->status == STATUS_PASS;
    measurement->status = is_new ? status : status_combine(measurement->status, status);
    if (!usable)
        return true;
    if (!measurement->samples.count)
        measurement->quantity = stated;
    if (!text_equal(measurement->quantity->unit, stated->unit))
        return FAIL(
            reader->diag, source_locate(reader->source, field.at),
            "this value has the unit \"%.40s\", but an earlier one of the same test and metric has \"%.40s\"",
            stated->unit, measurement->quantity->unit);
    reader->sums[column] += value.number;
    sink_sample(sink, measurement, scaled(value.number, scale));
    return read_summary(reader, measurement, scale);
}

static bool read_row(struct reader *reader)
{
    const struct header *header = &reader->header;
    const char *test = label_text(reader, LABEL_TEST), *hash = label_text(reader, LABEL_HASH);
    const int32_t status = status_named(labelled(reader, LABEL_STATUS).text);
    if (!check_width(reader) || !find_run(reader))
        return false;
    if (status < 0)
        return expected(reader, header->labels[LABEL_STATUS], "pass, fail, xfail or skip");
    if (*test && *hash)
        sink_hash(reader->sink, reader->run, test, hash);
    for (int32_t column = 0; column < (int32_t)header->columns.count; column++) {
        if (!header->columns.items[column].has_values)
            continue;
        if (!*test &&
            *splitter_field(&reader->record, column).text) /* with neither, it is a run without tests */
            return expected(reader, header->labels[LABEL_TEST], "the name of a test");
        if (*test && !read_value(reader, test, column, (enum status)status))
            return false;
    }
    return true;
}

static bool read_table(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.source = source, .sink = sink, .diag = diag};
    if (!header_read(source, sink, &reader.header, diag))
        return false;
    reader.sums = NEW(sink->arena, double, reader.header.columns.count);
    reader.record = splitter_start(source, sink->arena, reader.header.dialect.separator);
    reader.record.next = reader.header.rows;
    enum split split;
    while ((split = splitter_next(&reader.record, diag)) == SPLIT_RECORD) {
        if (is_totals_row(&reader))
            SINK_NOTICE(sink, source_locate(source, reader.record.fields.items[0].at),
                        "skipped a row of totals");
        else if (!header_repeats(&reader.header, &reader.record) && !read_row(&reader))
            return false;
    }
    if (split == SPLIT_END && (!reader.run || (sink->unusable && !sink->measurements.count)))
        return FAIL(diag, source_locate(source, reader.header.rows),
                    "the table has no values below its header");
    return split == SPLIT_END;
}

const struct format csv_format = {
    .name = "csv",
    .summary = "CSV or TSV: a row for each sample, or a column for each metric",
    .kind = FORMAT_GENERIC,
    .recognise = header_exists,
    .read = read_table,
};
