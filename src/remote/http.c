#include "src/remote/http.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "src/base/text.h"

static const char *after_line(const char *line)
{
    const size_t length = strcspn(line, "\n");
    return line + length + (line[length] != '\0');
}

size_t http_skip_heads(struct arena *arena, const char *output, const char **final_head)
{
    const char *head = output, *line = output;
    while (starts_with(line, "HTTP/")) {
        for (head = line; !strchr("\r\n", *line);)
            line = after_line(line);
        line = after_line(line);
    }
    *final_head = arena_copy_part(arena, head, (size_t)(line - head));
    return (size_t)(line - output);
}

/* The value of a header field; "" if the head has no such field. */
static const char *field_value(struct arena *arena, const char *head, const char *name)
{
    const size_t length = strlen(name);
    for (const char *line = head; *line; line = after_line(line))
        if (strncasecmp(line, name, length) == 0 && line[length] == ':')
            return trim(arena_copy_part(arena, line + length + 1, strcspn(line + length + 1, "\n")));
    return "";
}

/* An HTTP date (RFC 9110, section 5.6.7) in seconds since 1970; `otherwise` for any other text. */
static int64_t parse_date(const char *text, int64_t otherwise)
{
    static const char *const forms[] = {"%a, %d %b %Y %T GMT", "%a, %d-%b-%y %T GMT", "%a %b %e %T %Y"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm parts = {0};
        if (strptime(text, forms[i], &parts))
            return timegm(&parts);
    }
    return otherwise;
}

int64_t http_retry_after(struct arena *arena, const char *head, int64_t now)
{
    const char *value = field_value(arena, head, "Retry-After");
    if (!value[strspn(value, DIGITS)])
        return strtoll(value, NULL, 10);
    const int64_t sent = parse_date(field_value(arena, head, "Date"), now);
    const int64_t wait = parse_date(value, sent) - sent;
    return MAX(wait, 0);
}
