/* Chooses the LNT suite to export a run to, and names that suite's fields. A NULL suite stands for a suite
 * whose schema is unknown: metrics that came from such a suite are exported unchanged. */
#pragma once

#include "src/model/schema.h"

struct metric_list VEC_OF(const struct metric *);

/* The suite that the metrics name, else the first suite that accepts them all, else nts for the metrics of a
 * harness. Sets `name` to the suite's name, or to NULL if not even the name is known. */
const struct schema *lnt_suite_choose(struct arena *arena, const struct schemas *schemas,
                                      const struct metric_list *metrics, const char **name);

/* Whether the suite has this metric, with the same dimension and direction. If so, `scale` converts from the
 * suite's unit to the base unit. */
bool lnt_suite_accepts(struct arena *arena, const struct schema *suite, const struct metric *metric,
                       struct scale *scale);

/* Whether every LNT server has a suite of this name. */
bool lnt_suite_is_built_in(const struct schema *suite);

bool lnt_suite_has_hash(const struct schema *suite);
const char *lnt_order_fields(const struct schema *suite); /* comma-separated */

/* The field that says whether `metric` failed, or NULL. */
const char *lnt_status_field(struct arena *arena, const struct schema *suite, const char *metric);
