/* The work of `triage`, for other commands that edit a note. */
#pragma once

#include "ui/cli/job.h"

/* Opens the cache in the job's workspace, and lists the notes that the job's only word, a selector, and its
 * flags name. If a flag gives a field, stores the notes with that field changed. */
bool triage_apply(struct job *job, struct notes *notes, struct diag *diag);
