/* Storing what was imported. */
#pragma once

#include "db/db.h"
#include "src/model/batch.h"

/* What to do with a new run that shares tests with another at its machine and order. */
enum merge {
    MERGE_APPEND,
    MERGE_REPLACE, /* the series that it measures again, and all of a run that it corrects */
    MERGE_REJECT,
    MERGE_ALWAYS,   /* append, even if it is equal to one that is there */
    MERGE_UNSTATED, /* append, but refuse if the order is merely the file's name */
    MERGE_BY_PATH,  /* append, but then make the file's whole path the order */
};

struct store_counts {
    size_t runs, samples, schemas;
    size_t joined;          /* of the runs, those that pool samples with one from an earlier import */
    size_t known, replaced; /* runs that were there already, and that made way */
    size_t notes, settings, commits;
    size_t profile_files, known_profile_files;
    size_t overruled; /* notes, settings and definitions that differ from ones that were there, and yield */
    size_t withheld;  /* settings and the like that were left out, as `struct merge_options` explains */
};

/* One import. Set the first two members and zero the rest. */
struct store {
    enum merge merge;
    struct placement *placement; /* NULL stores everything under the names that it comes with */
    struct store_counts counts;
    int64_t first_run_id;          /* runs from here on are this import's own, which it never replaces */
    int64_t first_profile_file_id; /* likewise */
    int64_t last_run_id;           /* the run that was last stored, or found to be there already */
};

/* Stores all of the batch or none. Content that is already there changes nothing. A placement
 * changes the machines and orders of the batch's runs. */
bool db_store(struct db *db, struct store *store, const struct batch *batch, struct diag *diag);
