/* What Chrome's trace events mean: from one event after another to a timeline. */
#pragma once

#include "src/import/sink.h"
#include "src/model/profile/timeline.h"

struct trace_events *trace_events_begin(struct sink *sink);

/* Takes the event that is the source's current document. */
bool trace_events_take(struct trace_events *events, const struct source *source, struct diag *diag);

/* Call it after a failure too, as it frees `events`. The timeline lives in the sink's arena. */
const struct timeline_trace *trace_events_end(struct trace_events *events, const struct source *source);
