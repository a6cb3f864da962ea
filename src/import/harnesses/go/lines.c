#include "src/import/harnesses/go/lines.h"

#include <string.h>

#include "src/base/intern.h"
#include "src/import/text/json.h"

/* One package's output. An event may stop in the middle of a line, and another package's may come next. */
struct stream {
    const char *package, *at;
    VEC(char) text; /* of the line so far */
};

struct joiner {
    struct arena *arena;
    struct go_lines lines;
    struct interner packages;
    VEC(struct stream) streams;
};

static void end_line(struct joiner *joiner, struct stream *stream, bool is_unfinished)
{
    const char *line =
        stream->text.count ? arena_copy_part(joiner->arena, stream->text.items, stream->text.count) : "";
    *PUSH(joiner->arena, &joiner->lines.all) =
        (struct go_line){line, stream->package, stream->at, is_unfinished};
    stream->text.count = 0;
}

/* Appends the event's output, or a line for a failed build, to its package's stream. Keeps the first time. */
static void add_event(struct joiner *joiner, const cJSON *event, const char *at)
{
    const char *package = json_string(event, "Package"), *output = json_string(event, "Output");
    const char *date = json_string(event, "Time");
    int64_t time;
    if (joiner->lines.time == NO_TIME && date && date_parse(date, DATE_ORDER_UNKNOWN, &time) == DATE_OK)
        joiner->lines.time = time;
    const uint32_t number = intern(joiner->arena, &joiner->packages, package ? package : "");
    if (number >= joiner->streams.count)
        PUSH(joiner->arena, &joiner->streams)->package = package ? arena_copy(joiner->arena, package) : NULL;
    struct stream *stream = &joiner->streams.items[number];
    stream->at = at;
    if (package && !output && json_string(event, "FailedBuild"))
        output = arena_printf(joiner->arena, "\nFAIL\t%s [build failed]\n", package);
    for (; output && *output; output++)
        if (*output == '\n')
            end_line(joiner, stream, false);
        else if (*output != '\r')
            *PUSH(joiner->arena, &stream->text) = *output;
}

/* Adds the output of an event. False if the line is no event; damaged JSON may then set `broken_event`. */
static bool read_event(struct joiner *joiner, const char *text, const char *at)
{
    text += strspn(text, " \t");
    cJSON *event = *text == '{' ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    const bool is_event = json_string(event, "Action") != NULL;
    if (is_event)
        add_event(joiner, event, at);
    else if (!event && !joiner->lines.broken_event && joiner->streams.count && starts_with(text, "{\""))
        joiner->lines.broken_event = at;
    cJSON_Delete(event);
    return is_event;
}

struct go_lines go_split_lines(const struct source *source, struct arena *arena)
{
    struct joiner joiner = {arena, .lines.time = NO_TIME};
    for (const char *at = source->text; *at; at = next_line(at)) {
        const size_t length = strcspn(at, "\r\n");
        const char *text = arena_copy_part(arena, at, length);
        if (!read_event(&joiner, text, at))
            *PUSH(arena, &joiner.lines.all) = (struct go_line){text, NULL, at, !at[length]};
    }
    for (size_t i = 0; i < joiner.streams.count; i++)
        if (joiner.streams.items[i].text.count)
            end_line(&joiner, &joiner.streams.items[i], true);
    return joiner.lines;
}
