/* The commands that a document shows, each with the output and the keys that follow it. */
#pragma once

#include "tests/support/scratch.h"

struct keystroke {
    const char *keys;   /* as `tmux send-keys` spells them */
    const char *screen; /* a text that is then on the screen */
};

struct keystrokes VEC_OF(struct keystroke);

struct example {
    const char *command; /* for the shell, without the prompt */
    size_t line;         /* in the document, from 1 */
    size_t block;        /* the same for all commands of one code block */
    bool has_prompt;
    struct texts output; /* the lines shown below the command, without the blank ones */
    struct keystrokes keystrokes;
};

struct transcript VEC_OF(struct example);

/* In a ```console block, a command follows "$ ", and the other lines are its output. Each line of a ```sh
 * block is a command without a prompt. A backslash at the end of a line continues the command. */
struct transcript transcript_of_markdown(const char *path);

/* A `.Bd -literal` block is read like a ```console block. `.It Ic KEYS` is a keystroke in the explorer that
 * the last command opened, and the comment `.\" Screen: TEXT` after it says what the keys bring up. */
struct transcript transcript_of_manual(const char *path);
