/* Builds a timeline from Chrome's trace events, one at a time. An event's phase, "ph", says what it is: a
 * complete span, a span's beginning or end (an edge), metadata, and so on. */
#pragma once

#include "src/import/sink.h"
#include "src/model/profile/timeline.h"

/* Starts an empty timeline. `source` is borrowed until trace_events_end(). */
struct trace_events *trace_events_begin(const struct source *source, struct sink *sink, struct diag *diag);

/* Adds the event that is the source's current JSON document. Ignores instants, counters and the like. */
bool trace_events_add(struct trace_events *events);

/* Finishes and returns the timeline, in the sink's arena, with notices. Call it after a failure too. */
const struct timeline_trace *trace_events_end(struct trace_events *events);
