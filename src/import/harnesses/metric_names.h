/* Words that users choose, and what they mean to us. */
#pragma once

#include "src/base/text.h"

/* Whether a key of a harness's free-form context holds a revision: "commit", "git-sha", "GIT_REV". */
bool names_revision(const char *key);

/* "gc.alloc.rate" gives "gc_alloc_rate", and "L1-misses/op" gives "l1_misses_per_op". */
const char *as_metric_name(struct arena *arena, const char *label);

/* A label as the name of a metric: "hits (C/C++)" gives "hits_c_cpp". */
const char *metric_of_label(struct arena *arena, const char *label);
