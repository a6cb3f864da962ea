#include "src/import/profiles/trace_events.h"

#include <math.h>
#include <string.h>

#include "src/import/profiles/span_pairs.h"
#include "src/import/text/json.h"

/* Past the year 2090, and yet the difference of any two times fits in 64 bits as nanoseconds. */
static const double max_time_us = 4e15;

/* A process or a thread. `name` is NULL until a metadata event gives one. */
struct named_id {
    const char *id, *name;
    uint32_t process; /* of a thread */
};

/* How many events have one kind of fault, and where the first of them is. */
struct anomaly {
    size_t count;
    const char *at;
};

struct trace_events {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct arena scratch; /* holds all but the timeline */
    struct timeline_trace *timeline;
    struct interner words, label_keys, process_keys, thread_keys, track_keys;
    VEC(struct named_id) processes, threads;
    VEC(bool) pairs_by_name; /* by track: an end closes no span of another name */
    VEC(struct span_edge) edges;
    struct anomaly stray_ends, unfinished, negative, untimed; /* no beginning; no end; "dur" < 0; no "ts" */
    int64_t latest_time; /* of all events so far; unfinished spans end there */
};

struct trace_events *trace_events_begin(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct trace_events *events = NEW(sink->arena, struct trace_events, 1);
    *events = (struct trace_events){
        source, sink, diag, .timeline = NEW(sink->arena, struct timeline_trace, 1), .latest_time = INT64_MIN};
    return events;
}

static void count_anomaly(struct anomaly *anomaly, const char *at)
{
    anomaly->at = anomaly->count++ ? MIN(anomaly->at, at) : at;
}

/* A number that is equal for equal JSON values, such as 7 and "7"; 0 for a missing value. */
static uint64_t value_key(struct trace_events *events, const cJSON *value)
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

/* The value as text in the sink's arena, at the same address for equal texts; `otherwise` if it is empty. */
static const char *interned_text(struct trace_events *events, const cJSON *value, const char *otherwise)
{
    const char *text = json_text(&events->scratch, value);
    if (!text || !*text)
        return otherwise;
    const uint32_t number = intern(events->sink->arena, &events->words, text);
    return events->words.keys.items[number].text;
}

static uint32_t find_or_add_thread(struct trace_events *events, const cJSON *event)
{
    const cJSON *pid = json_member(event, "pid"), *tid = json_member(event, "tid");
    const uint64_t key[] = {value_key(events, pid), value_key(events, tid)};
    const uint32_t thread = intern_bytes(&events->scratch, &events->thread_keys, key, sizeof key);
    if (thread < events->threads.count)
        return thread;
    const uint32_t process = intern_bytes(&events->scratch, &events->process_keys, key, sizeof *key);
    if (process == events->processes.count)
        *PUSH(&events->scratch, &events->processes) =
            (struct named_id){.id = interned_text(events, pid, "0")};
    *PUSH(&events->scratch, &events->threads) =
        (struct named_id){.id = interned_text(events, tid, "0"), .process = process};
    *PUSH(events->sink->arena, &events->timeline->threads) = (struct thread){0};
    return thread;
}

static const cJSON *event_argument(const cJSON *event, const char *key)
{
    return json_member(json_member(event, "args"), key);
}

static uint32_t intern_label(struct trace_events *events, struct span_label label)
{
    static const char unnamed[] = "[unnamed]";
    label.name = label.name ? label.name : unnamed;
    const uint32_t number = intern_bytes(&events->scratch, &events->label_keys, &label, sizeof label);
    if (number == events->timeline->labels.count)
        *PUSH(events->sink->arena, &events->timeline->labels) = label;
    return number;
}

static struct span_label read_label(struct trace_events *events, const cJSON *event)
{
    return (struct span_label){interned_text(events, json_member(event, "name"), NULL),
                               interned_text(events, event_argument(event, "detail"), NULL)};
}

static bool has_member(const cJSON *event, const char *key)
{
    return json_member(event, key) && !cJSON_IsNull(json_member(event, key));
}

/* Sets `time`, in ns, to `base` plus the microseconds in the event's member `key`. Raises `latest_time`. */
static bool read_time(struct trace_events *events, const char *key, int64_t base, int64_t *time)
{
    const cJSON *value = json_member(events->source->json, key);
    double number, whole;
    if (!json_number(value, &number) || !(fabs(number) < max_time_us) ||
        !(fabs(number + (double)base / 1000) < max_time_us))
        return json_fail_expected(events->source, value, "a time in microseconds, below 4e15", events->diag);
    const double fraction = modf(number, &whole);
    *time = base + (int64_t)whole * 1000 + llround(fraction * 1000);
    events->latest_time = MAX(events->latest_time, *time);
    return true;
}

