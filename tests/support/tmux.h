/* The real program in a real terminal: a tmux server of the test's own. */
#pragma once

#include "tests/support/scratch.h"

void tmux_close(void);

#define SCREEN_SUITE(name) TestSuite(name, .init = scratch_open, .fini = tmux_close, .timeout = PATIENCE)

/* When the shell command ends, "exit status N" appears. */
void tmux_start(int width, int height, const char *command);
void tmux_resize(int width, int height);

/* Shell words for `tmux send-keys`. */
void press(const char *keys);

/* Each waits until the screen is so, fails the test if it never is, and returns the screen. A text
 * with several lines wants its lines in that sequence, anywhere on the screen. */
const char *see(const char *text);
const char *see_no(const char *text);

/* With the escape sequences for its colours and attributes. */
const char *styled_screen(void);

/* The line of the screen that holds `text`. */
const char *line_with(const char *screen, const char *text);

/* Any command for the test's server; returns its output. */
const char *tmux(const char *arguments);
