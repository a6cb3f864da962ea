/* From curses' key codes to the names that bindings and help use. */
#pragma once

#include <stdint.h>

enum input_kind {
    INPUT_NONE,
    INPUT_KEY,
    INPUT_RESIZE,
    INPUT_END, /* a hang-up or a signal */
};

struct input {
    enum input_kind kind;
    char key[16]; /* one byte of text, or a name: "Down", "Space", "Ctrl-F", "Click" */
    int32_t x, y; /* the terminal's column and row, for a click */
};

void keyboard_set_up(void);       /* has curses deliver keys singly, without echo or waiting */
struct input keyboard_read(void); /* the next waiting key, or INPUT_NONE; an unknown key has the name "" */
