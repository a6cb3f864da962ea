/* Reads numbers, durations and dates as spreadsheets and people write them. */
#pragma once

#include "src/base/units.h"
#include "src/import/csv/record.h"
#include "src/model/measurement.h"

/* A file's conventions, as far as its fields or the user have shown them. */
struct dialect {
    char decimal_mark; /* 0 until known */
    enum date_order date_order;
    char separator;      /* between fields; beside ';' the usual decimal mark is a comma */
    bool mark_is_stated; /* by the user, rather than learnt from other fields */
};

/* Sets an unknown decimal mark if the field shows it: 12,5 does, and 1,250 does not. */
void dialect_learn_decimal_mark(struct dialect *dialect, const char *text);

enum value_kind {
    VALUE_NUMBER,
    VALUE_MISSING,   /* nothing, n/a, NaN, #DIV/0! and the like */
    VALUE_STATUS,    /* a word such as "failed" in place of the number */
    VALUE_AMBIGUOUS, /* 1,250 where nothing tells a fraction from a thousand */
    VALUE_TEXT,
};

struct value {
    enum value_kind kind;
    double number;
    double multiplier; /* that of "980k", which `number` includes; 0 or 1 for none */
    double deviation;  /* of "12.3 ± 0.4 ms", in the number's unit; NAN if there is none */
    const char *unit;  /* the rest of the text, as in "12 ms": a unit that is usual in cells, or "" */
    enum status status;
};

/* Reads a cell. Beyond numbers with units, it takes "980k", "12.3 ± 0.4 ms", and durations such as "1m23.5s"
 * and "1:23.5", which get the unit "s". */
struct value value_read(struct arena *arena, const struct dialect *dialect, const char *text);

/* Reads a cell before the dialect is known: with a decimal point, or failing that with a decimal comma. */
struct value value_read_leniently(struct arena *arena, const char *text);

bool looks_numeric(struct arena *arena, const char *text);

bool is_like_hash(const char *text); /* 7 to 64 lower-case hexadecimal digits, as git writes a commit */

int32_t status_named(const char *text); /* by a word or an LNT code; "" is a pass; -1 for none */

/* Reads a date, a spreadsheet's day number, or a Unix time in seconds or milliseconds, as Unix seconds. */
bool cell_time_read(const struct source *source, const struct dialect *dialect, struct field field,
                    int64_t *time, struct diag *diag);
