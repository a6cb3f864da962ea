/* LNT refuses a metric that its suite lacks. So a harness's metric is exported under the metric of
 * nts that has its unit and direction, and a parameter of the run, which LNT keeps, says what stands
 * for what. Reading such a report, from a file or from a server, restores the names. */
#pragma once

#include "src/import/text/json.h"
#include "src/model/machine.h"

#define STAND_IN_PARAMETER "benchtop_metrics"

struct stand_in {
    const char *field;  /* the metric in the report */
    const char *suffix; /* of its tests' names there; "" unless another metric has first claim to the field */
    struct metric metric;
};

struct stand_ins VEC_OF(struct stand_in);

/* For one of the machine's quantities. The field is NULL if nts has none that fits. */
struct stand_in stand_in_choose(struct arena *arena, const struct machine *machine,
                                const struct metric *metric);

/* The parameter's value, which is the caller's to delete, and the way back from it, into the arena. */
cJSON *stand_ins_write(const struct stand_ins *stand_ins);
bool stand_ins_read(const struct source *source, struct arena *arena, const cJSON *list,
                    struct stand_ins *stand_ins, struct diag *diag);

/* The one that a report's test and field belong to, or NULL. */
const struct stand_in *stand_in_find(const struct stand_ins *stand_ins, const char *test, const char *field);
