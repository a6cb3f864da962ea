/* What a command works on: the cache, or PATHs imported into memory. */
#ifndef BENCHTOP_DATA_H
#define BENCHTOP_DATA_H

#include "ui/cli/options.h"

struct origin {
    struct texts paths; /* none, and no archive: the cache */
    const void *archive;
    size_t archive_size;
};

/* Zeroed, it is closed. */
struct data {
    struct arena arena;
    struct db *db;
    struct machines machines;
    struct texts notices; /* errors too; said as they come unless `is_quiet` */
    struct texts sources; /* the files that were stored */
    size_t bad_files;
    bool is_quiet; /* the explorer has the terminal */
};

/* --db, or else the usual place. NULL if the environment names none. */
const char *cache_path(struct arena *arena, const struct options *options, struct diag *diag);

PRINTF_LIKE(2, 3) void data_notice(struct data *data, const char *format, ...);

/* Where an import goes. */
struct intake {
    struct data *data;
    struct store store;
    const char *path; /* of a cache that is created once there is something to store, if `data` has none */
    size_t files;     /* stored so far */
};

/* Bad files are named and counted in the data. Ctrl-C stops between files; then this returns false. */
bool data_import(struct intake *intake, const struct origin *origin, const struct import_options *options);

/* Also applies --better. Fails if no file was good. */
bool data_open(struct data *data, const struct origin *origin, const struct options *options,
               struct diag *diag);
void data_close(struct data *data);

#endif
