/* A line that is being typed at the foot of the screen. */
#pragma once

#include "ui/tui/explorer.h"

/* Members other than `label` may be NULL. */
struct prompt_kind {
    const char *label;
    void (*follow)(struct explorer *explorer, const char *text); /* after each change */
    void (*accept)(struct explorer *explorer, const char *text);
    struct texts (*complete)(struct explorer *explorer, struct arena *arena, const char *text);
};

void prompt_open(struct explorer *explorer, const struct prompt_kind *kind, const char *text);

/* False for a key that is the screen's to handle, such as Down. */
bool prompt_take(struct explorer *explorer, const char *key);

void prompt_draw(struct explorer *explorer, struct area line);
