/* The state of an import, and the hooks through which its caller receives batches and messages. */
#pragma once

#include "src/import/files/expected_results.h"
#include "src/import/format.h"

enum merge_result { MERGE_STORED, MERGE_FAILED, MERGE_UNRECOGNISED };

struct import_hooks {
    void *context;
    /* Stores one file's batch, which is freed after the call. */
    bool (*store)(void *context, const struct batch *batch, struct diag *diag);
    void (*error)(void *context, const char *text);
    void (*notice)(void *context, const char *text);
    /* Called before a file is read and before it is stored; `done` is 0 to 1. False stops the import. */
    bool (*progress)(void *context, const char *path, size_t size, double done);
    /* Merges an SQLite file, which only db/ can read. Sets `diag` unless the file is stored. May be NULL. */
    enum merge_result (*merge)(void *context, const struct file *file, struct diag *diag);
};

/* Set the first three members and zero the rest. */
struct importer {
    struct arena *arena;
    const struct import_options *options;
    struct import_hooks hooks;

    struct texts order_fields;        /* each known LNT schema's `order_fields`; may start with the cache's */
    struct expected_results expected; /* may be carried over from an earlier import into the same arena */
    size_t stored, failed;            /* counts of files */
    const char *unread_path_error;    /* of the first PATH of which nothing could be read; NULL if none */
    bool is_stopped;                  /* by the `progress` hook */

    struct read_job *jobs; /* a ring buffer of the files that are being read; see read_ahead.h */
    size_t jobs_started, jobs_finished;
};
