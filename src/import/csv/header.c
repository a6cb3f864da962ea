#include "src/import/csv/header.h"

#include <string.h>

#include "src/import/csv/formula.h"
#include "src/import/csv/title.h"

enum { TITLE_LINES = 40, TITLE_LIMIT = 200 }; /* how far down a header may stand; bytes in a column's title */

/* Where a table has several names of one label, the earliest here wins. */
static const char *const label_names[LABEL_COUNT] = {
    [LABEL_TEST] = "test|name|benchmark|test name|test_name|benchmark name|benchmark_name",
    [LABEL_VALUE] = "value",
    [LABEL_MACHINE] = "machine|host|hostname",
    [LABEL_ORDER] = "order|revision|rev|commit|version|build",
    [LABEL_RUN] = "run",
    [LABEL_TIME] = "date|time|timestamp|datetime|start_time",
    [LABEL_METRIC] = "metric",
    [LABEL_UNIT] = "unit|units|time_unit",
    [LABEL_BETTER] = "better",
    [LABEL_EXACT] = "exact",
    [LABEL_STANDING] = "standing",
    [LABEL_STATUS] = "status",
    [LABEL_HASH] = "hash",
    [LABEL_STATISTIC] = "statistic",
    [LABEL_N] = "n",
    [LABEL_STDDEV] = "stddev",
};

static struct csv_column split_title(struct arena *arena, struct field field)
{
    field.text += formula_guard_length(field.text);
    const struct title title = title_split(arena, field.text);
    return (struct csv_column){trim(arena_copy(arena, field.text)), title.name, title.unit, .at = field.at};
}

/* The place of a name among its label's, which it must be one of. */
static size_t name_rank(const char *name, enum label label)
{
    size_t rank = 0;
    for (const char *word = label_names[label]; !starts_with(word, name) || !strchr("|", word[strlen(name)]);
         rank++)
        word += strcspn(word, "|") + 1;
    return rank;
}

/* How much the record looks like a header; 0 if it cannot be one. */
static size_t header_score(const struct splitter *record)
{
    size_t labels = 0, titles = 0, numbers = 0;
    bool has_test = false;
    for (size_t i = 0; i < record->fields.count; i++) {
        const struct field field = record->fields.items[i];
        if (!*field.text || strlen(field.text) > TITLE_LIMIT)
            continue;
        const int32_t label = find_word(split_title(record->arena, field).name, label_names, LABEL_COUNT);
        has_test = has_test || label == LABEL_TEST;
        labels += label >= 0;
        numbers += looks_numeric(record->arena, field.text);
        titles++;
    }
    return has_test && titles > 1 ? 1000 * labels + (numbers ? 1 : titles) : 0;
}

/* Leaves the splitter at the likeliest header, with its separator; of equals, at the first. */
static bool find_header(struct splitter *splitter)
{
    static const char separators[] = "\t;,|";
    const char *line = splitter->source->text, *best_line = line;
    const char *scored[sizeof separators] = {
        0}; /* a record; the empty lines above it only lead there again */
    char best_separator = ',';
    size_t best = 0;
    for (size_t number = 0; *line && number < TITLE_LINES; number++, line = next_line(line)) {
        for (size_t i = 0; separators[i]; i++) {
            if (scored[i] && line <= scored[i])
                continue;
            struct diag ignored;
            splitter->next = line;
            splitter->separator = separators[i];
            const bool is_record = splitter_next(splitter, &ignored) == SPLIT_RECORD ||
                                   splitter->fields.count == COLUMN_LIMIT; /* so that this fault is told */
            const size_t score = is_record ? header_score(splitter) : 0;
            scored[i] = splitter->fields.items[0].at;
            if (score > best) {
                best = score;
                best_line = line;
                best_separator = separators[i];
            }
        }
    }
    splitter->next = best_line;
    splitter->separator = best_separator;
    return best > 0;
}

bool header_exists(const struct source *source)
{
    struct arena arena = {0};
    struct splitter splitter = splitter_start(source, &arena, ',');
    const bool found = find_header(&splitter);
    arena_release(&arena);
    return found;
}

bool header_repeats(const struct header *header, const struct splitter *record)
{
    for (size_t i = 0; i < header->columns.count; i++)
        if (!is_one_of(splitter_field(record, (int32_t)i).text, header->columns.items[i].title))
            return false;
    return true;
}

/* In a wide table, "time" over numbers is no date, and "build (s)" or a "run" of 1.5 no label. */
static bool is_measured(const struct header *header, const struct csv_column *column, enum label label,
                        struct arena *arena)
{
    if (label <= LABEL_VALUE || header->labels[LABEL_VALUE] >= 0)
        return false;
    if (text_equal(column->name, "time") && (column->has_numbers || !column->has_text))
        return true;
    return unit_parse(arena, column->unit).known || (label == LABEL_RUN && column->has_fractions);
}

