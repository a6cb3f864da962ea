/* What every reader of JSON needs on top of cJSON: positions, and values as harnesses write them. */
#pragma once

#include <cJSON.h>

#include "src/import/text/source.h"

/* The first line from `text` on that looks like the start of a document, or NULL. */
const char *json_find_start(const char *text);

/* Parses the one document at `start` into the source, in place of any earlier one. Bare NaN and
 * Infinity, which are not JSON but are written, come out as empty strings, and a lone surrogate as U+FFFD. */
bool json_parse(struct source *source, const char *start, struct diag *diag);
void json_release(struct source *source);

/* Where the value of a member of the object at `object` starts, without parsing; NULL if it has none. The key
 * comes with its quotes. */
const char *json_find_member(const char *object, const char *quoted_key);

/* Where a value of the current document starts. It scans the text, so keep it for messages. */
struct location json_locate(const struct source *source, const cJSON *value);

/* Fails with "expected `what`, found…" at the value. */
bool json_expected(const struct source *source, const cJSON *value, const char *what, struct diag *diag);

/* These take any value, or NULL, and give NULL when there is no such member. */
const cJSON *json_member(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key);

/* The list that the current document must have under `key`; NULL on failure. */
const cJSON *json_required_list(const struct source *source, const char *key, struct diag *diag);

/* Reads a number, or a string that holds one. The result may be infinite or NAN. */
bool json_number(const cJSON *value, double *number);

/* Any value as text; NULL for null or NULL. It may borrow from the document. */
const char *json_text(struct arena *arena, const cJSON *value);

/* The same, but a number stays as it is written: the version 1.10 is not 1.1. */
const char *json_label(const struct source *source, struct arena *arena, const cJSON *value);

bool json_date(const struct source *source, const cJSON *value, int64_t *time, struct diag *diag);
