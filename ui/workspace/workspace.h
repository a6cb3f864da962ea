/* What a command works on: the cache, or PATHs imported into memory. */
#pragma once

#include "src/import/files/expected_results.h"
#include "src/model/setting.h"
#include "ui/cli/options.h"

enum origin_kind {
    ORIGIN_HISTORY,
    ORIGIN_COLUMNS, /* the paths are the words of `compare` */
    ORIGIN_EITHER,  /* two paths: columns, unless one of them holds a history */
};

struct origin {
    struct texts paths; /* none, and no archive: the cache */
    enum origin_kind kind;
    const void *archive;
    size_t archive_size;
};

/* Zeroed, it is closed. */
struct data {
    struct arena arena;
    struct db *db;
    struct machines machines;
    struct profile_file_entries profile_files;
    struct settings settings; /* the cache's, then those of bundles; of a bundle alone, only its own */
    struct texts notices;     /* errors too; said as they come unless `is_quiet` */
    struct texts sources;     /* the files that were stored */
    struct expected_results expected; /* over all the paths, of every column */
    const char *cache;                /* its path, if there is one: it is never read as part of a folder */
    struct texts column_machines; /* as files name them, since `db` has those of columns under other names */
    size_t bad_files;
    bool applies_settings; /* a bundle's, also to the user's own machines */
    bool is_cache;         /* `db` is the user's cache */
    bool is_read_only;     /* `db` is a bundle, where it lies; with neither, it is in memory */
    bool was_interrupted;
    bool has_histories; /* a column has several orders */
    bool holds_notices; /* until it is known that this reading of the files stands */
    bool is_quiet;      /* the explorer has the terminal */
};

/* --db, or else the usual place. NULL if the environment names none. */
const char *cache_path(struct arena *arena, const struct options *options, struct diag *diag);

/* Opens it for writing, making its folders. */
struct db *cache_create(const char *path, struct diag *diag);

/* Whether both are the same regular file. The first may be NULL. */
bool paths_meet(const char *a, const char *b);

PRINTF_LIKE(2, 3) void data_notice(struct data *data, const char *format, ...);

/* Where an import goes. */
struct intake {
    struct data *data;
    struct store store;
    const char *path; /* of a cache that is created once there is something to store, if `data` has none */
    size_t files;     /* stored so far */
    const struct import_options *options; /* during data_import() */

    /* May be NULL. It gets a copy of each run before that is stored. */
    void (*relabel)(struct arena *arena, struct run *run, size_t column);
    size_t column;
    bool is_stuck; /* the cache failed, and would for every further file */
};

bool data_store(struct intake *intake, const struct batch *batch, struct diag *diag);

/* Explains why an import gave no runs. */
bool data_fail_empty(const struct data *data, struct diag *diag);

/* Bad files are named and counted in the data. Ctrl-C stops between files; then this returns false. */
bool data_import(struct intake *intake, const struct origin *origin, const struct import_options *options);

/* Also applies the settings and --better. Fails if no file was good. */
bool data_open(struct data *data, const struct origin *origin, const struct options *options,
               struct diag *diag);
void data_settle(struct data *data, const struct options *options); /* again, after they have changed */
void data_close(struct data *data);
