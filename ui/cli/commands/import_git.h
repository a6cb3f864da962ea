/* `import --git`. */
#ifndef BENCHTOP_CLI_COMMITS_H
#define BENCHTOP_CLI_COMMITS_H

#include "src/remote/git.h"
#include "ui/cli/command.h"

/* Looks up every order of the job's cache that has no place in the history yet, and says how that went. */
bool commits_import(struct job *job, const struct repository *repository, struct diag *diag);

#endif
