#include "src/import/csv/load.h"

#include <string.h>
#include <strings.h>

#include "src/import/csv/formula.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/summary_rows.h"
#include "src/import/files/file.h"

enum {
    MAX_HEADER_LINE = 40, /* how far down a header may stand */
    MAX_TITLE_BYTES = 200,
    LABEL_SCORE = 1000,    /* for a header's title that names a label; any title scores 1 */
    SCORED_FIELDS = 256,   /* how many fields of a line help to tell whether it is a header */
    SCORED_ROWS = 5,       /* and how many rows below the line */
    MAX_CELLS = 500000000, /* rows times columns, which short rows could otherwise make huge */
};

/* A line that could be the header, if split at `separator`. */
struct candidate {
    const char *line;
    char separator;
    size_t score;     /* 0 for no candidate */
    bool has_numbers; /* some field is a number, as titles seldom are */
};

/* The best candidate with a column for the test's name, and the best without. */
struct candidates {
    struct candidate named, nameless;
};

/* Whether the line has a bar. A Markdown table ends at the first line that has none. */
static bool markdown_is_row(const char *line)
{
    return line[strcspn(line, "|\r\n")] == '|';
}

/* Whether the line is the |---|--:| below a Markdown header. */
static bool markdown_is_rule(const char *line)
{
    const size_t length = strspn(line, "|:- \t");
    return strchr("\r\n", line[length]) && memchr(line, '-', length) && memchr(line, '|', length);
}

/* Whether every line of the text is empty, a heading, a code fence or a table's row. */
static bool markdown_is_only_table(const char *text)
{
    while (*text && (strchr("#`\r\n", text[strspn(text, " \t")]) || markdown_is_row(text)))
        text = next_line(text);
    return !*text;
}

/* Takes `mark` off both ends of the text, if it stands at both. True if so. */
static bool strip_pair(char **text, const char *mark)
{
    const size_t length = strlen(*text), size = strlen(mark);
    if (length <= 2 * size || !starts_with(*text, mark) || !ends_with(*text, mark))
        return false;
    (*text)[length - size] = '\0';
    *text += size;
    return true;
}

static void markdown_unescape(char *text)
{
    for (char *out = text; (*out = *text); out++, text++)
        if (*text == '\\' && text[1] && strchr("\\`*_{}[]()<>#+-.!~", text[1]))
            *out = *++text;
}

/* Takes emphasis, code marks and backslash escapes off the fields, in place. */
static void markdown_strip_record(struct splitter *record)
{
    for (size_t i = 0; i < record->fields.count; i++) {
        char **text = &record->fields.items[i].text;
        strip_pair(text, "**");
        strip_pair(text, "*");
        if (!strip_pair(text, "`"))
            markdown_unescape(*text);
    }
}

/* Reads the splitter's next record, without Markdown's marks. False at the end or on an error. */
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

/* Whether the record has a title of a measurement, and no number, bare unit or overlong field. */
static bool looks_like_header(const struct splitter *record)
{
    bool is_found = false;
    for (size_t i = 0; i < MIN(record->fields.count, SCORED_FIELDS); i++) {
        const char *text = record->fields.items[i].text;
        if (strlen(text) > MAX_TITLE_BYTES || looks_numeric(record->arena, text) ||
            unit_parse(record->arena, without_brackets(record->arena, text)).known)
            return false;
        is_found = is_found || title_parse(record->arena, text).topic == TOPIC_MEASURED;
    }
    return is_found;
}

/* Whether one of the rows below the splitter's record has a value in a column that expects values, before any
 * row that is shorter than the record or looks like a header itself. Moves the splitter. */
