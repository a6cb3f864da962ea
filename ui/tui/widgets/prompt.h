/* A line that is being typed at the foot of the screen. */
#pragma once

#include "ui/tui/explorer.h"

/* Members other than `label` may be NULL. */
struct prompt_kind {
    const char *label;                                              /* stands before the text */
    void (*on_change)(struct explorer *explorer, const char *text); /* after each edit, and on cancelling */
    void (*accept)(struct explorer *explorer, const char *text);    /* on Enter, once the prompt has closed */
    struct texts (*complete)(struct explorer *explorer, struct arena *arena, const char *text);
};

/* Starts a prompt that holds `text`, and clears the message, which would cover it. */
void prompt_open(struct explorer *explorer, const struct prompt_kind *kind, const char *text);

/* Edits, accepts or cancels the open prompt. False for a key that is left to the screen, such as Down. */
bool prompt_handle_key(struct explorer *explorer, const char *key);

/* Draws the label, as much of the text's end as fits, a cursor, and then the possible completions. */
void prompt_draw(struct explorer *explorer, struct area line);
