#include "src/import/csv/record.h"

#include <string.h>

struct splitter splitter_start(const struct source *source, struct arena *arena, char separator)
{
    return (struct splitter){source,    arena, source->text,
                             separator, {0},   NEW(arena, char, source->length + 2)};
}

static bool ends_field(const struct splitter *splitter, char c)
{
    return c == splitter->separator || c == '\n' || c == '\r' || c == '\0';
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
    return ends_field(splitter, *splitter->next) ||
           FAIL(diag, source_locate(splitter->source, splitter->next),
                "text after a closing quote; a quote inside quotes is written twice");
}

static bool split_record(struct splitter *splitter, struct diag *diag)
{
    splitter->fields.count = 0;
    for (char *out = splitter->buffer;; splitter->next++) {
        splitter->next += strspn(splitter->next, " ");
        struct field *field = PUSH(splitter->arena, &splitter->fields);
        *field = (struct field){out, splitter->next};
        if (*field->at == '"' && !copy_quoted(splitter, &out, diag))
            return false;
        while (!ends_field(splitter, *splitter->next))
            *out++ = *splitter->next++;
        *out++ = '\0';
        if (*field->at != '"')
            field->text = trim(field->text);
        if (*splitter->next != splitter->separator)
            break;
        if (splitter->fields.count == COLUMN_LIMIT)
            return FAIL(diag, source_locate(splitter->source, splitter->next),
                        "more than the limit of %d columns", COLUMN_LIMIT);
    }
    splitter->next = next_line(splitter->next);
    return true;
}

static bool is_filler(const struct splitter *splitter)
{
    const struct field *fields = splitter->fields.items;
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
        if (!split_record(splitter, diag))
            return SPLIT_FAILED;
    } while (is_filler(splitter));
    return SPLIT_RECORD;
}

struct field splitter_field(const struct splitter *splitter, int32_t column)
{
    if (column >= 0 && (size_t)column < splitter->fields.count)
        return splitter->fields.items[column];
    return (struct field){splitter->buffer + splitter->source->length + 1, splitter->fields.items[0].at};
}
