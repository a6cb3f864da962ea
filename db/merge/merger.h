/* Private to db/: the state of a merge under way. */
#pragma once

#include "db/merge/options.h"
#include "db/write/write_private.h"

struct alias {
    const char *machine, *old_name, *new_name; /* a renamed test; `machine` is "" for any */
};

struct merger {
    struct db *from;
    struct writer writer;
    const struct merge_options *options;
    struct arena *arena;
    VEC(struct alias) aliases; /* the renamed tests of `from`; read only for a subset */
    bool skips_history;        /* `from` is a bundle whose history stays out, with the notes on it */

    int64_t last_own_machine; /* machines with higher ids came with this merge */
    struct texts withheld;    /* describes what was left out because it would change the user's verdicts */

    struct interner names, keys; /* for merger_copied_name() */
    struct texts copied;         /* its answers, by the number that `keys` gives to the question */
};

static inline bool merge_ok(const struct merger *merger)
{
    return !merger->from->failed && !merger->writer.db->failed;
}

/* Stores a batch of one run, after the options have renamed it and `before_run`, which gets `done` and may
 * cancel, has seen it. `digest` is as for write_batch(). */
void merger_store(struct merger *merger, struct arena *arena, const struct batch *batch,
                  const int64_t *digest, double done);

enum name_kind { NAME_MACHINE, NAME_ORDER, NAME_TEST, NAME_METRIC, NAME_KIND_COUNT };

/* The name under which a machine, order, test or metric has been copied; NULL if it has not. `machine` may be
 * "" for any. With an order, a `digest` other than 0 asks about one run. Metrics match in any letter case. */
const char *merger_copied_name(struct merger *merger, const char *machine, enum name_kind kind,
                               const char *name, int64_t digest);

/* Unless merger_copied_name() has an answer for `machine`, makes `stored_as` the answer for it and for "". */
void merger_record_name(struct merger *merger, const char *machine, enum name_kind kind, const char *name,
                        int64_t digest, const char *stored_as);
