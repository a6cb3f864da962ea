/* From curses' key codes to the names that bindings and help use. For terminal.c. */
#pragma once

#include "ui/term/terminal.h"

void keyboard_prepare(void);

/* The next key that is waiting, or INPUT_NONE. One that we have no name for has the name "". */
struct input keyboard_read(void);
