/* A seeded walk through the explorer, in the test's own process. It learns the screens and their keys from
 * the bindings of whatever is in front, and does the explorer's slow work itself, so no clock has a say.
 * It cannot start a command: self_process_run() refuses in a process that benchtop's main() has not set up.
 *
 * In the environment, WALK_SEED picks another walk, WALK_KEYS sets the number of random keys, and WALK_TRACE
 * has each key printed before it is pressed. */
#pragma once

#include "tests/support/scratch.h"

struct walk_plan {
    const char *arguments; /* of benchtop, a space apart */
    bool needs_search;     /* a key counts as pressed only while the search for changes is under way */
    size_t screens;        /* the fewest that the walk must reach */
    size_t random_keys;    /* pressed after every bound key has been */

    /* Shell commands, NULL last. Now and then, one runs between the random keys. May be NULL. */
    const char *const *meanwhile;
};

/* Starts the explorer as often as it needs to, each time on a fresh copy of cache.db, if that exists. Fails
 * the test unless it pressed every key of every screen that it reached. */
void walk_every_key(struct walk_plan plan);

/* How many kinds of screen the sources define, each in a statement of its own. The live screens do not
 * count, since only a command leads to them. */
size_t count_all_screens(void);
