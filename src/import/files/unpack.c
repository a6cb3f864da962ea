#include "src/import/files/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/base/text.h"

enum {
    NESTING_LIMIT = 5, /* a .tar.gz of .json.gz files in a .zip has four layers */
    ENTRY_LIMIT = 100000,
    PATH_LIMIT = 4096,
    FREE_YIELD = 256 << 20, /* bytes, past which the ratio counts */
    RATIO_LIMIT = 250,      /* results shrink to a tenth or so, and zeros to a thousandth at least */
};

/* In `magic`, "?" stands for any byte. */
static const struct compression {
    const char *magic;
    int filter;
} compressions[] = {
    {"\x1f\x8b\x08", ARCHIVE_FILTER_GZIP},
    {"BZh?1AY&SY", ARCHIVE_FILTER_BZIP2},
    {"BZh?\x17rE8P\x90", ARCHIVE_FILTER_BZIP2}, /* of nothing */
    {"\3757zXZ", ARCHIVE_FILTER_XZ},
    {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD},
    {"P*M\x18", ARCHIVE_FILTER_ZSTD}, /* as pzstd starts */
};

enum fill_result file_fill(struct file *file, size_t expected, ssize_t (*read)(void *, void *, size_t),
                           void *from)
{
    char *bytes = NULL;
    size_t size = 0, capacity = 0;
    ssize_t got = 1;
    while (got > 0 && MAX(size, expected) <= FILE_LIMIT) {
        if (size == capacity) {
            capacity = capacity ? MIN(2 * capacity + 4096, FILE_LIMIT + 1) : expected + 1;
            char *grown = realloc(bytes, capacity);
            if (!grown)
                out_of_memory();
            bytes = grown;
        }
        got = read(from, bytes + size, capacity - size);
        size += (size_t)MAX(got, 0);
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

/* Folders, symbolic links and what is hidden, such as the ._ files of macOS, are no members. */
static bool is_member(struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    const bool is_file = archive_entry_filetype(entry) == AE_IFREG || archive_entry_hardlink(entry);
    return is_file && !(path && is_hidden(path));
}

static bool has_entry(const struct unpacker *unpacker)
{
    return unpacker->status == ARCHIVE_OK || unpacker->status == ARCHIVE_WARN;
}

static void advance(struct unpacker *unpacker)
{
    do
        unpacker->status = archive_read_next_header(unpacker->archive, &unpacker->entry);
    while (has_entry(unpacker) && unpacker->packing == ARCHIVED &&
           archive_format(unpacker->archive) != ARCHIVE_FORMAT_RAW &&
           ++unpacker->yield->entries <= ENTRY_LIMIT && !is_member(unpacker->entry));
}

static const struct compression *compression_of(const struct file *file)
{
    for (const struct compression *known = compressions; known < compressions + COUNT_OF(compressions);
         known++)
        for (size_t i = 0; i < file->size && (known->magic[i] == '?' || known->magic[i] == file->bytes[i]);)
            if (!known->magic[++i])
                return known;
    return NULL;
}

/* Left to itself, libarchive would take off many compressions at once and uncounted, and could take a text
 * file for an mtree. */
enum packing unpacker_open(struct unpacker *unpacker, const struct file *file, struct yield *yield,
                           uint32_t depth)
{
    *unpacker = (struct unpacker){file, yield, depth, .members.path = file->path};
    if (!file->size)
        return NOT_PACKED;
    struct archive *archive = unpacker->archive = archive_read_new();
    if (!archive)
        out_of_memory();
    const struct compression *compression = compression_of(file);
    if (compression) {
        archive_read_append_filter(archive, compression->filter);
    } else {
        archive_read_support_format_tar(archive);
        archive_read_support_format_zip(archive);
    }
    archive_read_support_format_empty(archive);
    archive_read_support_format_raw(archive);
    unpacker->packing = compression ? COMPRESSED : ARCHIVED;
    unpacker->status = archive_read_open_memory(archive, file->bytes, file->size);
    if (compression && archive_error_string(archive)) /* it would go on as if the layer were empty */
        unpacker->status = ARCHIVE_FATAL;
    if (has_entry(unpacker)) /* only a damaged layer fails to open */
        advance(unpacker);
    if (!compression && archive_format(archive) == ARCHIVE_FORMAT_RAW)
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

static size_t position(const struct unpacker *unpacker)
{
    return (size_t)archive_filter_bytes(unpacker->archive, -1);
}

PRINTF_LIKE(3, 4)
static bool fail_limit(struct unpacker *unpacker, struct diag *diag, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_set(diag, WHOLE_FILE(unpacker->file->path), "at byte %zu%s: %s", position(unpacker),
             unpacker->depth ? " of an inner layer" : "", arena_vprintf(&unpacker->arena, format, args));
    va_end(args);
    unpacker->yield->is_excessive = true;
    return false;
}

static bool is_excessive(const struct unpacker *unpacker)
{
    const struct yield *yield = unpacker->yield;
    return unpacker->size > FILE_LIMIT ||
           (yield->unpacked > FREE_YIELD && yield->unpacked / RATIO_LIMIT > yield->packed);
}

/* In pieces, so that it stops soon after a limit is passed. */
static ssize_t read_member(void *context, void *buffer, size_t size)
{
    enum { PIECE = 1 << 20 };
    struct unpacker *unpacker = context;
    struct yield *yield = unpacker->yield;
    const ssize_t got = archive_read_data(unpacker->archive, buffer, MIN(size, PIECE));
    unpacker->size += (size_t)MAX(got, 0);
    yield->unpacked += (size_t)MAX(got, 0);
    if (!unpacker->depth)
        yield->packed = MAX(yield->packed, position(unpacker));
    return is_excessive(unpacker) ? -1 : got;
}

static bool fail_excessive(struct unpacker *unpacker, struct diag *diag)
{
    if (unpacker->size > FILE_LIMIT)
        return fail_limit(unpacker, diag, TOO_LARGE);
    return fail_limit(unpacker, diag,
                      "unpacks to more than the limit of %d times its size; if that is right, "
                      "unpack it first",
                      RATIO_LIMIT);
}

static bool fill_member(struct unpacker *unpacker, struct file *member, struct diag *diag)
{
    const enum fill_result result =
        file_fill(member, (size_t)archive_entry_size(unpacker->entry), read_member, unpacker);
    if (result == FILLED)
        return true;
    if (result == FILL_TOO_LARGE)
        return fail_limit(unpacker, diag, TOO_LARGE);
    return is_excessive(unpacker) ? fail_excessive(unpacker, diag) : fail_damaged(unpacker, diag);
}

/* A tar file holds the bytes of hard-linked files once, with the first of their names. A link to a file that
 * is no member stays empty. */
static bool fill_link(struct unpacker *unpacker, struct file *member, const char *target, struct diag *diag)
{
    const int64_t number = interned(&unpacker->names, target);
    if (number < 0)
        return true;
    const struct file *original = &unpacker->members.items[unpacker->places.items[number]];
    unpacker->size += original->size;
    unpacker->yield->unpacked += original->size;
    free((char *)member->bytes);
    if (is_excessive(unpacker))
        return fail_excessive(unpacker, diag);
    char *bytes = malloc(original->size + 1);
    if (!bytes)
        out_of_memory();
    member->bytes = memcpy(bytes, original->bytes, original->size);
    member->size = original->size;
    return true;
}

/* Notes that the next member has this name in the archive. A later member of one name hides the earlier. */
static void index_member(struct unpacker *unpacker, const char *name)
{
    const uint32_t number = intern(&unpacker->arena, &unpacker->names, name);
    if (number == unpacker->places.count)
        PUSH(&unpacker->arena, &unpacker->places);
    unpacker->places.items[number] = unpacker->members.count;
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
    if (unpacker->yield->entries > ENTRY_LIMIT)
        return fail_limit(unpacker, diag, "more than the limit of %d members; unpack it first", ENTRY_LIMIT);
    const char *name = archive_entry_pathname(unpacker->entry);
    if (name && strlen(name) > PATH_LIMIT)
        return fail_limit(unpacker, diag, "a member's path is longer than the limit of %d bytes", PATH_LIMIT);
    member->path = unpacker->packing == COMPRESSED
                       ? unpacker->file->path
                       : arena_printf(&unpacker->arena, "%s/%s", unpacker->file->path, name ? name : "?");
    unpacker->yield->unpacked += strlen(member->path);
    const char *target = archive_entry_hardlink(unpacker->entry);
    if (!fill_member(unpacker, member, diag) ||
        (target && !member->size && !fill_link(unpacker, member, target, diag)))
        return false;
    index_member(unpacker, name ? name : "");
    if (unpacker->packing == COMPRESSED && !gzip_sum_holds(unpacker->file, member)) {
        free((char *)member->bytes);
        return FAIL(diag, WHOLE_FILE(member->path), "damaged: the gzip checksum does not match");
    }
    advance(unpacker);
    return true;
}

bool unpacker_read(struct unpacker *unpacker, struct diag *diag)
{
    if (unpacker->depth == NESTING_LIMIT) {
        unpacker->yield->is_excessive = true;
        return FAIL(diag, WHOLE_FILE(unpacker->file->path), "archives are nested more than %d deep",
                    NESTING_LIMIT);
    }
    while (unpacker->packing == COMPRESSED ? !unpacker->members.count : unpacker->status != ARCHIVE_EOF) {
        struct file member = {0};
        if (!read_next(unpacker, &member, diag))
            return false;
        *PUSH(&unpacker->arena, &unpacker->members) = member;
    }
    return true;
}
