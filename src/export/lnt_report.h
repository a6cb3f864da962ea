/* Writing one run as an LNT report of version 2. "nts" is LNT's default suite; see also metric_alias.h. */
#pragma once

#include "src/base/diag.h"
#include "src/import/lnt/metric_alias.h"
#include "src/model/machine.h"
#include "src/model/run.h"
#include "src/model/schema.h"

/* What a report cannot hold. LOST_SPREAD is the size and deviation of a summary. */
enum loss { LOST_METRIC, LOST_STATUS, LOST_SPREAD, LOST_HASH, LOST_PROFILE, LOSS_COUNT };

struct embedded_profile {
    const char *test, *base64;
};

/* A report in the making. Set the first six members and zero the rest. */
struct lnt_draft {
    struct arena *arena;
    const struct schemas *schemas;
    const struct run_entry *run;
    struct parameters parameters;
    struct result_list results;
    VEC(struct embedded_profile) profiles; /* at most one for a test */

    const struct schema *suite; /* NULL if the run came from LNT, in a suite whose schema we lack */
    const char *suite_name;     /* NULL if even the suite's name is unknown */
    struct metric_aliases aliases;
    struct texts lost[LOSS_COUNT]; /* the metrics concerned, the suite of a hash, the format of a profile */
    size_t entry_count;            /* of the report's "tests", not counting profiles */
    const char *text;              /* the report */
};

/* Sets `text` and the other zeroed members, for the suite that defines all of the metrics, else for nts with
 * metric aliases. Fails if the order's label has fewer parts than the suite's orders have. */
bool lnt_draft_render(struct lnt_draft *draft, struct diag *diag);

/* The suite as a YAML schema, which both LNT and `import` read. */
const char *lnt_schema_text(struct arena *arena, const struct schema *schema);

/* The label of the run's order; without the folders, if the order is called by its file's path. */
const char *lnt_draft_order_label(const struct lnt_draft *draft);
