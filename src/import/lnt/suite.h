/* Which of LNT's suites takes a run, and under what names. A NULL suite is one whose schema we lack:
 * what came from it goes back as it came. */
#pragma once

#include "src/model/schema.h"

struct metric_list VEC_OF(const struct metric *);

/* The suite that the quantities name, else the first that takes them all, else nts for a harness's.
 * `name` becomes the suite's, or NULL if not even that is known. */
const struct schema *lnt_suite_choose(struct arena *arena, const struct schemas *schemas,
                                      const struct metric_list *metrics, const char **name);

/* Whether the suite has this metric, in its dimension and direction. If so, `scale` leads from the suite's
 * unit to the base unit. */
bool lnt_suite_takes(struct arena *arena, const struct schema *suite, const struct metric *metric,
                     struct scale *scale);

/* Whether every LNT knows it. */
bool lnt_suite_is_built_in(const struct schema *suite);

bool lnt_suite_has_hash(const struct schema *suite);
const char *lnt_order_fields(const struct schema *suite); /* comma-separated */

/* The field that says whether `metric` failed, or NULL. */
const char *lnt_status_field(struct arena *arena, const struct schema *suite, const char *metric);
