/* Splits separated text into records and fields, with quoting as in RFC 4180. */
#pragma once

#include "src/import/text/source.h"

enum { MAX_CSV_COLUMNS = 100000 };

struct field {
    char *text;     /* trimmed unless it was quoted; valid until its record is read again */
    const char *at; /* in the source */
};

struct splitter {
    const struct source *source;
    struct arena *arena;
    const char *next; /* where the next record starts; may be moved */
    char separator;
    VEC(struct field) fields; /* of the latest record */
    char *buffer;             /* holds each field at about the offset that it has in the source */
};

struct splitter splitter_start(const struct source *source, struct arena *arena, char separator);

enum split { SPLIT_RECORD, SPLIT_END, SPLIT_FAILED };

/* Reads the next record into `fields`. Skips empty records, horizontal rules, code fences and # comments. */
enum split splitter_next(struct splitter *splitter, struct diag *diag);

/* The field in this column; an empty one past the end of the record, or for a negative column. */
struct field splitter_field(const struct splitter *splitter, int32_t column);
