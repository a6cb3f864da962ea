#include "src/import/csv/record.h"

#include <string.h>

struct splitter splitter_start(const struct source *source, struct arena *arena, char separator)
{
    char *buffer = NEW(arena, char, source->length + 2);
    return (struct splitter){source, arena, source->text, separator, .buffer = buffer};
}

static bool ends_field(char c, char separator)
{
    return c == separator || c == '\n' || c == '\r' || c == '\0';
}

/* Copies the quoted field at `splitter->next` to `*out`, and moves both past it. */
static bool copy_quoted(struct splitter *splitter, char **out, struct diag *diag)
{
    const char *in = splitter->next + 1;
    for (; *in != '"' || in[1] == '"'; in += *in == '"' ? 2 : 1) {
        if (!*in)
            return FAIL(diag, source_locate(splitter->source, splitter->next),
                        "this quote is never closed; was the file cut off?");
        *(*out)++ = *in;
    }
    splitter->next = in + 1 + strspn(in + 1, " ");
    return ends_field(*splitter->next, splitter->separator) ||
           FAIL(diag, source_locate(splitter->source, splitter->next),
                "text after a closing quote; a quote inside quotes is written twice");
}

/* Copies the unquoted field at `splitter->next` to `out`, and moves past it. Returns the end of the copy. */
static char *copy_unquoted(struct splitter *splitter, char *out)
{
    const char *in = splitter->next, separator = splitter->separator;
    for (; !ends_field(*in, separator); in++) {
        in += separator == '|' && *in == '\\' && in[1] == '|'; /* as Markdown escapes a bar */
        *out++ = *in;
    }
    splitter->next = in;
    return out;
}

static bool is_printable_ascii(char c)
{
    return c > ' ' && c <= '~';
}

/* Reads the field at `splitter->next` into the buffer, and stops at the separator or line end after it. */
static bool split_field(struct splitter *splitter, struct field *field, struct diag *diag)
{
    while (*splitter->next == ' ')
        splitter->next++;
    char *end = splitter->buffer + (splitter->next - splitter->source->text);
    *field = (struct field){end, splitter->next};
    if (*field->at != '"')
        end = copy_unquoted(splitter, end);
    else if (!copy_quoted(splitter, &end, diag))
        return false;
    *end = '\0';
    if (*field->at != '"' && end > field->text &&
        !(is_printable_ascii(*field->text) && is_printable_ascii(end[-1])))
        field->text = trim(field->text);
    return true;
}

static bool split_next_record(struct splitter *splitter, struct diag *diag)
{
    for (splitter->fields.count = 0;; splitter->next++) {
        if (!split_field(splitter, PUSH(splitter->arena, &splitter->fields), diag))
            return false;
        if (*splitter->next != splitter->separator)
            break;
        if (splitter->fields.count == MAX_CSV_COLUMNS)
            return FAIL(diag, source_locate(splitter->source, splitter->next),
                        "more than the limit of %d columns", MAX_CSV_COLUMNS);
    }
    splitter->next += splitter->next[0] == '\r' && splitter->next[1] == '\n' ? 2 : *splitter->next != '\0';
    return true;
}

/* A line such as |---|--:| or +----+---+, as Markdown and database shells draw them. */
static bool is_horizontal_rule(const char *line)
{
    if (*line != '-' && *line != '|' && *line != ':' && *line != '+' && *line != '=')
        return false;
    return ends_field(line[strspn(line, "-|:+= \t")], '\n');
}

static bool is_ignored_record(const struct splitter *splitter)
{
    const struct field *fields = splitter->fields.items;
    if (is_horizontal_rule(fields[0].at))
        return true;
    for (size_t i = 1; i < splitter->fields.count; i++)
        if (*fields[i].text)
            return false;
    return !*fields[0].text || starts_with(fields[0].at, "```") ||
           (*fields[0].at == '#' && splitter->fields.count == 1);
}

enum split splitter_next(struct splitter *splitter, struct diag *diag)
{
    do {
        if (!*splitter->next)
            return SPLIT_END;
        if (!split_next_record(splitter, diag))
            return SPLIT_FAILED;
    } while (is_ignored_record(splitter));
    return SPLIT_RECORD;
}

struct field splitter_field(const struct splitter *splitter, int32_t column)
{
    if (column >= 0 && (size_t)column < splitter->fields.count)
        return splitter->fields.items[column];
    return (struct field){splitter->buffer + splitter->source->length + 1, splitter->fields.items[0].at};
}