static void assign_labels(struct header *header, struct arena *arena)
{
    for (enum label label = 0; label < LABEL_COUNT; label++) {
        int32_t *found = &header->labels[label];
        *found = -1;
        for (size_t i = 0; i < header->columns.count; i++) {
            const struct csv_column *column = &header->columns.items[i];
            if (is_one_of(column->name, label_names[label]) && !is_measured(header, column, label, arena) &&
                (*found < 0 ||
                 name_rank(column->name, label) < name_rank(header->columns.items[*found].name, label)))
                *found = (int32_t)i;
        }
    }
    if (header->labels[LABEL_VALUE] < 0)
        header->labels[LABEL_STATISTIC] = header->labels[LABEL_N] = header->labels[LABEL_STDDEV] = -1;
}

/* Beside a "date" column, a "time" of text is the time of day. */
static int32_t find_clock(const struct header *header)
{
    for (int32_t i = 0; i < (int32_t)header->columns.count; i++) {
        const struct csv_column *column = &header->columns.items[i];
        if (text_equal(column->name, "time") && i != header->labels[LABEL_TIME] && column->has_text &&
            !column->has_numbers)
            return i;
    }
    return -1;
}

/* A row right below the header that names no test and holds no number gives the units. */
static void read_unit_row(struct header *header, struct splitter *splitter)
{
    struct diag ignored;
    if (splitter_next(splitter, &ignored) != SPLIT_RECORD)
        return;
    const char *test = splitter_field(splitter, header->labels[LABEL_TEST]).text;
    bool has_unit = false;
    for (size_t i = 0; i < splitter->fields.count; i++) {
        char *text = splitter->fields.items[i].text;
        if (strpbrk(text, DIGITS))
            return;
        text = arena_copy(splitter->arena, text + strspn(text, "(["));
        text[strcspn(text, ")]")] = '\0';
        has_unit = has_unit || unit_parse(splitter->arena, text).known;
        splitter->fields.items[i].text = text;
    }
    if (!is_one_of(test, "|-|unit|units") || (!has_unit && !*test && header->labels[LABEL_RUN] >= 0))
        return;
    for (size_t i = 0; i < LESSER(splitter->fields.count, header->columns.count); i++)
        if (!is_one_of(splitter->fields.items[i].text, "|-"))
            header->columns.items[i].unit = splitter->fields.items[i].text;
    header->rows = splitter->next;
}

static bool is_label_column(const struct header *header, size_t column)
{
    for (enum label label = 0; label < LABEL_COUNT; label++)
        if (header->labels[label] == (int32_t)column)
            return true;
    return header->clock == (int32_t)column;
}

static void classify_columns(struct header *header, struct splitter *splitter)
{
    struct diag ignored; /* the reader meets the same fault, after any that come before it */
    for (splitter->next = header->rows; splitter_next(splitter, &ignored) == SPLIT_RECORD;) {
        if (header_repeats(header, splitter))
            continue;
        for (size_t i = 0; i < LESSER(splitter->fields.count, header->columns.count); i++) {
            struct csv_column *column = &header->columns.items[i];
            const char *text = splitter->fields.items[i].text;
            if (header->labels[LABEL_RUN] == (int32_t)i && strpbrk(text, ".,"))
                column->has_fractions = column->has_fractions || looks_numeric(splitter->arena, text);
            if (column->has_numbers || !*text)
                continue;
            column->has_numbers = looks_numeric(splitter->arena, text);
            const enum value_kind kind = value_read(splitter->arena, &header->dialect, text).kind;
            column->has_text = column->has_text || kind == VALUE_TEXT;
            column->has_statuses = column->has_statuses || kind == VALUE_STATUS;
        }
    }
}

static void learn_dialect(struct header *header, struct splitter *splitter)
{
    struct dialect *dialect = &header->dialect;
    const bool has_dates = header->labels[LABEL_TIME] >= 0 || header->labels[LABEL_ORDER] >= 0;
    const int32_t dated = header->labels[header->labels[LABEL_TIME] >= 0 ? LABEL_TIME : LABEL_ORDER];
    struct diag ignored;
    for (splitter->next = header->rows; (!dialect->decimal_mark || (has_dates && !dialect->date_order)) &&
                                        splitter_next(splitter, &ignored) == SPLIT_RECORD;) {
        for (size_t i = 0; i < LESSER(splitter->fields.count, header->columns.count); i++)
            if (header->columns.items[i].has_values || header->labels[LABEL_STDDEV] == (int32_t)i)
                dialect_learn_number(dialect, splitter->fields.items[i].text);
        const char *date = splitter_field(splitter, dated).text;
        if (!dialect->date_order && strspn(date, DIGITS) <= 2 && strpbrk(date, "/-"))
            dialect->date_order = date_order_shown_by(date);
    }
}

