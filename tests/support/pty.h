/* The program on a bare pseudo-terminal, for what a screen cannot show: bytes, signals, hang-ups. */
#pragma once

#include <sys/types.h>

#include "tests/support/scratch.h"

struct pty {
    int master;
    pid_t pid;
};

/* Starts a shell command under TERM=xterm-256color. It should `exec` the program, so that `pid` is the
 * program's. */
struct pty pty_start(int width, int height, const char *command);
void pty_resize(struct pty pty, int width, int height);
void pty_send(struct pty pty, const char *bytes);

/* The program's output until `text` has come, or with NULL until the program closes the terminal. */
const char *pty_read_until(struct pty pty, const char *text);

/* The program's output until it has been silent for `quiet_ms`. */
const char *pty_drain(struct pty pty, int quiet_ms);

/* Sends a key, and returns all that the program writes in reply. */
const char *pty_press(struct pty pty, const char *key);

/* Waits for the program to end. The status is as from waitpid(). */
int pty_wait(struct pty pty);
