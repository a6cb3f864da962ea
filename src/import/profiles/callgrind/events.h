/* The events of a callgrind file: those that cost lines have columns for, and sums of those. */
#pragma once

#include "src/base/intern.h"
#include "src/import/profiles/slice.h"
#include "src/import/text/source.h"
#include "src/model/profile/profile.h"

enum { MAX_EVENTS = 64 };

struct callgrind_event {
    const char *formula;          /* in the text, after the `=` of an `event:` line; NULL if it has none */
    uint64_t factors[MAX_EVENTS]; /* by event: what the formula multiplies it by */
    uint64_t total, part_total;   /* of the cost lines, without calls */
    const char *negative_at;      /* its first negative cost; may be NULL */
};

struct callgrind_events {
    struct interner names; /* as written; they number the events */
    struct callgrind_event items[MAX_EVENTS];
    uint8_t columns[MAX_EVENTS], derived[MAX_EVENTS]; /* numbers of events */
    size_t column_count, derived_count;
    uint8_t first; /* the first column of the first part */
};

/* Each takes the text after the line's colon. */
bool events_read_columns(struct arena *arena, struct callgrind_events *events, const struct source *source,
                         const char *at, struct diag *diag);
bool events_read_formula(struct arena *arena, struct callgrind_events *events, const struct source *source,
                         const char *at, struct diag *diag);

/* Evaluates the formulas, which may precede the events that they name. Call it after a part's header. */
bool events_resolve_formulas(struct arena *arena, struct callgrind_events *events,
                             const struct source *source, struct diag *diag);

/* Fills in the derived events of `values`, which is by event. False if one exceeds 64 bits. */
bool events_derive(const struct callgrind_events *events, uint64_t *values);

/* A profile with the `name`, `unit`, `decimals` and `is_exact` that an event's name implies. */
struct profile event_describe(struct arena *arena, const char *written);
