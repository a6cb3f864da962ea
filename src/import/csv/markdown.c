#include "src/import/csv/markdown.h"

#include <string.h>

bool markdown_is_row(const char *line)
{
    return line[strcspn(line, "|\r\n")] == '|';
}

bool markdown_is_rule(const char *line)
{
    const size_t length = strspn(line, "|:- \t");
    return strchr("\r\n", line[length]) && memchr(line, '-', length) && memchr(line, '|', length);
}

const char *markdown_find_rule(const char *text)
{
    while (*text && !markdown_is_rule(text))
        text = next_line(text);
    return *text ? text : NULL;
}

bool markdown_is_only_table(const char *text)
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

static void unescape(char *text)
{
    for (char *out = text; (*out = *text); out++, text++)
        if (*text == '\\' && text[1] && strchr("\\`*_{}[]()<>#+-.!~", text[1]))
            *out = *++text;
}

void markdown_strip_record(struct splitter *record)
{
    for (size_t i = 0; i < record->fields.count; i++) {
        char **text = &record->fields.items[i].text;
        strip_pair(text, "**");
        strip_pair(text, "*");
        if (!strip_pair(text, "`"))
            unescape(*text);
    }
}
