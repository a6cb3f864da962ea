/* Private to db/: how an LNT instance describes one of its suites. */
#pragma once

#include "db/sql.h"
#include "src/import/lnt/fields.h"

struct sample_field {
    const char *name;
    const char *status; /* the field that says whether this metric failed, or NULL */
    enum lnt_field kind;
    bool is_linked; /* some metric's `status` names it */
};

struct lnt_suite {
    const char *name, *key; /* the key starts the names of its tables */
    struct texts machine_fields, order_fields, run_fields;
    VEC(struct sample_field) fields;
    struct schema schema;
    struct texts notices;
};

/* From a row of TestSuite: its ID, Name and DBKeyName. */
struct lnt_suite lnt_suite_read(struct db *db, struct arena *arena, sqlite3_stmt *row);

/* A column of text or JSON; NULL for NULL. It fails on what is not UTF-8. */
char *lnt_column_text(struct db *db, struct arena *arena, sqlite3_stmt *row, int column);
