/* The real program in a real terminal: a tmux server of the test's own. */
#pragma once

#include "tests/support/scratch.h"

void tmux_close(void);

#define SCREEN_SUITE(name) \
    TestSuite(name, .init = scratch_open, .fini = tmux_close, .timeout = TEST_TIMEOUT_SECONDS)

/* When the shell command ends, "exit status N" appears. */
void tmux_start(int width, int height, const char *command);
void tmux_stop(void);
void tmux_resize(int width, int height);

/* Presses keys, given as shell words for `tmux send-keys`. */
void press(const char *keys);

void click(int x, int y); /* presses and releases the first button on a cell, counted from 0 */

/* These wait until the screen has, or lacks, the text, and return the screen; the test fails if that never
 * happens. The lines of a text must appear in sequence, but anywhere on the screen. */
const char *see(const char *text);
const char *see_no(const char *text);

/* The screen, with the escape sequences for its colours and attributes. */
const char *styled_screen(void);

/* The line of the screen that holds `text`. */
const char *line_with(const char *screen, const char *text);

/* Runs any command on the test's server, and returns its output. */
const char *tmux(const char *arguments);
