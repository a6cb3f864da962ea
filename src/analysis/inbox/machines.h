/* The machines of an inbox: whether each still reports, and what to call it in little room. */
#pragma once

#include "src/analysis/change.h"

enum activity {
    MACHINE_ACTIVE,
    MACHINE_SILENT,  /* has missed several runs while others reported */
    MACHINE_RETIRED, /* stopped reporting long ago */
};

struct inbox_machine {
    const struct machine *machine;
    const char
        *short_name;  /* the end of its name: enough to tell it from the machines that are not retired */
    int64_t last_run; /* or NO_TIME */
    enum activity activity;
    struct changes changes;     /* the lasting ones, as far as they are known */
    struct changes provisional; /* see provisional.h */
};

struct inbox_machines VEC_OF(struct inbox_machine);

/* Describes the machines, without changes. Activity is judged against the newest run of any of them, not
 * against `now`, so that a bundle looks the same whenever it is opened. */
struct inbox_machines inbox_machines_of(struct arena *arena, const struct machines *machines, int64_t now);

int64_t inbox_newest_run(const struct inbox_machines *machines); /* its time, or NO_TIME */
