/* The profiles that go into a run's LNT report. */
#pragma once

#include "src/export/lnt_report.h"
#include "ui/cli/job.h"

/* Adds each test's LNT profile at the run's order to the draft, whose results must have been read. */
bool embed_lnt_profiles(struct job *job, struct lnt_draft *draft, struct diag *diag);
