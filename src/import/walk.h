/* Finds the files behind a PATH: it looks into folders, archives and compressed files. */
#ifndef BENCHTOP_WALK_H
#define BENCHTOP_WALK_H

#include <stdint.h>

#include "src/base/diag.h"

#define FILE_LIMIT ((size_t)1 << 30) /* bytes, before and after decompression */

struct file {
    const char *path; /* a member's is "archive.zip/member" */
    const char *bytes;
    size_t size;
    bool is_member;    /* found in a folder or archive, rather than named by the user */
    double start, end; /* its share of the whole work, within 0 to 1 */
};

struct walker {
    void *context;
    bool (*visit)(void *context, const struct file *file); /* false stops the walk */
    void (*fail)(void *context, const struct diag *diag);  /* the walk goes on */
};

/* Reads the file at `file->path`, or standard input for "-". The caller frees `file->bytes`. */
bool file_load(struct file *file, struct diag *diag);

/* Visits what a loaded file holds. Nothing of a damaged archive is visited. False if stopped. */
bool walk_file(const struct walker *walker, const struct file *file);

/* Visits the files below `folder->path` in natural order of names, leaving out hidden ones. */
bool walk_folder(const struct walker *walker, const struct file *folder);

#endif
