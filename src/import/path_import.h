/* Private to the importer: what becomes of each file behind one PATH, and the account of them all. */
#pragma once

#include "src/import/import.h"
#include "src/import/read_file.h"

/* Generic files in a folder or archive wait for a second pass, which is made only if the first found no
 * other results. */
struct pass {
    struct importer *importer;
    bool is_second;
    bool is_plain;  /* the PATH is one file, which answers for itself */
    size_t settled; /* files that were stored or failed */
    size_t results, unknown, generic, claimed, unconverted; /* files */
    const char *first_unknown;
    struct diag conversion; /* how to convert the first that needs it */
};

enum lot { LOT_DUE, LOT_LEFT, LOT_GENERIC, LOT_UNCONVERTED, LOT_STRANGER };

/* What reading a file came to. */
struct outcome {
    struct reading reading;
    enum lot lot;
    bool ok;
    struct diag diag;
};

/* Reports progress. False once the import has been stopped. */
bool importer_goes_on(struct importer *importer, const struct file *file, double done);

/* Recognises the file, and reads it if it is due in this pass. Any thread may call this, unlike the rest.
 * The outcome borrows the file and the order fields. */
void pass_read(const struct pass *pass, struct arena *arena, const struct file *file,
               const struct texts *order_fields, struct outcome *outcome);

/* Stores the file, reports its fault or counts it as skipped. */
void pass_settle(struct pass *pass, const struct file *file, struct outcome *outcome);

/* In place of those two, for an SQLite file. */
void pass_merge(struct pass *pass, const struct file *file);

/* For what could not be opened or unpacked. */
void pass_fail(struct pass *pass, const struct diag *diag);

/* Tells what was skipped, or fails if that was everything. */
void pass_conclude(const struct pass *pass, const char *path);
