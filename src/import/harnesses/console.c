#include "src/import/harnesses/console.h"

#include <stdio.h>
#include <string.h>

struct console_words console_split(struct arena *arena, const char *line)
{
    struct console_words words = {0};
    char *copy = arena_copy(arena, line);
    for (size_t start = 0, end; line[start += strspn(line + start, " \t")]; start = end) {
        end = start + strcspn(line + start, " \t");
        copy[end] = '\0';
        *PUSH(arena, &words) = (struct console_word){copy + start, start, end};
    }
    return words;
}

const char *console_word(const struct console_words *words, size_t index)
{
    return index < words->count ? words->items[index].text : "";
}

bool console_number(const char *text, double *number)
{
    struct short_text copy;
    const size_t length = strnlen(text, sizeof copy.text);
    if (!length || length == sizeof copy.text)
        return false;
    char *comma = strchr(memcpy(copy.text, text, length + 1), ',');
    if (comma)
        *comma = '.';
    return number_parse(copy.text, number);
}

bool console_count(const char *text, double *count)
{
    return !text[strspn(text, DIGITS)] && console_number(text, count);
}

const char *console_time_unit(const char *text)
{
    if (is_one_of(text, "ps|ns|us|ms|s"))
        return text;
    const char *rest = text;
    while (*rest == '?' || (uint8_t)*rest >= 0x80)
        rest++;
    return text_equal(rest, "s") ? "us" : NULL;
}

void console_notice_damaged(struct harness *harness)
{
    SINK_NOTICE(harness->sink, harness_locate(harness), "skipped a damaged or unfinished result");
}

bool console_finish(struct harness *harness, const char *example)
{
    const struct source *source = harness->source;
    if (!harness->run->results.measurements.count && harness->sink->notices.count) {
        snprintf(harness->diag->text, sizeof harness->diag->text, "%s; no result is left",
                 harness->sink->notices.items[0]);
        return false;
    }
    harness->at = source->text;
    if (!harness->run->results.measurements.count)
        return HARNESS_FAIL(harness, "found no complete result, such as \"%s\"", example);
    const char *last_line = source->text + source->length;
    while (last_line > source->text && !strchr("\r\n", last_line[-1]))
        last_line--;
    if (*ci_log_line(harness->sink->arena, last_line).text)
        SINK_NOTICE(harness->sink, source_locate(source, source->text + source->length),
                    "the last line has no end, so the file may be cut off");
    return true;
}
