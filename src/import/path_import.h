/* Private to the importer: stores, reports or skips each file behind one PATH, and sums up at the end. */
#pragma once

#include "src/import/importer.h"
#include "src/import/read_file.h"

/* The CSV files of a folder or archive are read in a second pass, if the first finds no other results. */
struct path_import {
    struct importer *importer;
    bool is_second_pass;
    bool is_single_file; /* the PATH is no folder or archive, so there is nothing to sum up */
    size_t finished;     /* files that were stored or reported as errors */
    /* Counts of files. An unconverted file is a raw profile or the like, which another tool must convert. */
    size_t with_results, unrecognised, deferred_csv, claimed, unconverted;
    bool has_stored;
    const char *first_unrecognised, *first_error;
    struct diag conversion_advice; /* how to convert the first unconverted file */
};

enum file_action { FILE_READ, FILE_SKIP, FILE_DEFER_CSV, FILE_NEEDS_CONVERSION, FILE_UNRECOGNISED };

struct read_result {
    struct file_reader reader;
    enum file_action action;
    bool ok; /* the file was read into the reader's sink */
    struct diag diag;
};

/* Calls the `progress` hook. False once the import has been stopped. */
bool importer_report_progress(struct importer *importer, const struct file *file, double done);

/* Recognises the file, chooses its action, and reads it if that is FILE_READ. Of these functions, only this
 * may be called on any thread. The result borrows the file and the order fields. */
void path_import_read(const struct path_import *input, struct arena *arena, const struct file *file,
                      const struct texts *order_fields, struct read_result *result);

/* Stores a file that was read, reports its error, or counts it as skipped. Updates the expected results. */
void path_import_store_or_report(struct path_import *input, const struct file *file,
                                 struct read_result *result);

/* Passes an SQLite file to the `merge` hook, in the first pass only, and counts or reports the result. */
void path_import_merge(struct path_import *input, const struct file *file);

/* Counts and reports a file that could not be opened or unpacked, in the first pass only. */
void path_import_fail(struct path_import *input, const struct diag *diag);

/* Reports failed runs (see expected_results.h) and skipped files; an error if every file was skipped. */
void path_import_finish(struct path_import *input, const char *path);
