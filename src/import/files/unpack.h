/* Takes one layer off a file: its compression (gz, xz, zst, bz2) or its archive (tar, zip). */
#pragma once

#include "src/base/intern.h"
#include "src/import/files/file.h"

enum packing { NOT_PACKED, COMPRESSED, ARCHIVED };

/* How much has been unpacked from one outermost file, through all of its layers. Starts zeroed. */
struct unpack_budget {
    size_t packed;   /* bytes of the outermost file that have been consumed */
    size_t unpacked; /* bytes produced, including the members' paths */
    size_t entries;
    bool is_exceeded; /* a limit was passed, so nothing more of the outermost file may be read */
};

struct unpacker {
    const struct file *file;
    struct unpack_budget *budget;
    uint32_t depth; /* how many layers were taken off before */
    enum packing packing;
    struct archive *archive;
    struct archive_entry *entry; /* the next member, once its header is read */
    int status;                  /* libarchive's status from reading that header */
    size_t size;                 /* bytes in the members so far */
    struct arena arena;
    struct file_list members;   /* with only their paths and bytes; they live until unpacker_close() */
    struct interner names;      /* of the members, as the archive has them */
    VEC(size_t) member_indexes; /* for each name, the index of its member */
};

/* Finds how `file` is packed. Call unpacker_close() whatever the result. */
enum packing unpacker_open(struct unpacker *unpacker, const struct file *file, struct unpack_budget *budget,
                           uint32_t depth);
void unpacker_close(struct unpacker *unpacker);

/* Fills `members`; a compressed file has one. All are read at once, so as to find damage before any use. */
bool unpacker_read(struct unpacker *unpacker, struct diag *diag);
