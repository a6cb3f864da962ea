/* Running a user's own SQL, which may only read. */
#pragma once

#include "db/db.h"
#include "src/base/text.h"
#include "src/model/machine.h"

enum datum_kind { DATUM_NULL, DATUM_INTEGER, DATUM_FLAG, DATUM_REAL, DATUM_TEXT };

/* One value of a query's result. */
struct datum {
    enum datum_kind kind;
    union {
        int64_t integer;  /* also a flag, which is the 0 or 1 of a BOOLEAN column */
        double real;      /* may be infinite */
        const char *text; /* a blob, or text with a NUL in it, is spelled as SQL does: x'00ff' */
    };
};

struct datum_rows VEC_OF(const struct datum *); /* each row has a datum for each column */

struct user_query;

/* Prepares one statement, which sees the samples of `machines` as the table `samples`. Errors give their
 * line and column in `text`. NULL on failure. The arena and the machines must outlive the query. */
struct user_query *db_query_open(struct db *db, struct arena *arena, const struct machines *machines,
                                 const char *text, struct diag *diag);
void db_query_close(struct user_query *query);

/* The names of the columns, made distinct: a repeated name becomes NAME:2. */
struct texts db_query_columns(const struct user_query *query);

/* Sets `rows` to the next `max_rows` rows; there are fewer only at the end. */
bool db_query_fetch(struct user_query *query, struct arena *arena, size_t max_rows, struct datum_rows *rows,
                    struct diag *diag);
