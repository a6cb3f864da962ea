/* Escapes every string on its way to a person, so that no name can control the terminal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"
#include "src/base/text.h"

enum charset {
    CHARSET_UNICODE,
    CHARSET_MIXED, /* our own signs in ASCII, names as they are: for a file in an unknown locale */
    CHARSET_ASCII,
};

/* Chooses and returns the process's charset, from the locale unless `wants_ascii`. Sets LC_CTYPE, to UTF-8 if
 * the environment asks for that or the output is no terminal. */
enum charset charset_choose(bool wants_ascii, bool is_terminal);

/* What the lines of charts are made of, finest first. */
enum line_signs { LINES_OF_BRAILLE, LINES_OF_BLOCKS, LINES_OF_ASCII };

/* Allows Braille for the process, unless `is_unwanted`, BENCHTOP_NO_BRAILLE is set and not empty, or the
 * output is a Linux console, whose fonts lack Braille. */
void braille_choose(bool is_unwanted, bool is_terminal);

enum line_signs line_signs_in_use(void); /* follows from charset_choose() and braille_choose() */

/* Whether a character acts instead of showing: C0, DEL, C1, bidi controls and invisible characters. */
bool is_control(int32_t code);

/* `text` in the chosen charset, with escapes for controls and for bytes that are not UTF-8. Every
 * character of the result has a width, and at most two combining marks. May return `text` itself. */
const char *visible(struct arena *arena, const char *text);

/* As visible(), but always in UTF-8, and with characters of any width: for text not laid out in cells. */
const char *visible_utf8(struct arena *arena, const char *text);

/* The width in cells of a character or a text that visible() returned. */
int32_t code_width(int32_t code);
int32_t visible_width(const char *shown);

struct measured_text {
    const char *shown; /* from visible() */
    int32_t width;
};

struct measured_text measure_text(struct arena *arena, const char *text);

/* The bars ▁ to █ are most of a table's characters beyond ASCII. Their UTF-8 differs only in its last byte.
 */
enum { LOWEST_BAR = 0x2581, BAR_BYTES = sizeof "▁" - 1 };

static inline bool starts_with_bar(const char *text)
{
    return text[0] == "▁"[0] && text[1] == "▁"[1] && (uint8_t)(text[2] - "▁"[2]) <= "█"[2] - "▁"[2];
}

struct shown_character {
    int32_t code, width;
};

/* Reads one character of a text from visible(), and moves past it. */
static inline struct shown_character visible_next(const char **shown)
{
    const char *text = *shown;
    if ((int8_t)*text >= 0) {
        ++*shown;
        return (struct shown_character){*text, 1};
    }
    if (starts_with_bar(text)) {
        *shown += BAR_BYTES;
        return (struct shown_character){LOWEST_BAR + text[2] - "▁"[2], 1};
    }
    const int32_t code = utf8_next(&text);
    *shown = text;
    return (struct shown_character){code, code_width(code)};
}
