/* Finds the files behind a PATH: it looks into folders, archives and compressed files. */
#pragma once

#include <stdint.h>

#include "src/base/diag.h"

#define FILE_LIMIT ((size_t)1 << 30) /* bytes, before and after decompression */

struct file {
    const char *path; /* a member's is "archive.zip/member" */
    const char *bytes;
    size_t size;
    bool is_member;    /* found in a folder or archive, rather than named by the user */
    double start, end; /* its share of the whole work, within 0 to 1 */
    bool is_in_place;  /* an SQLite file, to be read where it lies: it has no bytes and no limit */

    /* Where the files beside it are; standard input has neither. */
    bool is_on_disk;
    const struct shelf *archive;

    /* Set by a survey, where one result spans several files. */
    bool is_claimed;         /* read by way of another file, or a by-product: it gets no visit */
    const struct file *next; /* of the same result */
};

/* The files of one folder, not loaded yet, or of one archive. */
struct shelf {
    const char *path;
    struct file *items;
    size_t count, capacity;
};

struct walker {
    void *context;
    void (*survey)(void *context, struct shelf *shelf);    /* before any of its files is visited */
    bool (*visit)(void *context, const struct file *file); /* false stops the walk */
    void (*fail)(void *context, const struct diag *diag);  /* the walk goes on */
};

/* Reads the file at `file->path`, or standard input for "-". The caller frees `file->bytes`. */
bool file_load(struct file *file, struct diag *diag);

/* Whether `file->path` is an SQLite file on disk; if so, sets `is_in_place`. */
bool file_leave_in_place(struct file *file);

bool file_is_sqlite(const struct file *file);

/* The file with exactly this path, or NULL. */
const struct file *shelf_find(const struct shelf *shelf, const char *path);

/* Visits what a loaded file holds. Nothing of a damaged archive is visited, and nothing more of a file once
 * it has passed a limit. False if stopped. */
bool walk_file(const struct walker *walker, const struct file *file);

/* Visits the files below `folder->path` in natural order of names, leaving out hidden ones. Those in folders
 * that are named by hashes go oldest first. */
bool walk_folder(const struct walker *walker, const struct file *folder);

/* Negative if the words in which two paths differ say that `left` is the earlier, as "bench-old" is beside
 * "bench-new"; positive if `right` is; else 0. */
int compare_by_wording(const char *left, const char *right);
