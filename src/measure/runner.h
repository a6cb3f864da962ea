/* The executor for real programs: shell commands, or revisions that are built outside the user's checkout. */
#pragma once

#include "src/base/diag.h"
#include "src/import/importer.h"
#include "src/measure/executor.h"
#include "src/measure/runner_spec.h"
#include "src/measure/version.h"

struct runner;

/* Resolves the versions, and builds nothing yet. Call it while the process is small and has no threads: it
 * forks the process that starts the programs, whose memory counts towards theirs. NULL on failure. */
struct runner *runner_open(struct arena *arena, const struct runner_spec *spec, struct diag *diag);

const struct versions *runner_versions(const struct runner *runner);
const struct runner_status *runner_status(const struct runner *runner);
struct executor runner_executor(struct runner *runner);

void runner_add_notice(struct runner *runner, const char *text); /* `text` must outlast the runner */

/* Adds a notice if both versions have been built, and their programs are separate files with the same bytes.
 * The runner does so itself for the first and the last version. */
void runner_notice_identical_programs(struct runner *runner, size_t a, size_t b);

/* Executes a built version once as the words of `prefix`, such as `perf record -o FILE --`, followed by the
 * program's, in the program's folder. `tests` is as for the executor. The call has a whole budget of its own,
 * so it works after the budget has stopped the measuring. `prefix` may be empty, and `summary` NULL. */
struct step_result runner_execute_under(struct runner *runner, size_t version, const struct texts *prefix,
                                        const struct texts *tests, struct arena *arena,
                                        struct execution_summary *summary);

/* Ends every child and removes the temporary files. With `keeps_builds`, a later runner with the same
 * repository and build command uses the builds again. */
void runner_close(struct runner *runner, bool keeps_builds);
