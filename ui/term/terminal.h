/* The terminal: with keyboard.c, the only curses. A process has one terminal, so its state is global. */
#pragma once

#include <sys/select.h>

#include "src/base/diag.h"
#include "ui/draw/canvas.h"
#include "ui/term/keyboard.h"
#include "ui/term/signals.h"

/* These three need no open terminal. */
bool terminal_is_capable(int descriptor); /* a terminal, and not a dumb one */
bool terminal_has_keyboard(void);         /* on standard input, or else /dev/tty */
int32_t terminal_width(int descriptor);   /* in cells; 80 if unknown; 0 if it is no terminal */

/* Starts curses and catches signals. On success, `diag` is empty or says which TERM had to be assumed. */
bool terminal_open(bool has_colour, struct diag *diag);

/* Restores the terminal if it is open. If SIGHUP or SIGTERM has arrived, the process now dies of it. */
void terminal_close(void);

/* Leave the terminal to another program, and take it back. With a `request`, the second prints that and first
 * waits for Enter, so that the program's last words can be read. */
void terminal_suspend(void);
void terminal_resume(const char *request);

/* A blank canvas of the terminal's size. terminal_show() sends only the cells that have changed. */
struct area terminal_canvas(struct arena *arena);
void terminal_show(const struct canvas *canvas);

void terminal_force_redraw(void);    /* makes the next terminal_show() send every cell */
void terminal_use_mouse(bool is_on); /* whether clicks and the wheel arrive as keys */

/* Asks the terminal to put text on the clipboard. No terminal reports whether it did. */
void terminal_send_clipboard(const char *text, size_t size);

/* The next key or event, without waiting; else INPUT_NONE. SIGINT is "Ctrl-C"; a resize is applied. */
struct input terminal_read(void);

/* Sleeps until there may be input, one of the descriptors in `others` can be read, or the timeout, which may
 * be NO_TIMEOUT, has passed. `highest` is the largest in that set, or -1. False if the terminal has hung up.
 */
bool terminal_wait(fd_set *others, int highest, int32_t timeout_ms);

/* For slow work: whether Ctrl-C, SIGHUP or SIGTERM has arrived. This uses up the Ctrl-C. */
bool terminal_take_interrupt(void);
