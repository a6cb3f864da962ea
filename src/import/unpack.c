#include "src/import/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/base/text.h"

enum fill_result file_fill(struct file *file, size_t expected, ssize_t (*read)(void *, void *, size_t),
                           void *from)
{
    char *bytes = NULL;
    size_t size = 0, capacity = 0;
    ssize_t got = 1;
    while (got > 0 && GREATER(size, expected) <= FILE_LIMIT) {
        if (size == capacity) {
            capacity = capacity ? LESSER(2 * capacity, FILE_LIMIT + 1) : expected + 4096;
            char *grown = realloc(bytes, capacity);
            if (!grown)
                out_of_memory();
            bytes = grown;
        }
        got = read(from, bytes + size, capacity - size);
        size += (size_t)GREATER(got, 0);
    }
    if (got) {
        free(bytes);
        return got < 0 ? FILL_FAILED : FILL_TOO_LARGE;
    }
    file->bytes = bytes;
    file->size = size;
    return FILLED;
}

static bool is_hidden(const char *path)
{
    for (; *path; path += strcspn(path, "/"), path += strspn(path, "/"))
        if (*path == '.' && !starts_with(path, "./") && !starts_with(path, "../"))
            return true;
    return false;
}

/* Folders, links and what is hidden, such as the ._ files of macOS, are no members. */
static bool is_member(struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    return archive_entry_filetype(entry) == AE_IFREG && !(path && is_hidden(path));
}

static bool has_entry(const struct unpacker *unpacker)
{
    return unpacker->status == ARCHIVE_OK || unpacker->status == ARCHIVE_WARN;
}

static void advance(struct unpacker *unpacker)
{
    do
        unpacker->status = archive_read_next_header(unpacker->archive, &unpacker->entry);
    while (has_entry(unpacker) && !is_member(unpacker->entry));
}

/* Only these formats: with all of libarchive's, a text file can be taken for an mtree. */
static bool try_packing(struct unpacker *unpacker, enum packing packing)
{
    archive_read_free(unpacker->archive);
    struct archive *archive = unpacker->archive = archive_read_new();
    if (!archive)
        out_of_memory();
    if (packing == COMPRESSED) {
        archive_read_support_filter_gzip(archive);
        archive_read_support_filter_bzip2(archive);
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_zstd(archive);
    } else {
        archive_read_support_format_tar(archive);
        archive_read_support_format_zip(archive);
    }
    archive_read_support_format_empty(archive);
    archive_read_support_format_raw(archive);
    unpacker->packing = packing;
    unpacker->status = archive_read_open_memory(archive, unpacker->file->bytes, unpacker->file->size);
    if (!has_entry(unpacker))
        return true; /* only a damaged layer fails to open */
    advance(unpacker);
    return packing == COMPRESSED ? archive_filter_count(archive) > 1
                                 : archive_format(archive) != ARCHIVE_FORMAT_RAW;
}

enum packing unpacker_open(struct unpacker *unpacker, const struct file *file)
{
    *unpacker = (struct unpacker){.file = file, .members.path = file->path};
    if (!file->size || !(try_packing(unpacker, COMPRESSED) || try_packing(unpacker, ARCHIVED)))
        unpacker->packing = NOT_PACKED;
    return unpacker->packing;
}

void unpacker_close(struct unpacker *unpacker)
{
    for (size_t i = 0; i < unpacker->members.count; i++)
        free((char *)unpacker->members.items[i].bytes);
    archive_read_free(unpacker->archive);
    arena_release(&unpacker->arena);
}

static bool fail_damaged(const struct unpacker *unpacker, struct diag *diag)
{
    const char *reason = archive_error_string(unpacker->archive);
    return FAIL(diag, WHOLE_FILE(unpacker->file->path), "damaged or cut off at or before byte %zu: %s",
                unpacker->file->size, reason ? reason : "it cannot be unpacked");
}

static ssize_t read_member(void *archive, void *buffer, size_t size)
{
    return archive_read_data(archive, buffer, size);
}

/* libarchive does not check a gzip file's sum. The trailer covers only the last of several joined
 * streams, which shows in its length; such a file passes unchecked. */
static bool gzip_sum_holds(const struct file *packed, const struct file *plain)
{
    if (packed->size < 18 || memcmp(packed->bytes, "\x1f\x8b", 2) != 0)
        return true;
    uint64_t trailer = 0;
    for (size_t i = 1; i <= 8; i++)
        trailer = trailer << 8 | (uint8_t)packed->bytes[packed->size - i];
    return trailer >> 32 != plain->size ||
           (uint32_t)trailer == crc32_z(0, (const Bytef *)plain->bytes, plain->size);
}

static bool read_next(struct unpacker *unpacker, struct file *member, struct diag *diag)
{
    if (unpacker->status == ARCHIVE_EOF)
        return FAIL(diag, ((struct location){unpacker->file->path, 1, 1}), "the file is empty");
    if (!has_entry(unpacker))
        return fail_damaged(unpacker, diag);
    const char *name = archive_entry_pathname(unpacker->entry);
    member->path = unpacker->packing == COMPRESSED
                       ? unpacker->file->path
                       : arena_printf(&unpacker->arena, "%s/%s", unpacker->file->path, name ? name : "?");
    const enum fill_result result =
        file_fill(member, (size_t)archive_entry_size(unpacker->entry), read_member, unpacker->archive);
    if (result != FILLED)
        return result == FILL_FAILED ? fail_damaged(unpacker, diag)
                                     : FAIL(diag, WHOLE_FILE(member->path), TOO_LARGE);
    if (unpacker->packing == COMPRESSED && !gzip_sum_holds(unpacker->file, member)) {
        free((char *)member->bytes);
        return FAIL(diag, WHOLE_FILE(member->path), "damaged: the gzip checksum does not match");
    }
    advance(unpacker);
    return true;
}

bool unpacker_read(struct unpacker *unpacker, struct diag *diag)
{
    size_t total = 0;
    while (unpacker->packing == COMPRESSED ? !unpacker->members.count : unpacker->status != ARCHIVE_EOF) {
        struct file member = {0};
        if (!read_next(unpacker, &member, diag))
            return false;
        *PUSH(&unpacker->arena, &unpacker->members) = member;
        total += member.size;
        if (total > FILE_LIMIT)
            return FAIL(diag, WHOLE_FILE(unpacker->file->path), TOO_LARGE);
    }
    return true;
}
