/* What the user has found out about an event or a row. */
#pragma once

#include <stdint.h>

#include "src/model/metric.h"

/* Caches store the states by name. */
enum note_state { STATE_NEW, STATE_CONFIRMED, STATE_EXPECTED, STATE_NOISE, STATE_FIXED, STATE_COUNT };
extern const char *const note_state_names[STATE_COUNT];

/* A note is keyed by names, and so outlasts the runs and the search that found the event. */
struct note {
    const char *machine, *order;
    const char *test;   /* "" for the order's event */
    const char *metric; /* "" for any */
    enum note_state state;
    const char *text, *link; /* either may be "" */
    int64_t time;            /* of the last edit */
    const char *culprit;     /* the commit that caused the event, which needs no run; NULL or "" for none */
};

struct notes VEC_OF(struct note);

const char *note_culprit(const struct note *note); /* "" for none */

/* Whether the note is new, without text, link or culprit. A blank note stands for no note. */
bool note_is_blank(const struct note *note);

bool notes_share_key(const struct note *a, const struct note *b);

/* Whether the notes have the same state, text, link and culprit, whenever they were written. */
bool note_content_equal(const struct note *a, const struct note *b);
bool notes_equal(const struct notes *a, const struct notes *b); /* in any sequence */

/* The note with the machine, order, test and metric of `key`, or else a blank note with those. */
struct note notes_get(const struct notes *notes, const struct note *key);

void notes_sort(struct notes *notes); /* by order and then test, as notes_find_for_series() needs */

/* Among one machine's notes, the most specific for a series at an order: the series', the test's, or the
 * event's. A test of "" asks for the event's alone, and needs no metric. NULL if there is none. */
const struct note *notes_find_for_series(const struct notes *notes, const char *order, const char *test,
                                         const struct metric *metric);

enum note_field { NOTE_FIELD_TEXT, NOTE_FIELD_LINK, NOTE_FIELD_STATE, NOTE_FIELD_CULPRIT };

/* `text`, followed by a quotation of a field's displaced value, as in " (earlier link: bug/1)". */
char *note_quote(struct arena *arena, const char *text, enum note_field field, const char *displaced);

/* Merges a note from another database into `note`, which has the same key; false if nothing changes. Each
 * fills the other's empty fields. Where both have a value, the later note wins, and a tie goes to `note`,
 * except against the state `expected`. If `incoming` wins, the text quotes the displaced text, link and
 * culprit. Texts are borrowed, or made in the arena. */
bool note_merge(struct arena *arena, struct note *note, const struct note *incoming);
