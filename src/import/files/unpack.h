/* Takes one layer off a file: its compression (gz, xz, zst, bz2) or its archive (tar, zip). */
#pragma once

#include <sys/types.h>

#include "src/base/intern.h"
#include "src/import/files/walk.h"

#define TOO_LARGE "larger than the limit of 1 GiB a file, unpacked"

enum fill_result { FILLED, FILL_FAILED, FILL_TOO_LARGE };

/* Calls `read` as read(2) until the end, into `file->bytes`, which the caller frees. On failure
 * there is nothing to free. `expected` is a hint. */
enum fill_result file_fill(struct file *file, size_t expected, ssize_t (*read)(void *, void *, size_t),
                           void *from);

enum packing { NOT_PACKED, COMPRESSED, ARCHIVED };

/* What one file has yielded so far, through all of its layers. Zeroed, it is nothing. */
struct yield {
    size_t packed;   /* bytes of that file that it came from */
    size_t unpacked; /* bytes, with the members' paths */
    size_t entries;
    bool is_excessive; /* it has passed a limit, so the rest of the file is to be left alone */
};

struct unpacker {
    const struct file *file;
    struct yield *yield;
    uint32_t depth; /* how many layers were taken off before */
    enum packing packing;
    struct archive *archive;
    struct archive_entry *entry; /* the next member, once its header is read */
    int status;                  /* of reading that header */
    size_t size;                 /* of the members so far */
    struct arena arena;
    struct shelf members;  /* with only their paths and bytes; they live until closing */
    struct interner names; /* of the members, as the archive has them */
    VEC(size_t) places;    /* for each name, the index of its member */
};

/* Close the unpacker whatever this returns. */
enum packing unpacker_open(struct unpacker *unpacker, const struct file *file, struct yield *yield,
                           uint32_t depth);
void unpacker_close(struct unpacker *unpacker);

/* Reads all members, so that damage is found before any of them is used. */
bool unpacker_read(struct unpacker *unpacker, struct diag *diag);
