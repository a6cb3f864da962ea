/* Private to db/: how an LNT instance describes one of its suites. */
#pragma once

#include "db/sql.h"
#include "src/import/lnt/fields.h"

struct sample_field {
    const char *name;
    const char *status; /* the field that says whether this metric failed, or NULL */
    enum lnt_field kind;
    bool is_linked; /* some metric's `status` names this field */
};

struct lnt_suite {
    const char *name, *key;                                /* the key starts the names of its tables */
    struct texts machine_fields, order_fields, run_fields; /* names of columns */
    VEC(struct sample_field) fields; /* the columns of its table of samples: metrics, statuses and hashes */
    struct schema schema;
    struct texts notices; /* for the user, about what was left out */
};

/* Reads the suite whose ID, Name and DBKeyName are the columns of `row`, a row of TestSuite. */
struct lnt_suite lnt_suite_read(struct db *db, struct arena *arena, sqlite3_stmt *row);

/* A column of text or JSON; NULL for NULL. Text that is not UTF-8, or holds a NUL, fails the transaction. */
char *lnt_column_text(struct db *db, struct arena *arena, sqlite3_stmt *row, int column);
