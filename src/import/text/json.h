/* What every reader of JSON needs on top of cJSON: positions, and values as harnesses write them. */
#pragma once

#include <cJSON.h>

#include "src/import/text/source.h"

/* Parses the document at `start` into `source->json`, in place of any earlier one. It may rewrite the text:
 * bare NaN and Infinity, which some harnesses write, become "", and a lone surrogate becomes U+FFFD. */
bool json_parse(struct source *source, const char *start, struct diag *diag);
void json_release(struct source *source);

/* Finds a member of the object whose text starts at `object`, without parsing. Returns where the member's
 * value starts, or NULL. `quoted_key` includes its quotes. */
const char *json_find_member(const char *object, const char *quoted_key);

/* Where a value of the current document starts. Scans the text, so call it only for messages. */
struct location json_locate(const struct source *source, const cJSON *value);

/* Fails with "expected `what`, found…" at the value. */
bool json_fail_expected(const struct source *source, const cJSON *value, const char *what, struct diag *diag);

/* A member of `object`, which may be any value or NULL; NULL if there is no such member. */
const cJSON *json_member(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key); /* NULL too if the member is no string */

/* The list that the current document must have under `key`; NULL on failure. */
const cJSON *json_required_list(const struct source *source, const char *key, struct diag *diag);

/* Reads a number, or a string that holds a number; `number` may be infinite or NAN. An empty string gives
 * true and NAN. Any other value gives false and NAN. */
bool json_number(const cJSON *value, double *number);

/* Any value as text, which may be borrowed from the document; NULL for null or NULL. */
const char *json_text(struct arena *arena, const cJSON *value);

/* Like json_text(), but a number stays as it is written: the version 1.10 is not 1.1. */
const char *json_text_verbatim(const struct source *source, struct arena *arena, const cJSON *value);

/* Reads a string that holds a date, as seconds since 1970. */
bool json_date(const struct source *source, const cJSON *value, int64_t *time, struct diag *diag);
