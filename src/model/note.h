/* What the user has found out about an event or a row. */
#pragma once

#include <stdint.h>

#include "src/base/arena.h"
#include "src/model/metric.h"

/* Caches store the names. */
enum state { STATE_NEW, STATE_CONFIRMED, STATE_EXPECTED, STATE_NOISE, STATE_FIXED, STATE_COUNT };
extern const char *const state_names[STATE_COUNT];

/* It names its place, and so outlasts the runs and the search that found the event. */
struct note {
    const char *machine, *order;
    const char *test;   /* "" for the order's event */
    const char *metric; /* "" for any */
    enum state state;
    const char *text, *link; /* either may be "" */
    int64_t time;            /* of the last edit */
};

struct notes VEC_OF(struct note);

/* A note that says nothing stands for none. */
bool note_is_blank(const struct note *note);

bool notes_share_key(const struct note *a, const struct note *b);

/* Whether they say the same, whenever they were written. */
bool note_agrees(const struct note *a, const struct note *b);
bool notes_agree(const struct notes *a, const struct notes *b); /* in any sequence */

/* The note at the same place, or else a blank one there. */
struct note notes_at(const struct notes *notes, const struct note *place);

/* By order and then test, as notes_find() needs them. */
void notes_sort(struct notes *notes);

/* Among one machine's notes, the most particular one for a series at an order: its own, its test's, or the
 * event's. A test of "" asks for the last alone, and needs no quantity. NULL if there is none. */
const struct note *notes_find(const struct notes *notes, const char *order, const char *test,
                              const struct metric *metric);
