#include "src/import/harnesses/dotnet/table.h"

#include "src/import/harnesses/dotnet/forms.h"
#include "src/import/text/ci_log.h"

#define TITLES "Mean Method"
#define LINE_ENDS "\r\n"

/* Whether the header has the title, perhaps with a unit after it. */
static bool has_title(const char *line, char separator, const char *title)
{
    for (const char *at = line; at; at = strchr(at, separator)) {
        at += *at == separator;
        at += strspn(at, " \"");
        if (!starts_with(at, title))
            continue;
        const char *rest = at + strlen(title);
        rest += strspn(rest, " \"");
        if (*rest == separator || *rest == '[' || !*rest)
            return true;
    }
    return false;
}

char dotnet_header_separator(const char *line)
{
    const char *first = line + strspn(line, "| \"");
    if (!starts_with(first, "Method") && !starts_with(first, "Type") && !starts_with(first, "Namespace"))
        return 0;
    const char separator = first[strcspn(first, "|,;\t")];
    return (char)(separator && has_title(line, separator, "Method") && has_title(line, separator, "Mean")
                      ? separator
                      : 0);
}

static bool has_time_unit(const char *line)
{
    for (const char *at = line; (at = strchr(at, 's')); at++) {
        const char *start = at;
        while (start > line && at - start < 2 && (strchr("num", start[-1]) || (uint8_t)start[-1] >= 0x80))
            start--;
        if (start > line && strchr(" [", start[-1]) && !is_letter(at[1]))
            return true;
    }
    return false;
}

/* Whether more than the titles Method and Mean, which anybody's table may have, speak for BenchmarkDotNet:
 * the settings of its CSV, its caption, or its other statistics with a unit of time. */
static bool is_own_header(struct arena *arena, const char *line, const char *header, char separator,
                          bool has_caption)
{
    if (has_caption || has_title(header, separator, "UnrollFactor"))
        return true;
    const char *row = separator == '|' ? next_line(next_line(line)) : next_line(line);
    return has_title(header, separator, "StdDev") &&
           (has_title(header, separator, "Error") || has_title(header, separator, "StdErr")) &&
           (has_time_unit(header) || has_time_unit(ci_log_line(arena, row).text));
}

/* The separator of the first table; 0 if the text has none. */
static char find_separator(const struct source *source)
{
    struct arena arena = {0};
    char found = 0;
    const char *line = ci_log_find_words(source->text, TITLES);
    const bool has_caption =
        line && (strstr(source->text, "BenchmarkDotNet v") || strstr(source->text, "BenchmarkDotNet=v"));
    for (; line && !found; line = ci_log_find_words(next_line(line), TITLES)) {
        const char *header = ci_log_line(&arena, line).text, separator = dotnet_header_separator(header);
        if (separator && is_own_header(&arena, line, header, separator, has_caption))
            found = separator;
        arena_rewind(&arena);
    }
    arena_release(&arena);
    return found;
}

bool dotnet_is_csv(const struct source *source)
{
    const char separator = find_separator(source);
    return separator && separator != '|';
}

bool dotnet_is_markdown(const struct source *source)
{
    return find_separator(source) == '|';
}

/* Takes off, in place, the bold type and the HTML entities of GitHub's dialect. */
static char *plain_cell(char *text)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {{"&lt;", '<'},   {"&gt;", '>'},  {"&quot;", '"'},
                    {"&#39;", '\''}, {"&amp;", '&'}, {"&#124;", '|'}};
    if (strlen(text) >= strlen("****") && starts_with(text, "**") && ends_with(text, "**")) {
        text[strlen(text) - 2] = '\0';
        text += 2;
    }
    char *out = text;
    for (const char *in = text; *in; out++) {
        size_t i = *in == '&' ? 0 : COUNT_OF(entities);
        while (i < COUNT_OF(entities) && !starts_with(in, entities[i].entity))
            i++;
        *out = (char)(i < COUNT_OF(entities) ? entities[i].character : *in);
        in += i < COUNT_OF(entities) ? strlen(entities[i].entity) : 1;
    }
    *out = '\0';
    return text;
}

static struct field *copy_cells(const struct splitter *splitter)
{
    struct field *cells = NEW(splitter->arena, struct field, splitter->fields.count);
    for (size_t i = 0; i < splitter->fields.count; i++) {
        char *text = arena_copy(splitter->arena, splitter->fields.items[i].text);
        cells[i] = (struct field){trim(splitter->separator == '|' ? plain_cell(text) : text),
                                  splitter->fields.items[i].at};
    }
    return cells;
}

static void take_header(struct dotnet_table *table, const struct splitter *splitter)
{
    *table = (struct dotnet_table){.titles = copy_cells(splitter),
                                   .units = NEW(splitter->arena, const char *, splitter->fields.count),
                                   .width = splitter->fields.count,
                                   .separator = splitter->separator};
    for (size_t i = 0; i < table->width; i++) {
        char *unit = strstr(table->titles[i].text, " [");
        table->units[i] = "";
        if (!unit || !ends_with(unit, "]"))
            continue;
        unit[strlen(unit) - 1] = '\0';
        *unit = '\0';
        table->units[i] = unit + strlen(" [");
    }
}

static size_t count_separators(const char *line, char separator)
{
    size_t count = 0;
    for (; !strchr(LINE_ENDS, *line); line++)
        count += *line == separator;
    return count;
}

bool dotnet_is_like_row(const struct dotnet_table *table, const char *line)
{
    return table->width && count_separators(line, table->separator) + 1 >= table->width;
}

/* Moves to the next row, over any blank lines in CSV. False if the table has ended, and another or a log goes
 * on. A last line without an end may be all that is left of a row. */
static bool find_row(const struct dotnet_table *table, struct splitter *splitter)
{
    const bool is_csv = table->separator != '|';
    if (is_csv && dotnet_is_like_row(table, skip_blanks(splitter->next)))
        splitter->next += strspn(splitter->next, " " LINE_ENDS);
    const char *line = splitter->next + strspn(splitter->next, " ");
    const size_t length = strcspn(line, LINE_ENDS);
    return !dotnet_header_separator(arena_copy_part(splitter->arena, line, length)) &&
           (*line == '|' || count_separators(line, table->separator) >= 2 ||
            (is_csv && length && !line[length]));
}

bool dotnet_table_load(struct dotnet_table *table, struct splitter *splitter, struct diag *diag)
{
    if (splitter_next(splitter, diag) != SPLIT_RECORD)
        return false;
    take_header(table, splitter);
    while (find_row(table, splitter)) {
        const char *line = splitter->next;
        if (strchr(LINE_ENDS, line[strspn(line, "-|: ")])) { /* a rule, or the gap between two groups */
            splitter->next = next_line(line);
            continue;
        }
        const enum split split = splitter_next(splitter, diag);
        if (split != SPLIT_RECORD)
            return split == SPLIT_END;
        if (splitter->fields.count != table->width)
            return FAIL(diag, source_locate(splitter->source, line),
                        "this row has %s cells than the header; was it cut off or wrapped?",
                        splitter->fields.count < table->width ? "fewer" : "more");
        *PUSH(splitter->arena, &table->rows) = copy_cells(splitter);
    }
    return true;
}
