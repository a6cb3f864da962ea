/* The terminal: with keyboard.c, the only curses. There is one, so its state is the process's. */
#pragma once

#include <sys/select.h>

#include "src/base/diag.h"
#include "ui/draw/canvas.h"
#include "ui/term/keyboard.h"

/* These three need no open terminal. */
bool terminal_is_capable(int descriptor); /* a terminal, and not a dumb one */
bool terminal_has_keyboard(void);
int32_t terminal_width(int descriptor); /* 0 if it is no terminal */

/* On success, `note` is empty or tells what had to be assumed. */
bool terminal_open(bool has_colour, struct diag *note);

/* Restores the terminal if it is open. If a signal asked for the end, the process dies of it now. */
void terminal_close(void);

/* A blank canvas of the terminal's size, and how it gets there. Only what changed is sent. */
struct area terminal_canvas(struct arena *arena);
void terminal_show(const struct canvas *canvas);

/* Has the next frame sent whole. */
void terminal_force_redraw(void);

void terminal_use_mouse(bool is_on);

/* Asks the terminal to put text on the clipboard; none says whether it did. */
void terminal_send_clipboard(const char *text, size_t size);

/* The next key or event, or INPUT_NONE if there is none yet. */
struct input terminal_read(void);

/* Sleeps until there may be input, or one of the `others` can be read. `highest` is the largest of those, or
 * -1. False if the terminal has hung up. */
bool terminal_wait(fd_set *others, int highest);

/* For slow work: whether Ctrl-C or the end has come. This uses up the Ctrl-C. */
bool terminal_is_interrupted(void);
