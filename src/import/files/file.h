/* A file to be imported, on disk, in an archive or from standard input, and how its bytes are loaded. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "src/base/diag.h"

#define MAX_INPUT_BYTES ((size_t)1 << 30) /* before and after decompression */
#define FILE_TOO_LARGE "larger than the limit of 1 GiB a file, unpacked"

struct file {
    const char *path;  /* of an archive's member: "archive.zip/member" */
    const char *bytes; /* NULL until the file is loaded */
    size_t size;
    bool is_member;                      /* found in a folder or archive, rather than named by the user */
    double progress_start, progress_end; /* the import's progress, from 0 to 1, before and after this file */
    bool is_in_place; /* an SQLite file that is opened where it lies, so it has no bytes and no size limit */

    bool is_on_disk;                 /* its siblings are in its folder; standard input has none */
    const struct file_list *archive; /* its siblings, if it came out of an archive; else NULL */

    /* Set by a format's `claim_files`, where one result spans several files. */
    bool is_claimed;         /* read by way of another file, or a by-product: the walk skips the file */
    const struct file *next; /* the next file of the same result */
    bool starts_chain;       /* stands for its folder, even if no file is `next` */
    const void *shared;      /* what the format has read once for many files; lives in `shared_arena` */
};

/* The files of one folder, not loaded yet, or of one archive. */
struct file_list {
    const char *path;
    struct file *items;
    size_t count, capacity;
    struct arena *shared_arena; /* for `claim_files`; lasts until every file has been read */
};

enum load_result { LOAD_OK, LOAD_FAILED, LOAD_TOO_LARGE };

/* Loads `file->bytes` by calling `read`, which works like read(2), until `stream` ends. The caller frees the
 * bytes; on failure there are none. `size_hint` may be 0. */
enum load_result file_load_stream(struct file *file, size_t size_hint,
                                  ssize_t (*read)(void *, void *, size_t), void *stream);

/* Loads the file at `file->path`, and sets `is_on_disk`. The path "-" is standard input, and becomes "stdin".
 * The caller frees `file->bytes`. */
bool file_load(struct file *file, struct diag *diag);

/* Whether `file->path` is an SQLite file on disk, which need not be loaded. If so, sets `is_in_place`. */
bool file_probe_sqlite(struct file *file);

bool file_is_sqlite(const struct file *file); /* for a file that has been loaded or probed */