static bool is_followed_by_values(struct splitter *splitter, const bool expects_value[SCORED_FIELDS])
{
    struct diag ignored;
    const size_t width = splitter->fields.count;
    for (uint32_t row = 0; row < SCORED_ROWS && next_record(splitter, &ignored); row++) {
        if (splitter->fields.count < width || looks_like_header(splitter))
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

/* Scores the splitter's record as a header, by its labels and then its titles, and keeps it in `best` if it
 * is better. Without a title for the test's name, values must follow it. May move the splitter. */
static void score_candidate(struct candidates *best, struct candidate candidate, struct splitter *splitter)
{
    size_t labels = 0, titles = 0;
    bool has_test = false, leads_with_parameter = false, has_key = false, expects_value[SCORED_FIELDS] = {0};
    for (size_t i = 0; i < splitter->fields.count; i++) {
        const char *text = splitter->fields.items[i].text;
        if (!*text || strlen(text) > MAX_TITLE_BYTES ||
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
    candidate.score = LABEL_SCORE * labels + (candidate.has_numbers ? 1 : titles);
    struct candidate *to_beat = has_test ? &best->named : &best->nameless;
    if (titles > 1 && candidate.score > to_beat->score &&
        (has_test || ((has_key || !candidate.has_numbers) && is_followed_by_values(splitter, expects_value))))
        *to_beat = candidate;
}

/* Leaves the splitter at the likeliest header, with its separator; the first wins a tie. False if none. */
static bool find_header(struct splitter *splitter)
{
    static const char separators[] = "\t;,|";
    const char *line = splitter->source->text;
    const char *scored[sizeof separators] = {0}; /* for each separator, the last record scored */
    struct candidates best = {0};
    for (size_t number = 0; *line && number < MAX_HEADER_LINE; number++, line = next_line(line)) {
        for (size_t i = 0; separators[i]; i++) {
            if (scored[i] && line <= scored[i]) /* only empty lines lie above that record */
                continue;
            struct diag ignored;
            splitter->next = line;
            splitter->separator = separators[i];
            /* A record with too many columns counts too, so that reading it reports the limit. */
            const bool is_record =
                next_record(splitter, &ignored) || splitter->fields.count == MAX_CSV_COLUMNS;
            scored[i] = splitter->fields.items[0].at;
            if (is_record && splitter->fields.count > 1)
                score_candidate(&best, (struct candidate){line, .separator = separators[i]}, splitter);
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

/* Whether the file is a README or saved report in a folder: Markdown with prose around its table. */
static bool is_document_in_folder(struct splitter *splitter)
{
    const struct source *source = splitter->source;
    struct diag ignored;
    return source->file && source->file->is_member && splitter->separator == '|' &&
           next_record(splitter, &ignored) && markdown_is_rule(splitter->next) &&
           !markdown_is_only_table(source->text);
}

bool csv_has_header(const struct source *source)
{
    struct arena arena = {0};
    struct splitter splitter = splitter_start(source, &arena, ',');
    const bool found = find_header(&splitter) && !is_document_in_folder(&splitter);
    arena_release(&arena);
    return found;
}

/* Whether the record gives the columns' units: it names no test, and has no digit and no failure status.
 * Where a row may lack a test's name anyway, it must have a known unit too. */
static bool is_unit_row(const struct csv_table *table, const struct splitter *record)
{
    bool has_known_unit = false;
    for (size_t i = 0; i < record->fields.count; i++) {
        const char *text = record->fields.items[i].text;
        if (strpbrk(text, DIGITS) || status_named(text) > STATUS_PASS)
            return false;
        has_known_unit |= unit_parse(table->arena, without_brackets(table->arena, text)).known;
    }
    const struct csv_column *name = table->labels[LABEL_TEST];
    const char *test = name ? splitter_field(record, (int32_t)(name - table->columns.items)).text : "";
    const bool needs_known_unit = !name || (!*test && table->labels[LABEL_RUN]);
    return is_one_of(without_brackets(table->arena, test), "|-|unit|units") &&
           (has_known_unit || !needs_known_unit);
}

/* If the row below the header gives units, adds them to the titles and moves the splitter past that row. */
static void read_unit_row(struct csv_table *table, struct splitter *splitter)
{
    struct diag ignored;
    const char *first_row = splitter->next;
    if (!next_record(splitter, &ignored) || !is_unit_row(table, splitter)) {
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

/* Reads "Latency (min)" as a minimum, not as minutes, beside another statistic of the same thing. */
static void reparse_minimum_titles(struct csv_table *table)
{
    struct interner bases = {0};
    FOR_EACH_COLUMN(column, table)
        if (column->title.aggregate >= WORD_MEAN && column->title.aggregate <= WORD_DEVIATION &&
            !is_one_of(column->title.unit, "min"))
            intern(table->arena, &bases, column->title.base);
    FOR_EACH_COLUMN(column, table)
        if (is_one_of(column->title.unit, "min") && !column->title.aggregate &&
            (intern_find(&bases, "") >= 0 || intern_find(&bases, column->title.base) >= 0))
            column->title = title_parse_without_unit(table->arena, column->title.text);
}

/* Gives the table its columns, units, labels and dialect. Leaves the splitter at the first row of data. */
static bool read_header(struct csv_table *table, struct splitter *splitter, struct diag *diag)
{
    const struct source *source = table->source;
    if (!find_header(splitter))
        return FAIL(diag, source_locate(source, source->text),
                    "found no header: it needs a column called test or name, or one that --key COLUMN names, "
                    "and one for values");
    if (skip_blanks(source->text) < splitter->next)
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
    reparse_minimum_titles(table);
    labels_assign_by_title(table);
    read_unit_row(table, splitter);
    return true;
}

static bool is_repeated_header(const struct csv_table *table, const struct splitter *record)
{
    for (size_t i = 0; i < table->columns.count; i++)
        if (strcasecmp(splitter_field(record, (int32_t)i).text, table->columns.items[i].title.text) != 0)
            return false;
    return true;
}

/* Fails if a row has more fields than the header, or so few that it is cut off or lacks its value. */
static bool check_width(const struct csv_table *table, const struct splitter *record, struct diag *diag)
{
    const size_t columns = table->columns.count, fields = record->fields.count;
    for (size_t i = columns; i < fields; i++)
        if (*record->fields.items[i].text)
            return FAIL(diag, source_locate(table->source, record->fields.items[i].at),
                        "the row has more fields than the header's %zu; a field that holds the separator "
                        "needs quotes",
                        columns);
    if (fields >= columns)
        return true;
    /* Some spreadsheets leave out a row's empty tail, but never the line end. */
    const bool is_cut = !*record->next && !strchr("\r\n", record->next[-1]);
    const struct csv_column *value = table->labels[LABEL_VALUE];
    const bool lacks_value = fields == 1 || (value && table->columns.items + fields <= value);
    return !(is_cut || lacks_value) ||
           FAIL(diag, source_locate(table->source, record->fields.items[fields - 1].at),
                "the row ends after %zu of the header's %zu fields%s", fields, columns,
                is_cut ? "; was the file cut off?" : "");
}

/* Makes room for as many rows and cells as the text can hold. */
static void allocate_cells(struct csv_table *table, const struct splitter *splitter)
{
    size_t lines = 1, separators = 0;
    const char *end = table->source->text + table->source->length, separator = splitter->separator;
    for (const char *at = splitter->next; at < end; at++) {
        lines += (size_t)((*at == '\n') | (*at == '\r'));
        separators += *at == separator;
    }
    table->rows = NEW(table->arena, struct csv_row, lines);
    table->cells = NEW(table->arena, uint32_t, lines + separators);
    table->texts = splitter->buffer;
    table->distinct = NEW(table->arena, struct distinct_cells, table->columns.count);
}

static bool add_row(struct csv_table *table, const struct splitter *record, struct diag *diag)
{
    if ((size_t)table->row_count * table->columns.count >= MAX_CELLS)
        return FAIL(diag, source_locate(table->source, record->fields.items[0].at),
                    "more than the limit of %d cells", MAX_CELLS);
    struct csv_row *row = &table->rows[table->row_count++];
    row->first_cell = row > table->rows ? row[-1].first_cell + row[-1].cell_count : 0;
    row->cell_count = (uint32_t)MIN(record->fields.count, table->columns.count);
    for (uint32_t i = 0; i < row->cell_count; i++)
        table->cells[row->first_cell + i] = (uint32_t)(record->fields.items[i].text - table->texts);
    return true;
}

/* Reads the other records as rows, except repeated headers and a lone "Total". Fails on a second table. */
static bool load_rows(struct csv_table *table, struct splitter *splitter, struct diag *diag)
{
    table->first_row = splitter->next;
    allocate_cells(table, splitter);
    while (!table->is_markdown || markdown_is_row(splitter->next)) {
        const enum split split = splitter_next(splitter, diag);
        if (split != SPLIT_RECORD)
            return split == SPLIT_END;
        if (table->is_markdown)
            markdown_strip_record(splitter);
        const bool is_bare_total =
            splitter->fields.count == 1 && is_summary_word(splitter->fields.items[0].text);
        if (!is_bare_total && !is_repeated_header(table, splitter) &&
            !(check_width(table, splitter, diag) && add_row(table, splitter, diag)))
            return false;
    }
    for (const char *line = splitter->next; *line; line = next_line(line))
        if (markdown_is_rule(line))
            return FAIL(diag, source_locate(table->source, line),
                        "a second table; give each table a file of its own");
    return true;
}

bool csv_load(struct csv_table *table, struct diag *diag)
{
    struct splitter splitter = splitter_start(table->source, table->arena, ',');
    return read_header(table, &splitter, diag) && load_rows(table, &splitter, diag);
}
