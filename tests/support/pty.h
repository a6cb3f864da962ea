/* The program on a bare pseudo-terminal, for what a screen cannot show: bytes, signals, hang-ups. */
#pragma once

#include <sys/types.h>

#include "tests/support/scratch.h"

struct pty {
    int master;
    pid_t pid;
};

/* Under TERM=xterm-256color. The shell command should `exec` the program, so that the pid is its. */
struct pty pty_start(int width, int height, const char *command);
void pty_resize(struct pty pty, int width, int height);
void pty_send(struct pty pty, const char *bytes);

/* What is written until `text` has come, or with NULL until the terminal is let go. */
const char *pty_read_until(struct pty pty, const char *text);

/* What is written until nothing has been for that long. */
const char *pty_drain(struct pty pty, int quiet_ms);

/* Sends a key, and returns all that it makes the program write. */
const char *pty_answer(struct pty pty, const char *key);

/* The status, as from waitpid(). */
int pty_wait(struct pty pty);
