#include "ui/cli/export_lnt.h"

bool export_lnt(struct job *job, const struct run_entry *const *runs, size_t count, struct diag *diag)
{
    (void)job, (void)runs, (void)count;
    return FAIL(diag, NOWHERE, "that format is not available yet");
}
