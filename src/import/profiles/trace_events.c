#include "src/import/profiles/trace_events.h"

#include <math.h>
#include <string.h>

#include "src/import/json.h"

/* In microseconds: past the year 2090, and yet the difference of any two fits in 64 bits as nanoseconds. */
static const double latest_time = 4e15;

/* Processes and threads are called by their number until an event names them. */
struct owner {
    const char *id, *name;
    uint32_t process; /* of a thread */
};

struct begun {
    struct span span;
    uint32_t thread;
    const char *at; /* in the text */
};

/* The spans that one kind of end could close, the latest last. */
struct pending {
    struct begun *items;
    size_t count, capacity;
};

/* How often something happened, and where first. */
struct oddity {
    size_t count;
    const char *at;
};

struct trace_events {
    struct sink *sink;
    struct arena scratch; /* holds all but the timeline */
    struct timeline_trace *timeline;
    struct interner words, label_keys, process_keys, thread_keys, pending_keys;
    VEC(struct owner) processes, threads;
    VEC(struct pending) pending;
    struct oddity stray_ends, unended, old_async;
    int64_t latest;
};

struct trace_events *trace_events_begin(struct sink *sink)
{
    struct trace_events *events = NEW(sink->arena, struct trace_events, 1);
    *events = (struct trace_events){
        .sink = sink, .timeline = NEW(sink->arena, struct timeline_trace, 1), .latest = INT64_MIN};
    return events;
}

static void note(struct oddity *oddity, const char *at)
{
    oddity->at = oddity->count++ ? LESSER(oddity->at, at) : at;
}

/* A number for any value, equal for equal ones; 0 for none. */
static uint64_t identify(struct trace_events *events, const cJSON *value)
{
    if (cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble < 0x1p63)
        return (uint64_t)value->valuedouble | UINT64_C(1) << 63;
    const char *text = json_text(&events->scratch, value);
    return text ? 1 + (uint64_t)intern(events->sink->arena, &events->words, text) : 0;
}

static const char *kept_text(struct trace_events *events, const cJSON *value, const char *otherwise)
{
    const char *text = json_text(&events->scratch, value);
    if (!text || !*text)
        return otherwise;
    const uint32_t number = intern(events->sink->arena, &events->words, text);
    return events->words.keys.items[number].text;
}

static uint32_t thread_of(struct trace_events *events, const cJSON *event)
{
    const cJSON *pid = json_member(event, "pid"), *tid = json_member(event, "tid");
    const uint64_t key[] = {identify(events, pid), identify(events, tid)};
    const uint32_t thread = intern_bytes(&events->scratch, &events->thread_keys, key, sizeof key);
    if (thread < events->threads.count)
        return thread;
    const uint32_t process = intern_bytes(&events->scratch, &events->process_keys, key, sizeof *key);
    if (process == events->processes.count)
        *PUSH(&events->scratch, &events->processes) = (struct owner){.id = kept_text(events, pid, "0")};
    *PUSH(&events->scratch, &events->threads) =
        (struct owner){.id = kept_text(events, tid, "0"), .process = process};
    *PUSH(events->sink->arena, &events->timeline->threads) = (struct thread){0};
    return thread;
}

static const cJSON *argument(const cJSON *event, const char *key)
{
    return json_member(json_member(event, "args"), key);
}

static uint32_t label_number(struct trace_events *events, struct span_label label)
{
    const uint32_t number = intern_bytes(&events->scratch, &events->label_keys, &label, sizeof label);
    if (number == events->timeline->labels.count)
        *PUSH(events->sink->arena, &events->timeline->labels) = label;
    return number;
}

static uint32_t label_of(struct trace_events *events, const cJSON *event)
{
    return label_number(events,
                        (struct span_label){kept_text(events, json_member(event, "name"), "[unnamed]"),
                                            kept_text(events, argument(event, "detail"), NULL)});
}

