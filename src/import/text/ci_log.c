#include "src/import/text/ci_log.h"

#include <string.h>

/* To reset the colour, programs that follow terminfo also select the character set: ESC ( B, or shift-in. */
static const char *skip_colours(const char *at)
{
    while (starts_with(at, "\033[") || starts_with(at, "\033(B")) {
        at += 2 + strspn(at + 2, DIGITS ";:?");
        at += is_letter(*at);
        at += *at == '\017';
    }
    return at;
}

/* Whether `text` starts with `shape`, in which 0 stands for any digit. */
static bool has_shape(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '0' ? !is_digit(*text) : *text != *shape)
            return false;
    return true;
}

/* The text after a timestamp such as "2024-12-25T11:06:46.123Z " or "[11:06:46] "; NULL without one. */
static const char *after_timestamp(const char *at)
{
    at += *at == '[';
    if (has_shape(at, "0000-00-00T") || has_shape(at, "0000-00-00 "))
        at += strlen("0000-00-00T");
    if (!has_shape(at, "00:00:00"))
        return NULL;
    at += strspn(at, DIGITS ":.+-Z]");
    return *at == ' ' ? at + 1 : NULL;
}

/* Skips a log level such as "   INFO -  " or "[DEBUG] ", if `at` starts with one. */
static const char *skip_level(const char *at)
{
    const char *word = at + strspn(at, " [");
    char level[sizeof "WARNING"] = "";
    const size_t length = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (length >= sizeof level || !is_one_of(memcpy(level, word, length), "INFO|DEBUG|NOTICE|WARN|WARNING"))
        return at;
    const char *rest = word + length + strspn(word + length, "]:");
    if (starts_with(rest, " - "))
        return rest + strlen(" - ") + (rest[strlen(" - ")] == ' ');
    return *rest == ' ' ? rest + 1 : at;
}

/* Skips a timestamp and log level, and the job and step that `gh run view --log` puts ahead of them. */
static const char *skip_log_prefix(const char *line)
{
    const char *rest = after_timestamp(line), *at = line;
    if (rest)
        return skip_level(rest);
    for (int32_t field = 0; field < 2; field++) {
        at += strcspn(at, "\t\r\n");
        if (*at++ != '\t')
            return line;
    }
    rest = after_timestamp(at);
    return rest ? skip_level(rest) : line;
}

/* Copies a line without its log prefix and colour codes. Returns the end of the copy. */
static char *copy_stripped_line(char *out, const char *line, const char *end)
{
    for (const char *at = skip_log_prefix(skip_colours(line)); (at = skip_colours(at)) < end; at++)
        *out++ = *at;
    return out;
}

struct source ci_log_strip(const struct source *source, struct arena *arena)
{
    struct source plain = *source;
    char *out = plain.text = NEW(arena, char, source->length + 1);
    for (const char *line = source->text, *end; *line; line = end) {
        end = next_line(line);
        out = copy_stripped_line(out, line, end);
    }
    plain.length = (size_t)(out - plain.text);
    return plain;
}

struct source ci_log_without_colours(const struct source *source, struct arena *arena)
{
    return strchr(source->text, '\033') ? ci_log_strip(source, arena) : *source;
}

/* Makes them plain spaces, in place. Text that was copied from a web page has them for some of its spaces. */
static void replace_no_break_spaces(char *text)
{
    char *out = text;
    for (; *text; text++) {
        const bool is_no_break = starts_with(text, "\u00a0");
        *out++ = (char)(is_no_break ? ' ' : *text);
        text += is_no_break;
    }
    *out = '\0';
}

struct ci_log_line ci_log_line(struct arena *arena, const char *start)
{
    const char *end = start + strcspn(start, "\r\n"), *line = skip_colours(start);
    char *text = NEW(arena, char, (size_t)(end - start) + 1);
    copy_stripped_line(text, start, end);
    replace_no_break_spaces(text);
    const bool names_job = !after_timestamp(line) && skip_log_prefix(line) != line && *line != '\t';
    return (struct ci_log_line){trim(text),
                                names_job ? arena_copy_part(arena, line, strcspn(line, "\t")) : NULL};
}

/* The start of the first line from `start` on that has the `length` bytes at `word`; or NULL. */
static const char *find_line_with(const char *start, const char *word, size_t length)
{
    struct short_text copy = {0};
    const char *at = strstr(start, memcpy(copy.text, word, MIN(length, sizeof copy.text - 1)));
    while (at && at > start && at[-1] != '\n' && at[-1] != '\r')
        at--;
    return at;
}

const char *ci_log_find_words(const char *start, const char *words)
{
    for (const char *word = words; start && *word;) {
        const size_t length = strcspn(word, " ");
        const char *line = find_line_with(start, word, length);
        word = line == start || word == words ? skip_blanks(word + length) : words;
        start = line;
    }
    return start;
}

bool ci_log_has_line(const struct source *source, const char *words, bool (*matches)(char *text))
{
    struct arena arena = {0};
    bool found = false;
    for (const char *at = source->text; !found && *at && (at = ci_log_find_words(at, words));
         at = next_line(at)) {
        found = matches(ci_log_line(&arena, at).text);
        arena_rewind(&arena);
    }
    arena_release(&arena);
    return found;
}