static void add_span(struct trace_events *events, uint32_t thread, struct span span)
{
    *PUSH(events->sink->arena, &events->timeline->threads.items[thread].spans) = span;
}

/* Only events whose phases are of one family pair with each other. */
enum phase_family { COMPLETE, SYNCHRONOUS, NESTABLE_ASYNC, LEGACY_ASYNC };

static const struct phase {
    const char *name;
    enum phase_family family;
    bool is_end;
} span_phases[] = {{"X", COMPLETE, false},       {"B", SYNCHRONOUS, false},   {"E", SYNCHRONOUS, true},
                   {"b", NESTABLE_ASYNC, false}, {"e", NESTABLE_ASYNC, true}, {"S", LEGACY_ASYNC, false},
                   {"F", LEGACY_ASYNC, true}};

/* The number of the edge's track, within which edges pair: a thread, or an asynchronous id. An id holds in
 * all processes, unless it is `id2.local`. An end without a name clears the track's `pairs_by_name`. */
static uint32_t find_or_add_track(struct trace_events *events, const cJSON *event, enum phase_family family,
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
        key[2] = value_key(events, id);
        key[3] = value_key(events, json_member(event, "cat"));
        key[4] = value_key(events, json_member(event, "scope"));
    }
    const uint32_t track = intern_bytes(&events->scratch, &events->track_keys, key, sizeof key);
    if (track == events->pairs_by_name.count)
        *PUSH(&events->scratch, &events->pairs_by_name) = is_async;
    if (edge->is_end && !edge->label.name)
        events->pairs_by_name.items[track] = false;
    return track;
}

static bool add_edge(struct trace_events *events, const cJSON *event, const struct phase *phase)
{
    struct span_edge edge = {.at = events->source->json_start,
                             .label = read_label(events, event),
                             .thread = find_or_add_thread(events, event),
                             .is_end = phase->is_end};
    if (!read_time(events, "ts", 0, &edge.time))
        return false;
    edge.process = events->threads.items[edge.thread].process;
    edge.track = find_or_add_track(events, event, phase->family, &edge);
    *PUSH(&events->scratch, &events->edges) = edge;
    return true;
}

/* Whether the event is LLVM's sum of all spans of one name, which it writes as if it were one more span. */
static bool is_llvm_total(const cJSON *event)
{
    const char *name = json_string(event, "name");
    return name && starts_with(name, "Total ") &&
           (event_argument(event, "avg ms") || event_argument(event, "count")) &&
           cJSON_GetNumberValue(json_member(event, "ts")) == 0;
}

/* Whether an "X" span was open when tracing stopped: Chrome leaves out "dur", and Perfetto writes -1. */
static bool is_unfinished(const cJSON *event)
{
    double duration;
    return !has_member(event, "dur") || (json_number(json_member(event, "dur"), &duration) && duration == -1);
}

static bool add_complete_span(struct trace_events *events, const cJSON *event)
{
    struct span span = {0};
    double duration;
    if (is_llvm_total(event))
        return true;
    if (json_number(json_member(event, "dur"), &duration) && duration < 0) {
        count_anomaly(&events->negative, events->source->json_start);
        return true;
    }
    if (!read_time(events, "ts", 0, &span.start) || !read_time(events, "dur", span.start, &span.end))
        return false;
    span.label = intern_label(events, read_label(events, event));
    add_span(events, find_or_add_thread(events, event), span);
    return true;
}

static bool add_span_event(struct trace_events *events, const cJSON *event, const struct phase *phase)
{
    if (!has_member(event, "ts")) {
        count_anomaly(&events->untimed, events->source->json_start);
        return true;
    }
    if (phase->family == COMPLETE && !is_unfinished(event))
        return add_complete_span(events, event);
    return add_edge(events, event, phase);
}

static void read_thread_or_process_name(struct trace_events *events, const cJSON *event)
{
    const char *what = json_string(event, "name");
    const uint32_t number = find_or_add_thread(events, event);
    struct named_id *thread = &events->threads.items[number];
    if (text_equal(what, "thread_name"))
        thread->name = interned_text(events, event_argument(event, "name"), NULL);
    else if (text_equal(what, "process_name"))
        events->processes.items[thread->process].name =
            interned_text(events, event_argument(event, "name"), NULL);
}

