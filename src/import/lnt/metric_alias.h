/* LNT refuses a metric that its suite lacks. So a harness's metric is exported under an alias: the metric of
 * nts that has the same unit and direction. A parameter of the run, which LNT keeps, lists the aliases.
 * Reading such a report, from a file or from a server, restores the names. */
#pragma once

#include "src/import/text/json.h"
#include "src/model/machine.h"

#define STAND_IN_PARAMETER "benchtop_metrics"

struct stand_in {
    const char *field;  /* the metric's name in the report */
    const char *suffix; /* added to test names; "" unless another metric has precedence for the field */
    struct metric metric;
};

struct stand_ins VEC_OF(struct stand_in);

/* The alias for one of the machine's metrics. Its field is NULL if no metric of nts fits. */
struct stand_in stand_in_choose(struct arena *arena, const struct machine *machine,
                                const struct metric *metric);

/* The aliases as the value of the run's parameter. The caller deletes the result. */
cJSON *stand_ins_write(const struct stand_ins *aliases);

/* Appends the aliases in the parameter's value `list`, which may be NULL. */
bool stand_ins_read(const struct source *source, struct arena *arena, const cJSON *list,
                    struct stand_ins *aliases, struct diag *diag);

/* The alias that a report's test and field were written under, or NULL. The longest suffix wins. */
const struct stand_in *metric_alias_find(const struct stand_ins *aliases, const char *test,
                                         const char *field);
