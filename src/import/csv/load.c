#include "src/import/csv/load.h"

#include <string.h>

#include "src/import/csv/formula.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/markdown.h"
#include "src/import/files/walk.h"

enum {
    TITLE_LINES = 40,    /* how far down a header may stand */
    TITLE_LIMIT = 200,   /* bytes in a column's title */
    SCORED_FIELDS = 256, /* of a line, that are looked at to tell whether it is a header */
    SCORED_ROWS = 5,     /* below it, likewise */
};

/* A line that could be the header, with one separator. */
struct candidate {
    const char *line;
    char separator;
    size_t score; /* 0 if there is none */
    bool has_numbers;
};

/* The best candidate with a column for the test's name, and the best without. */
struct candidates {
    struct candidate named, nameless;
};

static bool next_record(struct splitter *splitter, struct diag *diag)
{
    const bool is_record = splitter_next(splitter, diag) == SPLIT_RECORD;
    if (is_record && splitter->separator == '|')
        markdown_strip_record(splitter);
    return is_record;
}

static char *without_brackets(struct arena *arena, const char *text)
{
    char *inner = arena_copy(arena, text + strspn(text, "(["));
    inner[strcspn(inner, ")]")] = '\0';
    return inner;
}

static bool has_digits(const struct splitter *record)
{
    for (size_t i = 0; i < record->fields.count; i++)
        if (strpbrk(record->fields.items[i].text, DIGITS))
            return true;
    return false;
}

static bool has_status(const struct splitter *record)
{
    for (size_t i = 0; i < record->fields.count; i++)
        if (status_named(record->fields.items[i].text) > STATUS_PASS)
            return true;
    return false;
}

static bool has_unit(const struct splitter *record)
{
    for (size_t i = 0; i < record->fields.count; i++)
        if (unit_parse(record->arena, without_brackets(record->arena, record->fields.items[i].text)).known)
            return true;
    return false;
}

/* Whether the record could itself be the header, below a line that only looks like one. */
static bool has_measured_title(const struct splitter *record)
{
    bool is_found = false;
    for (size_t i = 0; i < MIN(record->fields.count, SCORED_FIELDS); i++) {
        const char *text = record->fields.items[i].text;
        if (strlen(text) > TITLE_LIMIT || looks_numeric(record->arena, text) ||
            unit_parse(record->arena, without_brackets(record->arena, text)).known)
            return false;
        is_found = is_found || title_parse(record->arena, text).topic == TOPIC_MEASURED;
    }
    return is_found;
}

/* Whether the first rows are as wide as the header, and one has a value in a column that should. */
static bool is_followed_by_values(struct splitter *splitter, const bool expects_value[SCORED_FIELDS])
{
    struct diag ignored;
    const size_t width = splitter->fields.count;
    for (uint32_t row = 0; row < SCORED_ROWS && next_record(splitter, &ignored); row++) {
        if (splitter->fields.count < width || has_measured_title(splitter))
            return false;
        for (size_t i = 0; i < MIN(width, SCORED_FIELDS); i++) {
            const enum value_kind kind =
                value_read_leniently(splitter->arena, splitter->fields.items[i].text).kind;
            if (expects_value[i] && (kind == VALUE_NUMBER || kind == VALUE_STATUS))
                return true;
        }
    }
    return false;
}

/* Scores the splitter's record. The splitter may move on. */
static void consider(struct candidates *best, struct candidate candidate, struct splitter *splitter)
{
    size_t labels = 0, titles = 0;
    bool has_test = false, leads_with_parameter = false, has_key = false, expects_value[SCORED_FIELDS] = {0};
    for (size_t i = 0; i < splitter->fields.count; i++) {
        const char *text = splitter->fields.items[i].text;
        if (!*text || strlen(text) > TITLE_LIMIT ||
            (i >= SCORED_FIELDS && !is_one_of(text, "test|name|benchmark")))
            continue;
        const struct title title = title_parse(splitter->arena, text);
        const int32_t label = label_named_by(&title);
        has_test = has_test || label == LABEL_TEST;
        has_key = has_key || title_is_among(&title, &splitter->source->options->keys);
        labels += label >= 0;
        candidate.has_numbers = candidate.has_numbers || looks_numeric(splitter->arena, text);
        leads_with_parameter = leads_with_parameter || (!i && is_one_of(title.words, "n|size|threads"));
        titles++;
        if (i < SCORED_FIELDS)
            expects_value[i] =
                title.topic == TOPIC_MEASURED || label == LABEL_VALUE || title.side == SIDE_AFTER;
    }
    for (size_t i = 0; i < SCORED_FIELDS; i++)
        expects_value[i] = expects_value[i] || has_key || (leads_with_parameter && i);
    candidate.score = 1000 * labels + (candidate.has_numbers ? 1 : titles);
    struct candidate *rival = has_test ? &best->named : &best->nameless;
    if (titles > 1 && candidate.score > rival->score &&
        (has_test || ((has_key || !candidate.has_numbers) && is_followed_by_values(splitter, expects_value))))
        *rival = candidate;
}

