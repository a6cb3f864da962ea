/* One file, as its reader sees it. */
#pragma once

#include "src/base/date.h"
#include "src/base/diag.h"
#include "src/base/text.h"

/* What the user can say about files that do not say it themselves. Zeroed, it says nothing. */
struct import_options {
    const char *machine, *order; /* these two override the file */
    const char *test;            /* that profiles are tied to */
    const struct format *format;
    const char *encoding; /* an iconv name, for files without a byte-order mark; NULL for UTF-8 */
    char decimal_mark;    /* '.' or ',' */
    enum date_order date_order;
    struct texts keys,
        non_keys; /* titles of a table's columns that are, and are not, part of a test's name */
};

struct source {
    const char *path;
    const struct file *file; /* that it was decoded from, to find those beside it */
    char *text;              /* UTF-8 without a byte-order mark; NUL-terminated */
    size_t length;
    const struct import_options *options;
    const struct texts *order_fields; /* those of the LNT schemas known so far */

    struct cJSON *json; /* the JSON document that is being read, if the text holds one */
    const char *json_start, *json_end;
    struct arena json_nodes;
};

/* Turns the bytes into text. When that fails, the source holds the bytes as they are, so that its
 * format can still be recognised; or nothing, if a line is too long. */
bool source_decode(struct source *source, struct arena *arena, const char *bytes, size_t size,
                   struct diag *diag);

/* Loads and decodes a plain file that is no import, such as a list of symbols. Set `path` and `options`. */
bool source_load(struct source *source, struct arena *arena, struct diag *diag);

/* Where `at` lies in the text. It counts lines, so keep it for messages. */
struct location source_locate(const struct source *source, const char *at);

/* The start of the line after the one that `at` lies in, or the end of the text. */
const char *next_line(const char *at);

/* The first line from `text` on that starts with `prefix`, or NULL. */
const char *find_line(const char *text, const char *prefix);

/* From the line at `text` on, the first character that is one of `characters` and has only blanks before it
 * on its line; or NULL. Much quicker than a look at each line, if the characters are rare. */
const char *find_line_opening(const char *text, const char *characters);

/* Reads a date that stands at `at`; says what to do about one that has two readings. */
bool source_date(const struct source *source, const char *at, const char *text, enum date_order order,
                 int64_t *time, struct diag *diag);
