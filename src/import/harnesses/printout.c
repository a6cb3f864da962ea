#include "src/import/harnesses/printout.h"

#include <string.h>

#define NO_BREAK_SPACE "\u00a0" /* from a web page */

static void make_plain(char *text)
{
    char *kept = text;
    while (*text) {
        if (starts_with(text, "\033[")) {
            text += 2 + strspn(text + 2, DIGITS ";:?");
            text += is_letter(*text);
        } else if (starts_with(text, NO_BREAK_SPACE)) {
            text += strlen(NO_BREAK_SPACE);
            *kept++ = ' ';
        } else {
            *kept++ = *text++;
        }
    }
    *kept = '\0';
}

/* Passes over "2024-12-25T11:06:46.123Z", "[2024-12-25 11:06:46]" or "[11:06:46]". */
static char *skip_timestamp(char *text)
{
    char *date = text + (*text == '['), *clock = date;
    if (strspn(date, DIGITS "-/") == strlen("2024-12-25") && (date[10] == 'T' || date[10] == ' '))
        clock += strlen("2024-12-25T");
    if (strspn(clock, DIGITS ":") != strlen("11:06:46") || clock[2] != ':')
        return text;
    return clock + strcspn(clock, " \t");
}

struct printed_line printout_line(struct arena *arena, const char *start)
{
    char *text = arena_copy_part(arena, start, strcspn(start, "\r\n"));
    make_plain(text);
    char *step = strchr(text, '\t'), *stamp = step ? strchr(step + 1, '\t') : NULL;
    if (!stamp || skip_timestamp(stamp + 1) == stamp + 1)
        return (struct printed_line){trim(skip_timestamp(text)), NULL};
    *step = '\0';
    return (struct printed_line){trim(skip_timestamp(stamp + 1)), *text ? text : NULL};
}

bool printout_has_line(const struct source *source, bool (*matches)(char *text))
{
    struct arena arena = {0};
    bool found = false;
    for (const char *at = source->text; *at && !found; at = next_line(at))
        found = matches(printout_line(&arena, at).text);
    arena_release(&arena);
    return found;
}

static bool is_name_part(char c)
{
    return is_letter(c) || is_digit(c) || c == '+' || (uint8_t)c > 0x7f;
}

const char *printout_metric_name(struct arena *arena, const char *label)
{
    char *name = NEW(arena, char, strlen(label) + 1), *end = name;
    for (const char *c = label; *c; c++) {
        if (!is_name_part(*c))
            continue;
        if (end > name && !is_name_part(c[-1]))
            *end++ = '_';
        *end++ = (char)(*c == '+' ? 'p' : *c);
    }
    return lowercase(name);
}
