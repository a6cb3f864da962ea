#include "src/import/profiles/perf/script_line.h"

#include "src/base/text.h"

/* perf pads these fields on the left, which tells a period from a thread's id, and an address from both. */
enum { PERIOD_WIDTH = 10, ADDRESS_WIDTH = 16 };

/* The word after `at`; empty at the end of the line. */
static struct slice next_word(const char *at)
{
    at += strspn(at, " \t");
    return (struct slice){at, at + strcspn(at, BLANKS)};
}

static bool is_made_of(struct slice word, const char *characters)
{
    return word.start < word.end && word.start + strspn(word.start, characters) == word.end;
}

static bool is_address(struct slice word)
{
    return is_made_of(word, HEX_DIGITS) && slice_length(word) <= ADDRESS_WIDTH;
}

static struct slice without_offset(struct slice text)
{
    const char *digits = text.end;
    while (digits > text.start && (is_digit(digits[-1]) || (digits[-1] >= 'a' && digits[-1] <= 'f')))
        digits--;
    return digits - text.start > 3 && starts_with(digits - 3, "+0x") ? (struct slice){text.start, digits - 3}
                                                                     : text;
}

/* The bracket that opens the object, or NULL. Symbols have brackets too, and other fields may follow. */
static const char *find_object(struct slice rest)
{
    const char *last = NULL;
    for (const char *at = rest.start; (at = memchr(at, '(', (size_t)(rest.end - at))); at++) {
        if (at[-1] == ' ' && (at[1] == '/' || at[1] == '['))
            return at;
        last = at[-1] == ' ' && !starts_with(at, "(deleted))") ? at : last;
    }
    return last && memchr(last, ')', (size_t)(rest.end - last - 1)) == NULL && rest.end[-1] == ')' ? last
                                                                                                   : NULL;
}

/* The bracket that closes the object, whose path may have brackets too: "(/b (old)/a (deleted))". */
static const char *find_object_end(const char *open, const char *end)
{
    const char *close = NULL;
    size_t depth = 0;
    for (const char *at = open; at < end; at++) {
        depth += *at == '(';
        if (*at != ')')
            continue;
        close = at;
        depth -= depth > 0;
        if (!depth && (at + 1 == end || at[1] == ' '))
            break;
    }
    return close;
}

static struct slice without_deleted_mark(struct slice object)
{
    static const char mark[] = " (deleted)";
    if (slice_length(object) > strlen(mark) && starts_with(object.end - strlen(mark), mark))
        object.end -= strlen(mark);
    return object;
}

bool script_parse_frame(const char *at, struct script_frame *frame)
{
    *frame = (struct script_frame){.address = next_word(at)};
    if (!is_address(frame->address))
        return false;
    struct slice rest = {frame->address.end + strspn(frame->address.end, " \t"), NULL};
    rest.end = rest.start + strcspn(rest.start, "\r\n");
    while (rest.end > rest.start && rest.end[-1] == ' ')
        rest.end--;
    const char *open = find_object(rest), *close = open ? find_object_end(open, rest.end) : NULL;
    if (close) {
        frame->is_inlined = starts_with(open, "(inlined)");
        frame->object = without_deleted_mark(without_offset((struct slice){open + 1, close}));
        rest.end = MAX(rest.start, open - 1);
    }
    frame->symbol = without_offset(rest);
    return true;
}

static bool is_time(struct slice word)
{
    const char *point = word.start + strspn(word.start, DIGITS);
    return point > word.start && *point == '.' && word.end[-1] == ':' &&
           is_made_of((struct slice){point + 1, word.end - 1}, DIGITS);
}

static bool is_event(struct slice word)
{
    return slice_length(word) > 1 && word.end[-1] == ':';
}

/* The last address that is padded as an instruction's is; a data address may come before it. One after a tab
 * is in a call chain. */
static const char *find_padded_address(const char *at)
{
    const char *found = NULL;
    for (struct slice word; word = next_word(at), word.start < word.end; at = word.end)
        if (word.end - at > ADDRESS_WIDTH && is_address(word) && !memchr(at, '\t', (size_t)(word.start - at)))
            found = word.start;
    return found;
}

/* Without a time, the event is the last word with a colon, as a command may have such a word too. */
static void parse_without_time(const char *line, struct script_header *header)
{
    struct slice previous = {line, line}, word;
    for (; word = next_word(previous.end), word.start < word.end && word.start != header->frame;
         previous = word) {
        const bool is_padded = word.end - previous.end >= PERIOD_WIDTH + (previous.end > line);
        const bool is_command = previous.end == line && word.end - line == ADDRESS_WIDTH;
        if (is_event(word))
            header->event = (struct slice){word.start, word.end - 1};
        else if (header->event.start && memchr(header->event.start, ':', slice_length(header->event)))
            return; /* a tracepoint's own text follows */
        else if (is_made_of(word, DIGITS) && is_padded && !is_command)
            *header = (struct script_header){.period = word, .frame = header->frame};
        else if (is_made_of(word, DIGITS "/[]-"))
            header->event = (struct slice){0};
    }
}

struct script_header script_parse_header(const char *at)
{
    struct slice word = next_word(at);
    while (word.start < word.end && !is_time(word))
        word = next_word(word.end);
    struct script_header header = {.has_time = word.start < word.end};
    header.frame = find_padded_address(header.has_time ? word.end : at);
    if (!header.has_time) {
        parse_without_time(at, &header);
        return header;
    }
    word = next_word(word.end);
    if (is_made_of(word, DIGITS) && word.start != header.frame) {
        header.period = word;
        word = next_word(word.end);
    }
    if (!is_event(word))
        return header;
    header.event = (struct slice){word.start, word.end - 1};
    struct script_frame frame;
    if (!header.frame && script_parse_frame(word.end, &frame) && frame.object.start)
        header.frame = frame.address.start; /* the padding was lost, as on a web page */
    return header;
}
