/* Private to db/: a merge under way. */
#pragma once

#include "db/merge/merge.h"
#include "db/write/writer.h"

struct alias {
    const char *machine, *old_name, *new_name;
};

struct merger {
    struct db *from;
    struct writer writer;
    const struct merge_options *how;
    struct arena *arena;
    VEC(struct alias) aliases; /* of the source, if only a portion is taken */

    int64_t last_own_machine; /* machines with higher ids came with this merge */
    struct texts withheld;    /* what would change the verdicts on the others, in the user's words */

    struct interner names, keys;
    VEC(const char *) copied; /* by key */
};

/* False once either side has failed. */
bool merger_is_going(const struct merger *merger);

/* Stores a batch of one run. `digest` is as for writer_add(). */
void merger_store(struct merger *merger, struct arena *arena, const struct batch *batch,
                  const int64_t *digest, double done);

enum name_kind { NAME_MACHINE, NAME_ORDER, NAME_TEST, NAME_METRIC, NAME_KIND_COUNT };

/* The name under which something of a machine, or with "" of any, has been copied; NULL if it has not.
 * A run goes by its order and digest, and all else has a digest of 0. Metrics match in any letter case. Valid
 * until the next call. */
const char **merger_copied(struct merger *merger, const char *machine, enum name_kind kind, const char *name,
                           int64_t digest);

/* After the runs: the rows that go by names. */
void merge_rows(struct merger *merger);

/* After a bundle's schemas were added to `own`: takes back the definitions that bear on the own machines. */
void withhold_definitions(struct merger *merger, const struct schemas *own);

/* Like merge_rows(). */
void merge_profile_files(struct merger *merger);

/* In place of all those, for an LNT instance. */
void merge_lnt(struct merger *merger);
