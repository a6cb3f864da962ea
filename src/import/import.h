/* From PATHs to batches: finds the files, recognises each, reads it and hands it on. */
#pragma once

#include "src/import/files/expected_results.h"
#include "src/import/format.h"

enum merge_result { DATABASE_STORED, DATABASE_FAILED, DATABASE_UNKNOWN };

struct import_hooks {
    void *context;
    /* The batch is gone after the call. */
    bool (*store)(void *context, const struct batch *batch, struct diag *diag);
    void (*error)(void *context, const char *text);
    void (*notice)(void *context, const char *text);
    /* Called before a file is read and before it is stored; `done` is 0 to 1. False stops the import. */
    bool (*progress)(void *context, const char *path, size_t size, double done);
    /* Takes an SQLite file, which only db/ can read, and explains unless it is stored. May be NULL. */
    enum merge_result (*merge)(void *context, const struct file *file, struct diag *diag);
};

/* Set the first three members and zero the rest. */
struct importer {
    struct arena *arena;
    const struct import_options *options;
    struct import_hooks hooks;

    struct texts order_fields;        /* of the schemas seen so far; may start with the cache's */
    struct expected_results expected; /* may start with that of an earlier import into the same arena */
    size_t stored, failed;            /* files */
    bool stopped;

    struct errand *errands; /* a ring of the files that are being read */
    size_t started, finished;
};

/* Each path is a file, folder or archive, or "-". A bad file is reported and the rest go on.
 * Several are read at once, but the hooks are called on this thread, in the sequence of the files. */
void import_paths(struct importer *importer, const char *const *paths, size_t count);

/* The same for a file that is already in memory. */
void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size);