/* The member `key` is in microseconds after `base`. */
static bool read_time(struct trace_events *events, const struct source *source, const char *key, int64_t base,
                      int64_t *time, struct diag *diag)
{
    const cJSON *value = json_member(source->json, key);
    double number, whole;
    if (!value)
        return FAIL(diag, json_locate(source, source->json), "the event has no \"%s\"", key);
    if (!json_number(value, &number) || !(fabs(number) < latest_time) ||
        !(fabs(number + (double)base / 1000) < latest_time))
        return json_expected(source, value, "a time in microseconds, below 4e15", diag);
    const double fraction = modf(number, &whole);
    *time = base + (int64_t)whole * 1000 + llround(fraction * 1000);
    events->latest = GREATER(events->latest, *time);
    return true;
}

static void add_span(struct trace_events *events, uint32_t thread, struct span span)
{
    *PUSH(events->sink->arena, &events->timeline->threads.items[thread].spans) = span;
}

/* LLVM adds up the spans of each name, and writes the sum as if it were one more. */
static bool is_sum(const cJSON *event)
{
    const char *name = json_string(event, "name");
    return name && starts_with(name, "Total ") && (argument(event, "avg ms") || argument(event, "count")) &&
           cJSON_GetNumberValue(json_member(event, "ts")) == 0;
}

static bool take_complete(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const cJSON *event = source->json;
    struct span span = {0};
    if (is_sum(event))
        return true;
    if (!read_time(events, source, "ts", 0, &span.start, diag) ||
        !read_time(events, source, "dur", span.start, &span.end, diag))
        return false;
    if (span.end < span.start)
        return json_expected(source, json_member(event, "dur"), "a duration of 0 or more", diag);
    span.label = label_of(events, event);
    add_span(events, thread_of(events, event), span);
    return true;
}

/* B and E pair within a thread. The asynchronous b and e pair by their identity, on any thread. */
static struct pending *pending_for(struct trace_events *events, const cJSON *event, uint32_t thread)
{
    static const char *const identity[] = {"cat", "scope", "id", "id2", "name"};
    const bool is_async = strchr("be", *json_string(event, "ph")) != NULL;
    uint64_t key[1 + COUNT_OF(identity)] = {is_async ? events->threads.items[thread].process : thread};
    for (size_t i = 0; is_async && i < COUNT_OF(identity); i++)
        key[1 + i] = identify(events, json_member(event, identity[i]));
    const uint32_t number =
        intern_bytes(&events->scratch, &events->pending_keys, key, is_async ? sizeof key : sizeof *key);
    return number < events->pending.count ? &events->pending.items[number]
                                          : PUSH(&events->scratch, &events->pending);
}

static bool take_begin(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const cJSON *event = source->json;
    struct begun begun = {
        .span.label = label_of(events, event), .thread = thread_of(events, event), .at = source->json_start};
    if (!read_time(events, source, "ts", 0, &begun.span.start, diag))
        return false;
    struct pending *pending = pending_for(events, event, begun.thread);
    *PUSH(&events->scratch, pending) = begun;
    return true;
}

/* The latest open span of the end's name. An end need have no name, nor its span's, so else the latest. */
static struct begun take_begun(const struct trace_events *events, struct pending *pending, const char *name)
{
    enum { FARTHEST_BACK = 256 }; /* or ends with other names would take quadratic time */
    struct begun *last = &pending->items[pending->count - 1], *found = NULL;
    for (size_t back = 0; name && !found && back < LESSER(pending->count, FARTHEST_BACK); back++)
        if (text_equal(events->timeline->labels.items[(last - back)->span.label].name, name))
            found = last - back;
    found = found ? found : last;
    const struct begun begun = *found;
    memmove(found, found + 1, (size_t)(last - found) * sizeof *found);
    pending->count--;
    return begun;
}

