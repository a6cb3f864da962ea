#include "src/import/profiles/trace_events.h"

#include <math.h>
#include <string.h>

#include "src/import/profiles/span_pairs.h"
#include "src/import/text/json.h"

/* In microseconds: past the year 2090, and yet the difference of any two fits in 64 bits as nanoseconds. */
static const double latest_time = 4e15;

/* Processes and threads are called by their number until an event names them. */
struct owner {
    const char *id, *name;
    uint32_t process; /* of a thread */
};

/* A thread, or an asynchronous id: the events that can pair with each other. */
struct track {
    bool pairs_by_name; /* an end closes no span of another name */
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
    struct interner words, label_keys, process_keys, thread_keys, track_keys;
    VEC(struct owner) processes, threads;
    VEC(struct track) tracks;
    VEC(struct span_edge) edges;
    struct oddity stray_ends, unfinished, negative, untimed;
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
    oddity->at = oddity->count++ ? MIN(oddity->at, at) : at;
}

/* A number for any value, equal for equal ones, such as 7 and "7"; 0 for none. */
static uint64_t identify(struct trace_events *events, const cJSON *value)
{
    enum { EXACT_DIGITS = 15 }; /* of a double */
    const char *string = cJSON_GetStringValue(value);
    const bool is_numeric = !string || (!string[strspn(string, DIGITS)] && strlen(string) <= EXACT_DIGITS);
    double number;
    if (is_numeric && json_number(value, &number) && number >= 0 && number < 0x1p63 &&
        number == floor(number))
        return (uint64_t)number | UINT64_C(1) << 63;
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
    static const char unnamed[] = "[unnamed]";
    label.name = label.name ? label.name : unnamed;
    const uint32_t number = intern_bytes(&events->scratch, &events->label_keys, &label, sizeof label);
    if (number == events->timeline->labels.count)
        *PUSH(events->sink->arena, &events->timeline->labels) = label;
    return number;
}

static struct span_label label_of(struct trace_events *events, const cJSON *event)
{
    return (struct span_label){kept_text(events, json_member(event, "name"), NULL),
                               kept_text(events, argument(event, "detail"), NULL)};
}

static bool has_member(const cJSON *event, const char *key)
{
    return json_member(event, key) && !cJSON_IsNull(json_member(event, key));
}

/* The event's member `key` is in microseconds after `base`. */
static bool read_time(struct trace_events *events, const struct source *source, const char *key, int64_t base,
                      int64_t *time, struct diag *diag)
{
    const cJSON *value = json_member(source->json, key);
    double number, whole;
    if (!json_number(value, &number) || !(fabs(number) < latest_time) ||
        !(fabs(number + (double)base / 1000) < latest_time))
        return json_expected(source, value, "a time in microseconds, below 4e15", diag);
    const double fraction = modf(number, &whole);
    *time = base + (int64_t)whole * 1000 + llround(fraction * 1000);
    events->latest = MAX(events->latest, *time);
    return true;
}

static void add_span(struct trace_events *events, uint32_t thread, struct span span)
{
    *PUSH(events->sink->arena, &events->timeline->threads.items[thread].spans) = span;
}

/* How the events of a phase pair. Those of different families never do. */
enum family { COMPLETE, SYNCHRONOUS, NESTABLE_ASYNC, LEGACY_ASYNC };

static const struct phase {
    const char *name;
    enum family family;
    bool is_end;
} span_phases[] = {{"X", COMPLETE, false},       {"B", SYNCHRONOUS, false},   {"E", SYNCHRONOUS, true},
                   {"b", NESTABLE_ASYNC, false}, {"e", NESTABLE_ASYNC, true}, {"S", LEGACY_ASYNC, false},
                   {"F", LEGACY_ASYNC, true}};

/* An asynchronous id holds in all processes, unless it is given as `id2.local`. */
static uint32_t track_of(struct trace_events *events, const cJSON *event, enum family family,
                         const struct span_edge *edge)
{
    const bool is_async = family >= NESTABLE_ASYNC;
    uint64_t key[] = {family, is_async ? 0 : edge->thread, 0, 0, 0};
    if (is_async) {
        const cJSON *id2 = json_member(event, "id2"), *local = json_member(id2, "local"),
                    *id = local ? local
                          : id2 ? json_member(id2, "global")
                                : json_member(event, "id");
        key[1] = local || !id ? 1 + (uint64_t)edge->process : 0;
        key[2] = identify(events, id);
        key[3] = identify(events, json_member(event, "cat"));
        key[4] = identify(events, json_member(event, "scope"));
    }
    const uint32_t track = intern_bytes(&events->scratch, &events->track_keys, key, sizeof key);
    if (track == events->tracks.count)
        *PUSH(&events->scratch, &events->tracks) = (struct track){.pairs_by_name = is_async};
    if (edge->is_end && !edge->label.name)
        events->tracks.items[track].pairs_by_name = false;
    return track;
}

static bool take_edge(struct trace_events *events, const struct source *source, const struct phase *phase,
                      struct diag *diag)
{
    struct span_edge edge = {.at = source->json_start,
                             .label = label_of(events, source->json),
                             .thread = thread_of(events, source->json),
                             .is_end = phase->is_end};
    if (!read_time(events, source, "ts", 0, &edge.time, diag))
        return false;
    edge.process = events->threads.items[edge.thread].process;
    edge.track = track_of(events, source->json, phase->family, &edge);
    *PUSH(&events->scratch, &events->edges) = edge;
    return true;
}

/* LLVM adds up the spans of each name, and writes the sum as if it were one more. */
static bool is_sum(const cJSON *event)
{
    const char *name = json_string(event, "name");
    return name && starts_with(name, "Total ") && (argument(event, "avg ms") || argument(event, "count")) &&
           cJSON_GetNumberValue(json_member(event, "ts")) == 0;
}

