/* Makes a bundle of a part of the workspace, for `export` and for the explorer. */
#pragma once

#include <stdio.h>

#include "db/write/store.h"
#include "src/export/bookmark.h"
#include "src/model/selection.h"
#include "ui/workspace/bundle/columns.h"

struct bundle_request {
    struct run_list runs; /* by machine, and then oldest first */
    struct profile_file_entries profile_files;
    struct selection selection;
    bool omits_history;              /* see excerpt.h */
    const struct bookmark *bookmark; /* with the workspace's labels; may be NULL */
    struct bundled_columns columns;  /* that the bundle opens as; empty for a history */
    const char *path; /* of the file to be; NULL for a stream. A bundle there must lose nothing */
};

/* A bundle in memory. The caller closes `db`, even after a failure. */
struct bundle {
    struct db *db;
    struct store_counts counts;
    size_t history_runs; /* among `counts.runs` */
};

/* Copies the runs' selected series, their history and the files, with the notes and settings as the workspace
 * has them, saved or not. Cuts private paths down to file names. Fails if nothing is selected. */
bool bundle_make(struct bundle *bundle, struct workspace *workspace, const struct bundle_request *request,
                 struct diag *diag);

/* Writes the bundle, and makes `out` no more readable than the databases that the bundle is made from. The
 * caller checks the stream for errors. */
bool bundle_write(const struct bundle *bundle, const struct workspace *workspace, FILE *out,
                  struct diag *diag);

/* "47 runs (40 as history) with 9400 samples, 2 notes and 1 setting" */
const char *bundle_contents_text(struct arena *arena, const struct bundle *bundle);
