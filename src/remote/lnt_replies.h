/* Reading the replies of LNT's REST API, each a source of parsed JSON. Results live in the arena. */
#pragma once

#include "src/import/sink.h"

struct server_run {
    int64_t id, time;
    const char *order;

    /* A digest of the run's entry in the server's list: machine, id, order, times and parameters. The
     * list says nothing of samples, so a replacement that changes only those looks the same. */
    const char *listing;
    uint64_t entry_digest; /* the same without the machine */
    bool is_recent;        /* see lnt_mark_recent() */
};

struct server_machine {
    int64_t id;
    const char *server_name;
    const char *name;            /* in the cache, once assigned: the second machine of a name is "NAME #2" */
    VEC(struct server_run) runs; /* by id */
};

struct server_machines VEC_OF(struct server_machine);

/* GET schema: adds the suite's schema to the sink, corrected if it is one of LNT's own, nts or compile. */
bool lnt_read_schema_reply(const struct source *source, struct sink *sink, struct diag *diag);

/* GET machines: the machines, sorted by id, without their runs. */
bool lnt_read_machines_reply(const struct source *source, struct arena *arena,
                             struct server_machines *machines, struct diag *diag);

/* GET machines/ID: adds the machine's runs. The machine must have its `name`, which their listings cover. */
bool lnt_read_machine_reply(const struct source *source, struct arena *arena, struct server_machine *machine,
                            struct diag *diag);

/* The `listing` that the run would have on a machine of this name. */
struct short_text lnt_run_listing(const struct server_run *run, const char *machine);

/* GET runs/ID: adds the run to the sink, and finishes the sink. */
bool lnt_read_run_reply(const struct source *source, const char *suite, struct sink *sink, struct diag *diag);

const char *lnt_error_text(const struct source *source); /* the text of an error reply, or NULL */

/* Sets `is_recent` on the last `count` runs, in the sequence that their orders will have in the cache. */
void lnt_mark_recent(struct server_machine *machine, size_t count);
