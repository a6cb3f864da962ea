/* The program's code in a process of its own, with a signal at a chosen moment. A moment is one of SQLite's
 * reads, writes, syncs, deletions or closings of a file, so the load of the machine does not move it. */
#pragma once

#include <sys/types.h>

#include "tests/support/scratch.h"

struct mishap {
    int signal;
    uint32_t moment; /* from 1; the signal comes just before it */
};

/* `arguments` are a space apart. Standard error goes to the file .said. */
pid_t start_with_mishap(const char *arguments, struct mishap mishap);

/* Waits until it ends or stops. The status is as from waitpid(). */
int await_process(pid_t pid);

/* Runs a command that must succeed. Gives the number of its moments. */
uint32_t run_undisturbed(const char *arguments);

/* Puts a database or its journal in the state that these bytes hold. */
void restore_file(const char *path, const char *bytes, size_t size);
