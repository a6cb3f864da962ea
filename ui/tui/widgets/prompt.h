/* A line that is being typed at the foot of the screen. */
#pragma once

#include "ui/tui/explorer.h"

/* Members other than `label` may be NULL. */
struct prompt_kind {
    const char *label;                                              /* stands before the text */
    void (*on_change)(struct explorer *explorer, const char *text); /* after each edit, and on cancelling */
    void (*accept)(struct explorer *explorer, const char *text);    /* on Enter, once the prompt has closed */
    struct texts (*complete)(struct explorer *explorer, struct arena *arena, const char *text);
    bool is_shown_whole; /* the text gets as many rows as it needs, below the label */
};

/* Starts a prompt that holds `text`, and clears the message, which would cover it. */
void prompt_open(struct explorer *explorer, const struct prompt_kind *kind, const char *text);

void prompt_reopen(struct explorer *explorer); /* for an `accept` that refuses the text: typing goes on */

/* Edits, accepts or cancels the open prompt. False for a key that is left to the screen, such as Down. */
bool prompt_handle_key(struct explorer *explorer, const char *key);

/* Draws the label, as much of the text around the cursor as fits, and then the possible completions. */
void prompt_draw(struct explorer *explorer, struct area line);

/* Draws all of the text and the cursor, without the label. Returns the number of rows that this takes. */
int32_t prompt_draw_whole(const struct explorer *explorer, struct area area);
