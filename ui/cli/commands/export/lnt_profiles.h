/* The profiles that go into a run's LNT report. */
#pragma once

#include "src/export/lnt_report.h"
#include "ui/cli/command.h"

/* Gives the draft, which has its results, the LNT profile of each test at its order. */
bool lnt_draft_embed(struct job *job, struct lnt_draft *draft, struct diag *diag);
