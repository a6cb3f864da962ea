/* Escapes every string on its way to a person, so that no name can control the terminal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arena.h"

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
