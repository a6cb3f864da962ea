/* The events of all machines as a document for people: with --since, the weekly report. */
#pragma once

#include "ui/cli/job.h"
#include "ui/workspace/inbox_search.h"

/* Opens the output and prints the finished search. The --sort column must exist in changes_table(). */
bool print_review(struct job *job, const struct inbox_search *search, const struct inbox_query *query,
                  struct diag *diag);
