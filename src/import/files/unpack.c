#include "src/import/files/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/base/text.h"

enum {
    MAX_LAYERS = 5, /* a .tar.gz of .json.gz files in a .zip has four layers */
    MAX_ENTRIES = 100000,
    MAX_PATH_BYTES = 4096,
    MIN_GZIP_BYTES = 18,            /* a header, and a trailer of 8 bytes: the CRC and the length */
    RATIO_EXEMPT_BYTES = 256 << 20, /* MAX_RATIO applies only once more than this is unpacked */
    MAX_RATIO = 250,                /* results shrink to a tenth or so, and zeros to a thousandth at least */
};

/* In `magic`, "?" stands for any byte. */
static const struct compression {
    const char *magic;
    int filter;
} compressions[] = {
    {"\x1f\x8b\x08", ARCHIVE_FILTER_GZIP},
    {"BZh?1AY&SY", ARCHIVE_FILTER_BZIP2},
    {"BZh?\x17rE8P\x90", ARCHIVE_FILTER_BZIP2}, /* an empty stream */
    {"\3757zXZ", ARCHIVE_FILTER_XZ},
    {"\x28\xb5\x2f\xfd", ARCHIVE_FILTER_ZSTD},
    {"P*M\x18", ARCHIVE_FILTER_ZSTD}, /* as pzstd starts */
};

static bool has_hidden_component(const char *path)
{
    for (; *path; path += strcspn(path, "/"), path += strspn(path, "/"))
        if (*path == '.' && !starts_with(path, "./") && !starts_with(path, "../"))
            return true;
    return false;
}

/* False for a folder, a symbolic link, or a hidden file such as macOS's ._NAME; true for a file to import. */
static bool is_member(struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    const bool is_file = archive_entry_filetype(entry) == AE_IFREG || archive_entry_hardlink(entry);
    return is_file && !(path && has_hidden_component(path));
}

static bool is_status_ok(const struct unpacker *unpacker)
{
    return unpacker->status == ARCHIVE_OK || unpacker->status == ARCHIVE_WARN;
}

/* Moves to the next member's header, and sets `status`. Charges the budget for each entry on the way. */
static void read_next_header(struct unpacker *unpacker)
{
    do
        unpacker->status = archive_read_next_header(unpacker->archive, &unpacker->entry);
    while (is_status_ok(unpacker) && unpacker->packing == ARCHIVED &&
           archive_format(unpacker->archive) != ARCHIVE_FORMAT_RAW &&
           ++unpacker->budget->entries <= MAX_ENTRIES && !is_member(unpacker->entry));
}

static const struct compression *detect_compression(const struct file *file)
{
    for (const struct compression *known = compressions; known < compressions + COUNT_OF(compressions);
         known++)
        for (size_t i = 0; i < file->size && (known->magic[i] == '?' || known->magic[i] == file->bytes[i]);)
            if (!known->magic[++i])
                return known;
    return NULL;
}

/* Enables only the filter or formats of one layer. By default, libarchive would take off many compressions at
 * once and uncounted, and could take a text file for an mtree. */
