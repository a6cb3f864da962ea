/* Chrome's trace-event JSON. The events are parsed one at a time, as a tree of them all would take ten times
 * the size of the file. */
#include <string.h>

#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/trace_events.h"
#include "src/import/text/json.h"

enum { MAX_FIRST_EVENT_BYTES = 1 << 16 }; /* recognise() looks no further */

static const char events_key[] = "\"traceEvents\"";

static bool recognise(const struct source *source)
{
    const char *start = skip_blanks(source->text);
    if (*start == '{')
        return strstr(start, events_key) && json_find_member(start, events_key);
    if (*start != '[')
        return false;
    cJSON *first = cJSON_ParseWithLength(start + 1, strnlen(start + 1, MAX_FIRST_EVENT_BYTES));
    const bool is_event = json_string(first, "ph") && (json_member(first, "pid") || json_member(first, "ts"));
    cJSON_Delete(first);
    return is_event;
}

static bool fail_expected(const struct source *source, const char *at, const char *expected,
                          struct diag *diag)
{
    if (!*at)
        return FAIL(diag, source_locate(source, at),
                    "the JSON stops before it is closed; was the file cut off?");
    const size_t shown = strcspn(at, "\r\n");
    return FAIL(diag, source_locate(source, at), "expected %s, found \"%.*s\"", expected, (int)MIN(shown, 30),
                at);
}

/* Reads the list at `*cursor` and moves past it. If `is_bare`, the list is the whole document and may lack
 * its `]`, so that a program that was killed still leaves a trace. */
static bool read_events(struct trace_events *events, struct source *source, const char **cursor, bool is_bare,
                        struct diag *diag)
{
    if (**cursor != '[')
        return fail_expected(source, *cursor, "a list of events", diag);
    const char *at = skip_blanks(*cursor + 1);
    while (*at && *at != ']') {
        if (*at != '{')
            return fail_expected(source, at, "an event in braces", diag);
        if (!json_parse(source, at, diag) || !trace_events_add(events))
            return false;
        at = skip_blanks(source->json_end);
        if (*at && *at != ',' && *at != ']')
            return fail_expected(source, at, "a comma or ] after the event", diag);
        at = skip_blanks(at + (*at == ','));
    }
    *cursor = *at ? skip_blanks(at + 1) : at;
    return *at || is_bare || fail_expected(source, at, "]", diag);
}

/* Moves past the members that follow the events, and the object's `}`. */
static bool skip_members(struct source *source, const char **cursor, struct diag *diag)
{
    const char *at = *cursor;
    while (*at == ',' || *at == ':') {
        if (!*skip_blanks(at + 1))
            return fail_expected(source, skip_blanks(at + 1), "a member", diag);
        if (!json_parse(source, skip_blanks(at + 1), diag))
            return false;
        at = skip_blanks(source->json_end);
    }
    *cursor = *at ? skip_blanks(at + 1) : at;
    return *at == '}' || fail_expected(source, at, "a comma or }", diag);
}

static bool read_document(struct trace_events *events, struct source *source, struct diag *diag)
{
    const char *start = skip_blanks(source->text);
    const bool is_bare = *start != '{';
    const char *at = is_bare ? start : json_find_member(start, events_key);
    if (!at)
        return FAIL(diag, source_locate(source, start), "expected an object with %s", events_key);
    if (!read_events(events, source, &at, is_bare, diag) || (!is_bare && !skip_members(source, &at, diag)))
        return false;
    return !*at || FAIL(diag, source_locate(source, at),
                        "the JSON is closed, yet the file goes on; give each trace a file of its own");
}

static bool read_trace(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct source copy = *source;
    struct trace_events *events = trace_events_begin(&copy, sink, diag);
    const bool ok = read_document(events, &copy, diag);
    json_release(&copy);
    const struct timeline_trace *timeline = trace_events_end(events);
    if (!ok)
        return false;
    const size_t spans = timeline->span_count + timeline->unfinished_count;
    if (!spans)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "holds no spans: no event with a usable time has the \"ph\" X, B, b or S");
    struct new_profile_file *file = sink_new_profile_file(sink, source);
    file->profile_file.timeline = timeline;
    file->entry.spans = (int64_t)spans;
    return true;
}

const struct format chrome_trace_format = {
    .name = "chrome-trace",
    .summary = "Chrome trace events, as from Chrome or clang -ftime-trace",
    .kind = FORMAT_WRAPPED,
    .recognise = recognise,
    .read = read_trace,
    .is_profile_file = true,
};
