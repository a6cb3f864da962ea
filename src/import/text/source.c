#include "src/import/text/source.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/files/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_LINE_BYTES = 64 << 20 }; /* enough for a temporal trace of half a million C++ functions */

/* The number of bytes before the first NUL or invalid character. */
static size_t valid_utf8_length(const char *text)
{
    for (const char *at = text, *next;; at = next) {
        while ((int8_t)*at > 0)
            at++;
        next = at;
        if (utf8_next(&next) <= 0)
            return (size_t)(at - text);
    }
}

/* Sets the source's text, and its length up to the first invalid character. True if all bytes are valid. */
static bool copy_utf8(struct source *source, struct arena *arena, const char *bytes, size_t size)
{
    source->text = arena_copy_part(arena, bytes, size);
    source->length = valid_utf8_length(source->text);
    return source->length == size;
}

/* Like copy_utf8(), for bytes in another encoding. Closes `converter`. */
static bool convert_to_utf8(struct source *source, struct arena *arena, const char *bytes, size_t size,
                            iconv_t converter)
{
    size_t left = size, room = 4 * size; /* pages that stay untouched cost nothing */
    char *in = (char *)bytes, *out = source->text = NEW(arena, char, room + 1);
    iconv(converter, &in, &left, &out, &room);
    iconv(converter, NULL, NULL, &out, &room); /* iconv holds a letter back in case an accent follows */
    iconv_close(converter);
    source->length = strlen(source->text);
    return !left && source->text + source->length == out;
}

/* The encoding that a byte-order mark names, or else `stated`. NULL stands for UTF-8. */
static const char *detect_encoding(const char *bytes, size_t size, const char *stated)
{
    static const struct {
        const char *bytes, *encoding;
        size_t size;
    } marks[] = {{BYTE_ORDER_MARK, NULL, 3},
                 {"\xff\xfe\0\0", "UTF-32LE", 4},
                 {"\0\0\xfe\xff", "UTF-32BE", 4},
                 {"\xff\xfe", "UTF-16LE", 2},
                 {"\xfe\xff", "UTF-16BE", 2}};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].bytes, marks[i].size) == 0)
            return marks[i].encoding;
    return stated;
}

/* Fails on an overlong line, unless JSON starts on or before that line: JSON is often one line. */
static bool check_line_lengths(const struct source *source, struct diag *diag)
{
    const char *end = source->text + source->length;
    for (const char *line = source->text; end - line > MAX_LINE_BYTES; line = next_line(line)) {
        if (strcspn(line, "\r\n") <= MAX_LINE_BYTES)
            continue;
        const char *json = json_find_start(source->text);
        return (json && json < next_line(line)) ||
               FAIL(diag, source_locate(source, line), "this line is longer than the limit of %d MiB",
                    MAX_LINE_BYTES >> 20);
    }
    return true;
}

bool source_decode(struct source *source, struct arena *arena, const char *bytes, size_t size,
                   struct diag *diag)
{
    const char *encoding = detect_encoding(bytes, size, source->options->encoding);
    iconv_t converter = encoding ? iconv_open("UTF-8", encoding) : NULL;
    if ((intptr_t)converter == -1) {
        source->text = arena_copy(arena, "");
        return FAIL(diag, NOWHERE, "unknown encoding \"%s\"; `iconv -l` lists the names", encoding);
    }
    if (!(encoding ? convert_to_utf8(source, arena, bytes, size, converter)
                   : copy_utf8(source, arena, bytes, size))) {
        const struct location at = source_locate(source, source->text + source->length);
        source->text = encoding ? arena_copy_part(arena, bytes, size) : source->text;
        source->length = size;
        return FAIL(
            diag, at,
            "not %s text; if it is text, name its encoding, as in --encoding UTF-16 or --encoding CP1252",
            encoding ? encoding : "UTF-8");
    }
    while (starts_with(source->text, BYTE_ORDER_MARK)) { /* some editors add one at each saving */
        source->text += strlen(BYTE_ORDER_MARK);
        source->length -= strlen(BYTE_ORDER_MARK);
    }
    if (check_line_lengths(source, diag))
        return true;
    source->text[source->length = 0] = '\0';
    return false;
}

bool source_load(struct source *source, struct arena *arena, struct diag *diag)
{
    struct file file = {.path = source->path};
    if (!file_load(&file, diag))
        return false;
    const bool ok = source_decode(source, arena, file.bytes, file.size, diag);
    free((void *)file.bytes);
    return ok;
}

struct location source_locate(const struct source *source, const char *at)
{
    struct location location = {source->path, 1, 1};
    for (const char *c = source->text; c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            location.line++;
            location.column = 1;
        } else if (!is_utf8_continuation(*c)) {
            location.column++;
        }
    }
    return location;
}

const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (starts_with(at, "\r\n") ? 2 : *at != '\0');
}

const char *find_line(const char *text, const char *prefix)
{
    for (const char *at = text; (at = strstr(at, prefix)); at = next_line(at))
        if (at == text || at[-1] == '\n' || at[-1] == '\r')
            return at;
    return NULL;
}

const char *find_line_opening(const char *text, const char *characters)
{
    for (const char *at = text; (at = strpbrk(at, characters)); at = next_line(at)) {
        const char *line = at;
        while (line > text && (line[-1] == ' ' || line[-1] == '\t'))
            line--;
        if (line == text || line[-1] == '\n' || line[-1] == '\r')
            return at;
    }
    return NULL;
}

const char *json_find_start(const char *text)
{
    for (const char *bracket = text; (bracket = find_line_opening(bracket, "{["));
         bracket = next_line(bracket)) {
        const char after = *skip_blanks(bracket + 1);
        if (!after || after == (*bracket == '{' ? '"' : '{'))
            return bracket;
    }
    return NULL;
}

bool source_parse_date(const struct source *source, const char *at, const char *text, enum date_order order,
                       int64_t *time, struct diag *diag)
{
    const enum date_result result = date_parse(text, order, time);
    if (result == DATE_AMBIGUOUS)
        return FAIL(diag, source_locate(source, at),
                    "the date \"%.60s\" has two readings; say --date-order dmy or --date-order mdy", text);
    if (result == DATE_INVALID)
        return FAIL(diag, source_locate(source, at),
                    "expected a date such as 2024-12-25 11:06:46, found \"%.60s\"", text);
    return true;
}
