/* A line that is being typed at the foot of the screen. */
#pragma once

#include "ui/tui/screen.h"

/* Members other than `label` may be NULL. */
struct prompt_kind {
    const char *label;
    void (*follow)(struct explorer *explorer, const char *text); /* after each change */
    void (*accept)(struct explorer *explorer, const char *text);
    struct texts (*complete)(struct explorer *explorer, struct arena *arena, const char *text);
};

struct prompt {
    const struct prompt_kind *kind; /* NULL while nothing is being typed */
    char text[LONGEST_ENTRY];
    char first_text[LONGEST_ENTRY]; /* which `follow` gets back if the user cancels */
    size_t first_row;               /* the cursor's, when the prompt opened */
};

void prompt_open(struct explorer *explorer, const struct prompt_kind *kind, const char *text);

/* False for a key that is the screen's to handle, such as Down. */
bool prompt_take(struct explorer *explorer, const char *key);

void prompt_draw(struct explorer *explorer, struct area line);