/* Of a span that was open when the recording stopped, Chrome leaves out the duration and Perfetto writes -1.
 */
static bool is_unfinished(const cJSON *event)
{
    double duration;
    return !has_member(event, "dur") || (json_number(json_member(event, "dur"), &duration) && duration == -1);
}

static bool take_complete(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const cJSON *event = source->json;
    struct span span = {0};
    double duration;
    if (is_sum(event))
        return true;
    if (json_number(json_member(event, "dur"), &duration) && duration < 0) {
        note(&events->negative, source->json_start);
        return true;
    }
    if (!read_time(events, source, "ts", 0, &span.start, diag) ||
        !read_time(events, source, "dur", span.start, &span.end, diag))
        return false;
    span.label = label_number(events, label_of(events, event));
    add_span(events, thread_of(events, event), span);
    return true;
}

static bool take_span_event(struct trace_events *events, const struct source *source,
                            const struct phase *phase, struct diag *diag)
{
    if (!has_member(source->json, "ts")) {
        note(&events->untimed, source->json_start);
        return true;
    }
    if (phase->family == COMPLETE && !is_unfinished(source->json))
        return take_complete(events, source, diag);
    return take_edge(events, source, phase, diag);
}

static void take_metadata(struct trace_events *events, const cJSON *event)
{
    const char *what = json_string(event, "name");
    const uint32_t number = thread_of(events, event);
    struct owner *thread = &events->threads.items[number];
    if (text_equal(what, "thread_name"))
        thread->name = kept_text(events, argument(event, "name"), NULL);
    else if (text_equal(what, "process_name"))
        events->processes.items[thread->process].name = kept_text(events, argument(event, "name"), NULL);
}

/* The other phases are instants, steps, counters and the like, which take no time. */
bool trace_events_take(struct trace_events *events, const struct source *source, struct diag *diag)
{
    const char *phase = json_string(source->json, "ph");
    if (!phase && source->json->child) /* some writers end their list with {} */
        return FAIL(diag, json_locate(source, source->json), "the event has no phase, such as \"ph\": \"X\"");
    for (size_t i = 0; i < COUNT_OF(span_phases); i++)
        if (text_equal(phase, span_phases[i].name))
            return take_span_event(events, source, &span_phases[i], diag);
    if (text_equal(phase, "M"))
        take_metadata(events, source->json);
    return true;
}

static bool holds_shorter(const struct span *outer, const struct span *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end &&
           inner->end - inner->start < outer->end - outer->start;
}

/* Only the file's sequence tells which of two complete events with the same times is the outer one. Clang
 * lists it last, as timeline_finish() wants it, and Chrome first; the thread's other spans show which way the
 * file goes. */
static void list_outer_spans_last(struct thread *thread)
{
    struct span *spans = thread->spans.items;
    const size_t count = thread->spans.count;
    int64_t outer_first = 0;
    for (size_t i = 1; i < count; i++)
        outer_first += holds_shorter(&spans[i - 1], &spans[i]) - holds_shorter(&spans[i], &spans[i - 1]);
    for (size_t i = 0; outer_first > 0 && i < count / 2; i++) {
        const struct span span = spans[i];
        spans[i] = spans[count - 1 - i];
        spans[count - 1 - i] = span;
    }
}

static void split_tracks_by_name(struct trace_events *events)
{
    for (size_t i = 0; i < events->edges.count; i++) {
        struct span_edge *edge = &events->edges.items[i];
        const uint64_t key[] = {edge->track, (uintptr_t)edge->label.name};
        if (events->tracks.items[edge->track].pairs_by_name)
            edge->track = intern_bytes(&events->scratch, &events->track_keys, key, sizeof key);
    }
}

/* `end` is NULL for an unfinished span. */
static void add_pair(struct trace_events *events, const struct span_edge *begin, const struct span_edge *end)
{
    const struct span_label label = {begin->label.name,
                                     end && end->label.detail ? end->label.detail : begin->label.detail};
    add_span(events, begin->thread,
             (struct span){.start = begin->time,
                           .end = end ? end->time : events->latest,
                           .label = label_number(events, label),
                           .is_unfinished = !end});
}

/* Inner spans are added before outer ones. */
static void add_pairs(struct trace_events *events)
{
    const struct span_edge *edges = events->edges.items;
    split_tracks_by_name(events);
    pair_span_edges(events->edges.items, events->edges.count);
    for (size_t i = 0; i < events->edges.count; i++) {
        if (edges[i].is_end && edges[i].partner)
            add_pair(events, edges[i].partner, &edges[i]);
        else if (edges[i].is_end)
            note(&events->stray_ends, edges[i].at);
    }
    for (size_t i = events->edges.count; i-- > 0;) {
        if (edges[i].partner || edges[i].is_end)
            continue;
        add_pair(events, &edges[i], NULL);
        note(&events->unfinished, edges[i].at);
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
    for (size_t i = 0; i < events->threads.count; i++) {
        const struct owner *thread = &events->threads.items[i];
        list_outer_spans_last(&events->timeline->threads.items[i]);
        events->timeline->threads.items[i].name =
            arena_printf(events->sink->arena, "%s · %s",
                         owner_name(&events->scratch, &events->processes.items[thread->process], "process"),
                         owner_name(&events->scratch, thread, "thread"));
    }
    add_pairs(events);
    mention(events, source, events->unfinished,
            "without an end, drawn as unfinished and left out of the totals");
    mention(events, source, events->stray_ends, "without a beginning, left out");
    mention(events, source, events->negative, "with a negative duration, left out");
    mention(events, source, events->untimed, "with no \"ts\", left out");
    arena_release(&events->scratch);
    timeline_finish(events->timeline);
    return events->timeline;
}
