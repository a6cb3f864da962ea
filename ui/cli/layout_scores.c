#include "ui/cli/layout_scores.h"

#include <inttypes.h>

#include "src/layout/faults.h"

bool show_scores(struct job *job, const struct loaded_pair *pair, struct contest *contest, struct diag *diag)
{
    (void)job, (void)pair, (void)diag;
    for (size_t i = 0; i < contest->layouts.count; i++)
        printf("%" PRIu64 "\n", faults_of(&contest->layouts.items[i], &contest->program).area);
    return true;
}