bool trace_events_add(struct trace_events *events)
{
    const cJSON *event = events->source->json;
    const char *phase = json_string(event, "ph");
    if (!phase && event->child) /* some writers end their list with {} */
        return FAIL(events->diag, json_locate(events->source, event),
                    "the event has no phase, such as \"ph\": \"X\"");
    for (size_t i = 0; i < COUNT_OF(span_phases); i++)
        if (text_equal(phase, span_phases[i].name))
            return add_span_event(events, event, &span_phases[i]);
    if (text_equal(phase, "M"))
        read_thread_or_process_name(events, event);
    return true;
}

static bool strictly_contains(const struct span *outer, const struct span *inner)
{
    return outer->start <= inner->start && inner->end <= outer->end &&
           inner->end - inner->start < outer->end - outer->start;
}

/* Reverses the thread's spans if most outer spans come before their inner ones. Only the file's sequence
 * tells which of two complete events with the same times is the outer. Clang lists the outer last, as
 * timeline_finish() expects, and Chrome lists it first. */
static void list_outer_spans_last(struct thread *thread)
{
    struct span *spans = thread->spans.items;
    const size_t count = thread->spans.count;
    int64_t outer_first = 0;
    for (size_t i = 1; i < count; i++)
        outer_first +=
            strictly_contains(&spans[i - 1], &spans[i]) - strictly_contains(&spans[i], &spans[i - 1]);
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
        if (events->pairs_by_name.items[edge->track])
            edge->track = intern_bytes(&events->scratch, &events->track_keys, key, sizeof key);
    }
}

/* Adds the span between two edges. If `end` is NULL, the span is unfinished and lasts to `latest_time`. */
static void add_pair(struct trace_events *events, const struct span_edge *begin, const struct span_edge *end)
{
    const struct span_label label = {begin->label.name,
                                     end && end->label.detail ? end->label.detail : begin->label.detail};
    add_span(events, begin->thread,
             (struct span){.start = begin->time,
                           .end = end ? end->time : events->latest_time,
                           .label = intern_label(events, label),
                           .is_unfinished = !end});
}

/* Pairs the edges and adds their spans, inner before outer. Counts edges without a partner as anomalies. */
static void add_pairs(struct trace_events *events)
{
    const struct span_edge *edges = events->edges.items;
    split_tracks_by_name(events);
    pair_span_edges(events->edges.items, events->edges.count);
    for (size_t i = 0; i < events->edges.count; i++) {
        if (edges[i].is_end && edges[i].partner)
            add_pair(events, edges[i].partner, &edges[i]);
        else if (edges[i].is_end)
            count_anomaly(&events->stray_ends, edges[i].at);
    }
    for (size_t i = events->edges.count; i-- > 0;) {
        if (edges[i].partner || edges[i].is_end)
            continue;
        add_pair(events, &edges[i], NULL);
        count_anomaly(&events->unfinished, edges[i].at);
    }
}

static const char *display_name(struct arena *arena, const struct named_id *item, const char *kind)
{
    return arena_printf(arena, "%s %s", item->name ? item->name : kind, item->id);
}

static void report_anomaly(struct trace_events *events, struct anomaly anomaly, const char *what)
{
    if (anomaly.count)
        SINK_NOTICE(events->sink, source_locate(events->source, anomaly.at), "%zu span%s %s", anomaly.count,
                    plural(anomaly.count), what);
}

const struct timeline_trace *trace_events_end(struct trace_events *events)
{
    for (size_t i = 0; i < events->threads.count; i++) {
        const struct named_id *thread = &events->threads.items[i];
        list_outer_spans_last(&events->timeline->threads.items[i]);
        events->timeline->threads.items[i].name =
            arena_printf(events->sink->arena, "%s · %s",
                         display_name(&events->scratch, &events->processes.items[thread->process], "process"),
                         display_name(&events->scratch, thread, "thread"));
    }
    add_pairs(events);
    report_anomaly(events, events->unfinished,
                   "without an end, drawn as unfinished and left out of the totals");
    report_anomaly(events, events->stray_ends, "without a beginning, left out");
    report_anomaly(events, events->negative, "with a negative duration, left out");
    report_anomaly(events, events->untimed, "with no \"ts\", left out");
    arena_release(&events->scratch);
    timeline_finish(events->timeline);
    return events->timeline;
}
