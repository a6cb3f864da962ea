/* Limits on input that several readers share. benchtop-formats(5) states them all. */
#pragma once

#include "src/import/text/source.h"

enum {
    LINE_LIMIT = 64 << 20,  /* bytes: a temporal trace of half a million C++ functions */
    SYMBOL_LIMIT = 1 << 20, /* bytes in the name of a function or a span */
    DEPTH_LIMIT = 1000,     /* of JSON, XML and YAML; cJSON has the same */
    VALUE_LIMIT = 20000000, /* in a JSON document, each of which takes about 100 bytes of memory */
};

/* JSON is exempt, as it is often one line. */
bool check_line_lengths(const struct source *source, struct diag *diag);

/* Of the JSON document at `start`, which need not be valid: its depth, and the number of its values. */
bool check_json_extent(const struct source *source, const char *start, struct diag *diag);

/* `name` may be NULL. The fault is placed where the text first has its beginning. */
bool check_name_length(const struct source *source, const char *name, size_t limit, struct diag *diag);

bool fail_too_deep(struct location at, struct diag *diag);
