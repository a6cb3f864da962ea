/* Runs the program's code in a child process, and raises a signal at a chosen I/O call: one of SQLite's
 * reads, writes, syncs, deletions or closings of a file. Unlike a delay, that does not depend on the
 * machine's load. */
#pragma once

#include <sys/types.h>

#include "tests/support/scratch.h"

struct planned_signal {
    int signal;
    uint32_t io_call; /* counts from 1; the signal comes just before this call */
};

/* Starts a command, whose `arguments` are a space apart. Standard error goes to the file .said. */
pid_t start_with_signal(const char *arguments, struct planned_signal plan);

/* Waits until the process ends or stops. The status is as from waitpid(). */
int await_process(pid_t pid);

/* Runs a command that must succeed, without a signal. Returns how many I/O calls it made. */
uint32_t count_io_calls(const char *arguments);

/* Overwrites a database or its journal with these bytes. */
void restore_file(const char *path, const char *bytes, size_t size);
