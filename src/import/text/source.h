/* The decoded text of one input file, and ways to find lines and positions in it. */
#pragma once

#include "src/base/date.h"
#include "src/base/diag.h"
#include "src/base/text.h"

/* What the user says on the command line about the files to import. Zeroed, it states nothing. */
struct import_options {
    const char *machine, *order; /* these two override the file */
    const char *test;            /* the test that profiles belong to */
    const struct format *format; /* from --from; NULL to recognise each file */
    const char *encoding;        /* an iconv name, for files without a byte-order mark; NULL for UTF-8 */
    char decimal_mark;           /* '.' or ',' */
    enum date_order date_order;
    struct texts keys, non_keys; /* titles of CSV columns that are, and are not, part of a test's name */
    struct texts machine_by;     /* keys of the parameters whose values tell machines apart */
};

struct source {
    const char *path;
    const struct file *file; /* the origin of the text, for finding sibling files; may be NULL */
    char *text;              /* UTF-8 without a byte-order mark; NUL-terminated */
    size_t length;
    const struct import_options *options;
    const struct texts *order_fields; /* the `order_fields` of each LNT schema known so far */

    struct cJSON *json;                /* the JSON document that is being read, if the text holds one */
    const char *json_start, *json_end; /* where that document lies in the text */
    struct arena json_nodes;           /* holds `json` */
};

/* Sets `text` and `length` from the bytes. On failure `text` holds the bytes as they are, so that the format
 * can still be recognised; or nothing, if a line is too long or the encoding is unknown. */
bool source_decode(struct source *source, struct arena *arena, const char *bytes, size_t size,
                   struct diag *diag);

/* Loads and decodes a plain file outside an import, such as a list of symbols. Set `path` and `options`. */
bool source_load(struct source *source, struct arena *arena, struct diag *diag);

/* The line and column of `at` in the text. Counts lines, so call it only for messages. */
struct location source_locate(const struct source *source, const char *at);

const char *next_line(const char *at); /* the start of the line after that of `at`, or the text's end */

const char *find_line(const char *text, const char *prefix); /* the first line that starts so, or NULL */

/* Finds the first line from `text` on whose first non-blank character is among `characters`, and returns that
 * character's position; or NULL. Much quicker than a look at each line, if the characters are rare. */
const char *find_line_opening(const char *text, const char *characters);

/* The opening bracket of the first line from `text` on that looks like the start of JSON, or NULL. */
const char *json_find_start(const char *text);

/* Reads the date `text`, which stands at `at`, as Unix seconds. Fails if it is invalid or ambiguous. */
bool source_parse_date(const struct source *source, const char *at, const char *text, enum date_order order,
                       int64_t *time, struct diag *diag);