enum packing unpacker_open(struct unpacker *unpacker, const struct file *file, struct unpack_budget *budget,
                           uint32_t depth)
{
    *unpacker = (struct unpacker){file, budget, depth, .members.path = file->path};
    if (!file->size)
        return NOT_PACKED;
    struct archive *archive = unpacker->archive = archive_read_new();
    if (!archive)
        out_of_memory();
    const struct compression *compression = detect_compression(file);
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
    if (compression && archive_error_string(archive)) /* else the layer would pass as empty */
        unpacker->status = ARCHIVE_FATAL;
    if (is_status_ok(unpacker)) /* only a damaged layer fails to open */
        read_next_header(unpacker);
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

static size_t bytes_consumed(const struct unpacker *unpacker)
{
    return (size_t)archive_filter_bytes(unpacker->archive, -1);
}

/* Fails with the message and the position in the file, and marks the budget as exceeded. */
PRINTF_LIKE(3, 4)
static bool fail_limit(struct unpacker *unpacker, struct diag *diag, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    diag_set(diag, WHOLE_FILE(unpacker->file->path), "at byte %zu%s: %s", bytes_consumed(unpacker),
             unpacker->depth ? " of an inner layer" : "", arena_vprintf(&unpacker->arena, format, args));
    va_end(args);
    unpacker->budget->is_exceeded = true;
    return false;
}

/* Whether this layer has passed the size limit, or all layers together the limit on the compression ratio. */
static bool is_too_large(const struct unpacker *unpacker)
{
    const struct unpack_budget *budget = unpacker->budget;
    return unpacker->size > MAX_INPUT_BYTES ||
           (budget->unpacked > RATIO_EXEMPT_BYTES && budget->unpacked / MAX_RATIO > budget->packed);
}

static bool fail_too_large(struct unpacker *unpacker, struct diag *diag)
{
    if (unpacker->size > MAX_INPUT_BYTES)
        return fail_limit(unpacker, diag, FILE_TOO_LARGE);
    return fail_limit(
        unpacker, diag,
        "unpacks to more than the limit of %d times its size; if that is right, unpack it first", MAX_RATIO);
}

/* Like read(2) on the current member, but charges the budget, in chunks so as to stop soon after a limit. */
static ssize_t read_member_chunk(void *context, void *buffer, size_t size)
{
    enum { CHUNK_BYTES = 1 << 20 };
    struct unpacker *unpacker = context;
    struct unpack_budget *budget = unpacker->budget;
    const ssize_t got = archive_read_data(unpacker->archive, buffer, MIN(size, CHUNK_BYTES));
    unpacker->size += (size_t)MAX(got, 0);
    budget->unpacked += (size_t)MAX(got, 0);
    if (!unpacker->depth)
        budget->packed = MAX(budget->packed, bytes_consumed(unpacker));
    return is_too_large(unpacker) ? -1 : got;
}

static bool load_member_bytes(struct unpacker *unpacker, struct file *member, struct diag *diag)
{
    const enum load_result result =
        file_load_stream(member, (size_t)archive_entry_size(unpacker->entry), read_member_chunk, unpacker);
    if (result == LOAD_OK)
        return true;
    if (result == LOAD_TOO_LARGE)
        return fail_limit(unpacker, diag, FILE_TOO_LARGE);
    return is_too_large(unpacker) ? fail_too_large(unpacker, diag) : fail_damaged(unpacker, diag);
}

/* Gives `member` a copy of the bytes of `target`, as a tar file holds the bytes of hard-linked files only
 * once. A link to a file that is no member stays empty. */
static bool load_hard_link(struct unpacker *unpacker, struct file *member, const char *target,
                           struct diag *diag)
{
    const int64_t number = intern_find(&unpacker->names, target);
    if (number < 0)
        return true;
    const struct file *original = &unpacker->members.items[unpacker->member_indexes.items[number]];
    unpacker->size += original->size;
    unpacker->budget->unpacked += original->size;
    free((char *)member->bytes);
    if (is_too_large(unpacker))
        return fail_too_large(unpacker, diag);
    char *bytes = malloc(original->size + 1);
    if (!bytes)
        out_of_memory();
    member->bytes = memcpy(bytes, original->bytes, original->size);
    member->size = original->size;
    return true;
}

/* Maps `name` to the member that is added next, in place of any earlier member of that name. */
static void record_member_name(struct unpacker *unpacker, const char *name)
{
    const uint32_t number = intern(&unpacker->arena, &unpacker->names, name);
    if (number == unpacker->member_indexes.count)
        PUSH(&unpacker->arena, &unpacker->member_indexes);
    unpacker->member_indexes.items[number] = unpacker->members.count;
}

/* False if `packed` is a gzip file with a wrong CRC, which libarchive does not check. The trailer covers only
 * the last of several joined streams, which shows in its length; such a file passes unchecked. */
static bool gzip_checksum_matches(const struct file *packed, const struct file *plain)
{
    if (packed->size < MIN_GZIP_BYTES || memcmp(packed->bytes, "\x1f\x8b", 2) != 0)
        return true;
    uint64_t trailer = 0;
    for (size_t i = 1; i <= 8; i++)
        trailer = trailer << 8 | (uint8_t)packed->bytes[packed->size - i];
    return trailer >> 32 != plain->size ||
           (uint32_t)trailer == crc32_z(0, (const Bytef *)plain->bytes, plain->size);
}

static bool load_member_and_advance(struct unpacker *unpacker, struct file *member, struct diag *diag)
{
    if (unpacker->status == ARCHIVE_EOF)
        return FAIL(diag, ((struct location){unpacker->file->path, 1, 1}), "the file is empty");
    if (!is_status_ok(unpacker))
        return fail_damaged(unpacker, diag);
    if (unpacker->budget->entries > MAX_ENTRIES)
        return fail_limit(unpacker, diag, "more than the limit of %d members; unpack it first", MAX_ENTRIES);
    const char *name = archive_entry_pathname(unpacker->entry);
    if (name && strlen(name) > MAX_PATH_BYTES)
        return fail_limit(unpacker, diag, "a member's path is longer than the limit of %d bytes",
                          MAX_PATH_BYTES);
    member->path = unpacker->packing == COMPRESSED
                       ? unpacker->file->path
                       : arena_printf(&unpacker->arena, "%s/%s", unpacker->file->path, name ? name : "?");
    unpacker->budget->unpacked += strlen(member->path);
    const char *target = archive_entry_hardlink(unpacker->entry);
    if (!load_member_bytes(unpacker, member, diag) ||
        (target && !member->size && !load_hard_link(unpacker, member, target, diag)))
        return false;
    record_member_name(unpacker, name ? name : "");
    if (unpacker->packing == COMPRESSED && !gzip_checksum_matches(unpacker->file, member)) {
        free((char *)member->bytes);
        return FAIL(diag, WHOLE_FILE(member->path), "damaged: the gzip checksum does not match");
    }
    read_next_header(unpacker);
    return true;
}

bool unpacker_read(struct unpacker *unpacker, struct diag *diag)
{
    if (unpacker->depth == MAX_LAYERS) {
        unpacker->budget->is_exceeded = true;
        return FAIL(diag, WHOLE_FILE(unpacker->file->path), "archives are nested more than %d deep",
                    MAX_LAYERS);
    }
    while (unpacker->packing == COMPRESSED ? !unpacker->members.count : unpacker->status != ARCHIVE_EOF) {
        struct file member = {0};
        if (!load_member_and_advance(unpacker, &member, diag))
            return false;
        *PUSH(&unpacker->arena, &unpacker->members) = member;
    }
    return true;
}