/* Leaves the splitter at the likeliest header, with its separator; of equals, at the first. */
static bool find_header(struct splitter *splitter)
{
    static const char separators[] = "\t;,|";
    const char *line = splitter->source->text;
    const char *scored[sizeof separators] = {0}; /* the empty lines above a record only lead there again */
    struct candidates best = {0};
    for (size_t number = 0; *line && number < TITLE_LINES; number++, line = next_line(line)) {
        for (size_t i = 0; separators[i]; i++) {
            if (scored[i] && line <= scored[i])
                continue;
            struct diag ignored;
            splitter->next = line;
            splitter->separator = separators[i];
            const bool is_record = next_record(splitter, &ignored) ||
                                   splitter->fields.count == COLUMN_LIMIT; /* so that this fault is told */
            scored[i] = splitter->fields.items[0].at;
            if (is_record && splitter->fields.count > 1)
                consider(&best, (struct candidate){.line = line, .separator = separators[i]}, splitter);
        }
    }
    /* A row of data may hold the word "test" too. */
    const bool is_nameless =
        best.nameless.score &&
        (!best.named.score || (best.named.has_numbers && best.nameless.line < best.named.line));
    const struct candidate chosen = is_nameless ? best.nameless : best.named;
    splitter->next = chosen.line;
    splitter->separator = chosen.separator;
    return chosen.score > 0;
}

/* A README or a saved report that lies in a folder of results is no result, even if it has a table. */
static bool is_document_in_folder(struct splitter *splitter)
{
    const struct source *source = splitter->source;
    struct diag ignored;
    return source->file && source->file->is_member && splitter->separator == '|' &&
           next_record(splitter, &ignored) && markdown_is_rule(splitter->next) &&
           !markdown_is_only_table(source->text);
}

bool header_exists(const struct source *source)
{
    struct arena arena = {0};
    struct splitter splitter = splitter_start(source, &arena, ',');
    const bool found = find_header(&splitter) && !is_document_in_folder(&splitter);
    arena_release(&arena);
    return found;
}

/* A row right below the header that names no test and holds no number gives the units. */
static void read_unit_row(struct csv_table *table, struct splitter *splitter)
{
    struct diag ignored;
    const char *first_row = splitter->next;
    const struct csv_column *name = table->labels[LABEL_TEST];
    const bool is_wordy = next_record(splitter, &ignored) && !has_digits(splitter) && !has_status(splitter);
    const char *test =
        is_wordy && name ? splitter_field(splitter, (int32_t)(name - table->columns.items)).text : "";
    const bool needs_known_unit = !name || (!*test && table->labels[LABEL_RUN]);
    if (!is_wordy || !is_one_of(without_brackets(table->arena, test), "|-|unit|units") ||
        (needs_known_unit && !has_unit(splitter))) {
        splitter->next = first_row;
        return;
    }
    for (size_t i = 0; i < MIN(splitter->fields.count, table->columns.count); i++) {
        struct title *title = &table->columns.items[i].title;
        const char *unit = without_brackets(table->arena, splitter->fields.items[i].text);
        if (is_one_of(unit, "|-|unit|units"))
            continue;
        title->unit = unit;
        title->topic = !title->topic && unit_parse(table->arena, unit).known ? TOPIC_MEASURED : title->topic;
    }
}

/* "Latency (min)" is a minimum beside another statistic of the same thing, and otherwise in minutes. */
static void find_minima(struct csv_table *table)
{
    struct interner bases = {0};
    FOR_EACH_COLUMN(column, table)
        if (column->title.aggregate >= WORD_MEAN && column->title.aggregate <= WORD_DEVIATION &&
            !is_one_of(column->title.unit, "min"))
            intern(table->arena, &bases, column->title.base);
    FOR_EACH_COLUMN(column, table)
        if (is_one_of(column->title.unit, "min") && !column->title.aggregate &&
            (interned(&bases, "") >= 0 || interned(&bases, column->title.base) >= 0))
            column->title = title_parse_whole(table->arena, column->title.text);
}

bool header_read(struct csv_table *table, struct splitter *splitter, struct diag *diag)
{
    const struct source *source = table->source;
    if (!find_header(splitter))
        return FAIL(diag, source_locate(source, source->text),
                    "found no header: it needs a column called test or name, or one that --key COLUMN names, "
                    "and one for values");
    if (source->text + strspn(source->text, BLANKS) < splitter->next)
        SINK_NOTICE(table->sink, source_locate(source, source->text), "skipped the text above the header");
    if (!next_record(splitter, diag))
        return false;
    table->is_markdown = splitter->separator == '|' && markdown_is_rule(splitter->next);
    table->dialect = (struct dialect){source->options->decimal_mark, source->options->date_order,
                                      splitter->separator, source->options->decimal_mark != 0};
    for (size_t i = 0; i < splitter->fields.count; i++) {
        const struct field field = splitter->fields.items[i];
        *PUSH(table->arena, &table->columns) = (struct csv_column){
            title_parse(table->arena, field.text + formula_guard_length(field.text)), .at = field.at};
    }
    while (!*table->columns.items[table->columns.count - 1].title.text)
        table->columns.count--;
    find_minima(table);
    labels_assign_by_title(table);
    read_unit_row(table, splitter);
    return true;
}
