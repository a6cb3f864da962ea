/* Builds a timeline from Chrome's trace events, one event at a time. */
#pragma once

#include "src/import/sink.h"
#include "src/model/profile/timeline.h"

/* `source` is borrowed until trace_events_end(). */
struct trace_events *trace_events_begin(const struct source *source, struct sink *sink, struct diag *diag);

/* Adds the event that is the source's current JSON document. */
bool trace_events_add(struct trace_events *events);

/* Returns the timeline, which lives in the sink's arena. Call this after a failure too, to free `events`. */
const struct timeline_trace *trace_events_end(struct trace_events *events);