/* In the file's sequence, not by time: clang gives all includes one identity, and ends each at once. */
static bool take_end(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const cJSON *event = source->json;
    struct pending *pending = pending_for(events, event, thread_of(events, event));
    int64_t end = 0;
    if (!read_time(events, source, "ts", 0, &end, diag))
        return false;
    if (!pending->count) {
        note(&events->stray_ends, source->json_start);
        return true;
    }
    struct begun begun = take_begun(events, pending, json_string(event, "name"));
    struct span_label label = events->timeline->labels.items[begun.span.label];
    if (end < begun.span.start)
        return FAIL(diag, json_locate(source, event), "this ends \"%.60s\" before it began", label.name);
    label.detail = kept_text(events, argument(event, "detail"), label.detail);
    add_span(events, begun.thread,
             (struct span){.start = begun.span.start, .end = end, .label = label_number(events, label)});
    return true;
}

static bool take_metadata(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const char *what = json_string(source->json, "name");
    const uint32_t number = thread_of(events, source->json);
    struct owner *thread = &events->threads.items[number];
    (void)diag;
    if (text_equal(what, "thread_name"))
        thread->name = kept_text(events, argument(source->json, "name"), NULL);
    else if (text_equal(what, "process_name"))
        events->processes.items[thread->process].name =
            kept_text(events, argument(source->json, "name"), NULL);
    return true;
}

static bool take_old_async(struct trace_events *events, const struct source *source, struct diag *diag)
{
    (void)diag;
    note(&events->old_async, source->json_start);
    return true;
}

/* The other phases are instants, counters and the like, which take no time. */
bool trace_events_take(struct trace_events *events, const struct source *source, struct diag *diag)
{
    static const struct {
        const char *phase;
        bool (*take)(struct trace_events *events, const struct source *source, struct diag *diag);
    } phases[] = {{"X", take_complete}, {"B", take_begin},    {"E", take_end},      {"b", take_begin},
                  {"e", take_end},      {"M", take_metadata}, {"S", take_old_async}};
    const char *phase = json_string(source->json, "ph");
    if (!phase && source->json->child) /* some writers end their list with {} */
        return FAIL(diag, json_locate(source, source->json), "the event has no phase, such as \"ph\": \"X\"");
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        if (text_equal(phase, phases[i].phase))
            return phases[i].take(events, source, diag);
    return true;
}

static void end_pending(struct trace_events *events, struct pending *pending)
{
    while (pending->count) {
        struct begun begun = pending->items[--pending->count];
        begun.span.end = events->latest;
        add_span(events, begun.thread, begun.span);
        note(&events->unended, begun.at);
    }
}

static const char *owner_name(struct arena *arena, const struct owner *owner, const char *kind)
{
    return arena_printf(arena, "%s %s", owner->name ? owner->name : kind, owner->id);
}

static void mention(struct trace_events *events, const struct source *source, struct oddity oddity,
                    const char *what)
{
    if (oddity.count)
        SINK_NOTICE(events->sink, source_locate(source, oddity.at), "%zu span%s %s", oddity.count,
                    plural(oddity.count), what);
}

const struct timeline_trace *trace_events_end(struct trace_events *events, const struct source *source)
{
    for (size_t i = 0; i < events->pending.count; i++)
        end_pending(events, &events->pending.items[i]);
    for (size_t i = 0; i < events->threads.count; i++) {
        const struct owner *thread = &events->threads.items[i];
        events->timeline->threads.items[i].name =
            arena_printf(events->sink->arena, "%s · %s",
                         owner_name(&events->scratch, &events->processes.items[thread->process], "process"),
                         owner_name(&events->scratch, thread, "thread"));
    }
    mention(events, source, events->unended, "without an end, taken to last as long as the trace");
    mention(events, source, events->stray_ends, "without a beginning, left out");
    mention(events, source, events->old_async, "of the obsolete phases S and F, left out");
    arena_release(&events->scratch);
    timeline_settle(events->timeline);
    return events->timeline;
}
