/* A small process that starts programs and times them. Its timing does not depend on what benchtop is doing,
 * its size adds little to a program's peak memory, and it ends the program even if benchtop is killed. */
#pragma once

#include <sys/types.h>

#include "src/base/diag.h"
#include "src/base/text.h"
#include "src/measure/launcher/protocol.h"

struct launcher {
    pid_t pid;
    int socket;                        /* can be read once a report is ready */
    int captures[OUTPUT_STREAM_COUNT]; /* the latest program's output; see capture.h */
};

struct launch {
    const char *folder; /* NULL for the current folder; then NULL in all launches */
    const char *file;   /* the program's path */
    struct texts arguments;
    const struct texts *variables;
    enum destination destinations[OUTPUT_STREAM_COUNT];
};

/* Forks the launcher, which removes `owned_folder`, unless that is NULL, when it ends for any reason. */
bool launcher_open(struct launcher *launcher, const char *owned_folder, struct diag *diag);
void launcher_close(struct launcher *launcher);

/* Each start needs one launcher_finish(), which waits for the report. Both fail if the launcher has died. */
bool launcher_start(const struct launcher *launcher, const struct launch *launch, struct arena *scratch);
bool launcher_finish(const struct launcher *launcher, struct launch_report *report);

void launcher_stop_program(const struct launcher *launcher); /* between a start and its finish */
