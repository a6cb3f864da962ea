/* `import --git`. */
#pragma once

#include "src/remote/git.h"
#include "ui/cli/command.h"

/* Looks up every order of the job's cache that has no place in the history yet, and says how that went. */
bool commits_import(struct job *job, const struct repository *repository, struct diag *diag);
