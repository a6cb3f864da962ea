#include "src/import/text/limits.h"

#include <string.h>

#include "src/import/text/json.h"

bool check_line_lengths(const struct source *source, struct diag *diag)
{
    const char *end = source->text + source->length;
    for (const char *line = source->text; end - line > LINE_LIMIT; line = next_line(line)) {
        if (strcspn(line, "\r\n") <= LINE_LIMIT)
            continue;
        const char *json = json_find_start(source->text);
        return (json && json < next_line(line)) ||
               FAIL(diag, source_locate(source, line), "this line is longer than the limit of %d MiB",
                    LINE_LIMIT >> 20);
    }
    return true;
}

bool fail_too_deep(struct location at, struct diag *diag)
{
    return FAIL(diag, at, "nested deeper than the limit of %d levels", DEPTH_LIMIT);
}

/* Every value but the outermost follows a comma or a bracket. */
bool check_json_extent(const struct source *source, const char *start, struct diag *diag)
{
    int32_t depth = 0, values = 1;
    bool is_quoted = false;
    for (const char *at = start + strspn(start, BLANKS); *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted) {
            at += *at == '\\' && at[1];
            continue;
        }
        const bool opens = *at == '{' || *at == '[';
        depth += opens - (*at == '}' || *at == ']');
        if (depth <= 0)
            break;
        if (depth > DEPTH_LIMIT)
            return fail_too_deep(source_locate(source, at), diag);
        if ((values += opens || *at == ',') > VALUE_LIMIT)
            return FAIL(diag, source_locate(source, at),
                        "more than the limit of %d values in a JSON document", VALUE_LIMIT);
    }
    return true;
}

bool check_name_length(const struct source *source, const char *name, size_t limit, struct diag *diag)
{
    enum { SHOWN = 40 };
    if (!name || strnlen(name, limit + 1) <= limit)
        return true;
    const char *at = memmem(source->text, source->length, name, SHOWN);
    return FAIL(diag, source_locate(source, at ? at : source->text),
                "the name \"%.*s...\" is longer than the limit of %zu bytes", SHOWN, name, limit);
}
