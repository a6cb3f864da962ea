/* Chooses the LNT suite to export a run to. A suite fixes the fields that a test may report; "nts", LNT's
 * default, and "compile" are built in. A NULL suite has an unknown schema; its metrics go out unchanged. */
#pragma once

#include "src/model/schema.h"

struct metric_list VEC_OF(const struct metric *);

/* The first suite that accepts all the metrics and has the name, if any, that the first metric states. Else
 * NULL if all came from LNT, and else nts. Sets `name` to the suite's, or to NULL if that is unknown too. */
const struct schema *lnt_suite_choose(struct arena *arena, const struct schemas *schemas,
                                      const struct metric_list *metrics, const char **name);

/* Whether the suite has this metric, with the same dimension and no opposite direction; a NULL suite has
 * every metric from LNT. If so, `scale` converts from the suite's unit to the base unit. */
bool lnt_suite_accepts(struct arena *arena, const struct schema *suite, const struct metric *metric,
                       struct scale *scale);

bool lnt_suite_is_built_in(const struct schema *suite); /* by name, on every LNT server; not for NULL */

bool lnt_suite_has_hash(const struct schema *suite);      /* a field for a binary's hash; true for NULL */
const char *lnt_order_fields(const struct schema *suite); /* comma-separated; by default LNT's own */

/* The field that says whether `metric` failed, as compile_status does for compile_time; or NULL. */
const char *lnt_status_field(struct arena *arena, const struct schema *suite, const char *metric);
