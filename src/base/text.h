/* Small string helpers. None depends on the locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "src/base/arena.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define BLANKS " \t\r\n"

struct texts VEC_OF(const char *);

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c)
{
    return is_upper(c) || (c >= 'a' && c <= 'z');
}

static inline bool is_utf8_continuation(char c)
{
    return ((uint8_t)c & 0xc0) == 0x80;
}

static inline const char *skip_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

/* The ending of a noun after `count`: "" or "s". */
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_equal(const char *a, const char *b); /* NULL equals only NULL */
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

/* Whether `text` is one of the `|`-separated `words`, in any letter case. */
bool is_one_of(const char *text, const char *words);

/* Whether a word of `name` is_one_of() the `words`. "maxRss_kb2" has the words max, Rss and kb. */
bool has_word(const char *name, const char *words);

/* The index of the first entry for which is_one_of(text, entry) holds, or -1. NULL entries are skipped. */
int32_t find_word(const char *text, const char *const *entries, size_t count);

bool texts_have(const struct texts *list, const char *text);

/* Appends `text`, borrowed, unless the list already has an equal text. */
void texts_add_once(struct arena *arena, struct texts *list, const char *text);
void texts_sort(struct texts *list); /* as strcmp() does */
char *texts_join(struct arena *arena, const struct texts *list, const char *separator);

/* For a message: "a, b and 3 more". */
const char *join_first_names(struct arena *arena, struct texts names, size_t max_listed);

/* `text` as one word of a POSIX shell command, quoted only if necessary. */
const char *shell_quote(struct arena *arena, const char *text);

char *trim(char *text);      /* in place, no-break spaces too; returns the new start */
char *lowercase(char *text); /* in place, ASCII only */

/* Like strcmp, but runs of digits compare as numbers: "n=9" comes before "n=10". */
int compare_naturally(const char *a, const char *b);

/* Compares the runs of digits at both cursors as unbounded integers, and moves past them. */
int compare_digits(const char **a, const char **b);

/* Decodes one character and moves past it. An invalid byte gives -1 and moves by one. */
int32_t utf8_next(const char **text);

/* Encodes one character in up to four bytes, and returns the end of those bytes. */
char *utf8_put(char *out, int32_t code);