static void choose_value_columns(struct header *header, const struct source *source, struct sink *sink)
{
    const int32_t value_column = header->labels[LABEL_VALUE];
    for (size_t i = 0; i < header->columns.count; i++) {
        struct csv_column *column = &header->columns.items[i];
        const bool is_counter = is_one_of(column->name, "|#|id|index|sample|iteration|repetition|rep|trial");
        const bool is_label = is_label_column(header, i);
        column->has_values = value_column >= 0
                                 ? value_column == (int32_t)i
                                 : !is_label && !is_counter && (column->has_numbers || !column->has_text);
        if (!column->has_values && !is_label && !is_counter && (column->has_numbers || column->has_text))
            SINK_NOTICE(
                sink, source_locate(source, column->at),
                "the column \"%.60s\" is not used, so rows that differ only in it are samples of one test",
                column->title);
    }
}

/* Columns that share a name keep their whole titles; if those are equal too, they hold samples. */
static void tell_twins_apart(struct header *header, struct arena *arena)
{
    struct csv_column *columns = header->columns.items;
    struct interner names = {0};
    size_t *uses = NEW(arena, size_t, header->columns.count);
    for (size_t i = 0; i < header->columns.count; i++)
        uses[intern(arena, &names, columns[i].name)]++;
    for (size_t i = 0; i < header->columns.count; i++) {
        if (uses[intern(arena, &names, columns[i].name)] > 1) {
            columns[i].name = lowercase(arena_copy(arena, columns[i].title));
            const bool is_unit =
                unit_parse(arena, columns[i].unit).known && !is_one_of(columns[i].unit, "min");
            columns[i].unit = is_unit ? columns[i].unit : "";
        }
    }
}

/* Of several columns without a unit of their own, only some may be what the unit column is about. */
static void share_row_unit(struct header *header, const struct source *source, struct sink *sink)
{
    struct csv_column *first = header->columns.items, *end = first + header->columns.count;
    size_t metrics = 0;
    for (const struct csv_column *column = first; column < end; column++)
        metrics += column->has_values;
    for (struct csv_column *column = first; column < end; column++) {
        if (!column->has_values || header->labels[LABEL_UNIT] < 0 ||
            (*column->unit && header->labels[LABEL_VALUE] < 0))
            continue;
        column->takes_row_unit = metrics == 1 || title_takes_row_unit(column->name);
        if (!column->takes_row_unit && column->has_numbers)
            SINK_NOTICE(sink, source_locate(source, column->at),
                        "the unit column is not applied to \"%.60s\"; a unit can follow a title in brackets",
                        column->title);
    }
}

static bool check_columns(const struct header *header, const struct source *source, struct diag *diag)
{
    const struct csv_column *columns = header->columns.items;
    bool has_values = false;
    for (size_t i = 0; i < header->columns.count; i++) {
        const int32_t label = find_word(columns[i].name, label_names, LABEL_COUNT);
        if (label >= 0 && header->labels[label] >= 0 && header->labels[label] != (int32_t)i &&
            text_equal(columns[header->labels[label]].name, columns[i].name))
            return FAIL(diag, source_locate(source, columns[i].at), "two columns are called \"%.60s\"",
                        columns[i].name);
        has_values =
            has_values || (columns[i].has_values && (columns[i].has_numbers || columns[i].has_statuses ||
                                                     header->labels[LABEL_VALUE] >= 0));
    }
    if (header->labels[LABEL_VALUE] < 0 && header->labels[LABEL_METRIC] >= 0)
        return FAIL(diag, source_locate(source, columns->at),
                    "a table with a \"metric\" column needs a \"value\" column too");
    return has_values || FAIL(diag, source_locate(source, columns->at),
                              "the table has no \"value\" column, and no other column of numbers");
}

bool header_read(const struct source *source, struct sink *sink, struct header *header, struct diag *diag)
{
    struct splitter splitter = splitter_start(source, sink->arena, ',');
    if (!find_header(&splitter))
        return FAIL(diag, source_locate(source, source->text),
                    "found no header: it needs a column called test or name, and one for values");
    if (source->text + strspn(source->text, BLANKS) < splitter.next)
        SINK_NOTICE(sink, source_locate(source, source->text), "skipped the text above the header");
    if (splitter_next(&splitter, diag) != SPLIT_RECORD)
        return false;
    *header = (struct header){.dialect = {source->options->decimal_mark, source->options->date_order,
                                          splitter.separator, source->options->decimal_mark != 0},
                              .rows = splitter.next};
    for (size_t i = 0; i < splitter.fields.count; i++)
        *PUSH(sink->arena, &header->columns) = split_title(sink->arena, splitter.fields.items[i]);
    while (!*header->columns.items[header->columns.count - 1].title)
        header->columns.count--;

    assign_labels(header, sink->arena);
    read_unit_row(header, &splitter);
    classify_columns(header, &splitter);
    assign_labels(header, sink->arena); /* again, now that it is known what "time" holds */
    header->clock = find_clock(header);
    choose_value_columns(header, source, sink);
    learn_dialect(header, &splitter);
    if (!check_columns(header, source, diag))
        return false;
    share_row_unit(header, source, sink);
    tell_twins_apart(header, sink->arena);
    for (size_t i = 0; i < header->columns.count; i++)
        if (title_is_repeat(header->columns.items[i].name))
            header->columns.items[i].name = ""; /* so that the unit names their one metric */
    return true;
}
