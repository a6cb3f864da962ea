/* LNT refuses a metric that its suite lacks. So a harness's metric is exported under an alias, a metric of
 * the suite nts (see suite.h): "score" if higher is better, else one with the same unit. A parameter of the
 * run, which LNT keeps, lists the aliases. Reading the report, from a file or server, restores the names. */
#pragma once

#include "src/import/text/json.h"
#include "src/model/machine.h"

#define METRIC_ALIAS_PARAMETER "benchtop_metrics"

struct metric_alias {
    const char *field;    /* the metric's name in the report */
    const char *suffix;   /* added to test names; "" unless another metric has precedence for the field */
    struct metric metric; /* under its real name */
};

struct metric_aliases VEC_OF(struct metric_alias);

/* The alias for one of the machine's metrics. Its field is NULL if no metric of nts fits. */
struct metric_alias metric_alias_choose(struct arena *arena, const struct machine *machine,
                                        const struct metric *metric);

/* The aliases as the value of the run's parameter. The caller deletes the result. */
cJSON *metric_aliases_to_json(const struct metric_aliases *aliases);

/* Appends the aliases in the parameter's value `list`, which may be NULL. Fails if `list` is malformed. */
bool metric_aliases_read(const struct source *source, struct arena *arena, const cJSON *list,
                         struct metric_aliases *aliases, struct diag *diag);

/* The alias that a report's test and field were written under, or NULL. The longest suffix wins. */
const struct metric_alias *metric_alias_find(const struct metric_aliases *aliases, const char *test,
                                             const char *field);
