#include "src/import/files/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/text.h"
#include "src/import/files/unpack.h"

static const char sqlite_magic[] = "SQLite format 3";

static ssize_t read_descriptor(void *descriptor, void *buffer, size_t size)
{
    return read(*(const int *)descriptor, buffer, size);
}

bool file_load(struct file *file, struct diag *diag)
{
    const bool is_stdin = text_equal(file->path, "-");
    int descriptor = is_stdin ? dup(STDIN_FILENO) : open(file->path, O_RDONLY | O_CLOEXEC);
    file->path = is_stdin ? "stdin" : file->path;
    file->is_on_disk = !is_stdin;
    if (descriptor < 0)
        return FAIL(diag, WHOLE_FILE(file->path), "%s", strerror(errno));
    struct stat status;
    const size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    const enum fill_result result = file_fill(file, expected, read_descriptor, &descriptor);
    if (result != FILLED)
        diag_set(diag, WHOLE_FILE(file->path), "%s", result == FILL_TOO_LARGE ? TOO_LARGE : strerror(errno));
    close(descriptor);
    return result == FILLED;
}

bool file_is_sqlite(const struct file *file)
{
    return file->is_in_place ||
           (file->size >= sizeof sqlite_magic && memcmp(file->bytes, sqlite_magic, sizeof sqlite_magic) == 0);
}

bool file_leave_in_place(struct file *file)
{
    struct stat status;
    const bool is_regular =
        !text_equal(file->path, "-") && stat(file->path, &status) == 0 && S_ISREG(status.st_mode);
    const int descriptor = is_regular ? open(file->path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    char start[sizeof sqlite_magic];
    file->is_in_place = pread(descriptor, start, sizeof start, 0) == sizeof start &&
                        memcmp(start, sqlite_magic, sizeof start) == 0;
    close(descriptor);
    return file->is_in_place;
}

static bool is_yaml(const char *path)
{
    return ends_with(path, ".yaml") || ends_with(path, ".yml");
}

static bool starts_with_earlier_word(const char *text)
{
    char word[sizeof "baseline"] = "";
    size_t length = 0;
    while (is_letter(text[length]))
        length++;
    return length < sizeof word &&
           is_one_of(memcpy(word, text, length), "before|old|base|baseline|main|master");
}

int compare_by_wording(const char *left, const char *right)
{
    size_t word = 0; /* the start of the first word that differs */
    for (size_t i = 0; left[i] && left[i] == right[i]; i++)
        word = is_letter(left[i]) ? word : i + 1;
    return COMPARE(starts_with_earlier_word(right + word), starts_with_earlier_word(left + word));
}

/* YAML first: an LNT schema may say which key of the reports beside it is the order. */
static int compare_paths(const void *a, const void *b)
{
    const char *left = ((const struct file *)a)->path, *right = ((const struct file *)b)->path;
    int order = COMPARE(is_yaml(right), is_yaml(left));
    order = order ? order : compare_by_wording(left, right);
    order = order ? order : compare_naturally(left, right);
    return order ? order : strcmp(left, right);
}

const struct file *shelf_find(const struct shelf *shelf, const char *path)
{
    const struct file wanted = {.path = path};
    return shelf->count ? bsearch(&wanted, shelf->items, shelf->count, sizeof wanted, compare_paths) : NULL;
}

/* Sorts the files, divides `whole`'s share of the work among them, and has them surveyed. */
static void arrange(const struct walker *walker, struct shelf *shelf, const struct file *whole)
{
    sort_items(shelf->items, shelf->count, sizeof *shelf->items, compare_paths);
    for (size_t i = 0; i < shelf->count; i++) {
        struct file *file = &shelf->items[i];
        const double share = (whole->end - whole->start) / (double)shelf->count;
        file->is_member = true;
        file->archive = file->is_on_disk ? NULL : shelf;
        file->start = whole->start + share * (double)i;
        file->end = file->start + share;
    }
    walker->survey(walker->context, shelf);
}

static bool walk_layers(const struct walker *walker, const struct file *file, struct yield *yield,
                        uint32_t depth);

static bool walk_members(const struct walker *walker, struct unpacker *unpacker)
{
    struct shelf *members = &unpacker->members;
    struct yield *yield = unpacker->yield;
    const uint32_t depth = unpacker->depth + 1;
    if (unpacker->packing == COMPRESSED) {
        struct file plain = *unpacker->file;
        plain.bytes = members->items[0].bytes;
        plain.size = members->items[0].size;
        return walk_layers(walker, &plain, yield, depth);
    }
    arrange(walker, members, unpacker->file);
    bool going = true;
    for (size_t i = 0; going && !yield->is_excessive && i < members->count; i++)
        going = members->items[i].is_claimed || walk_layers(walker, &members->items[i], yield, depth);
    return going;
}

static bool walk_layers(const struct walker *walker, const struct file *file, struct yield *yield,
                        uint32_t depth)
{
    struct unpacker unpacker;
    if (unpacker_open(&unpacker, file, yield, depth) == NOT_PACKED) {
        unpacker_close(&unpacker);
        return walker->visit(walker->context, file);
    }
    struct diag diag;
    const bool is_sound = unpacker_read(&unpacker, &diag);
    if (!is_sound)
        walker->fail(walker->context, &diag);
    const bool going = !is_sound || walk_members(walker, &unpacker);
    unpacker_close(&unpacker);
    return going;
}

bool walk_file(const struct walker *walker, const struct file *file)
{
    return walk_layers(walker, file, &(struct yield){0}, 0);
}

static void report_error(const struct walker *walker, const char *path, int error)
{
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(path), "%s", strerror(error));
    walker->fail(walker->context, &diag);
}

static struct shelf list_files(const struct walker *walker, struct arena *arena, const char *folder)
{
    struct shelf files = {.path = folder};
    FTS *tree = fts_open((char *[]){arena_copy(arena, folder), NULL}, FTS_LOGICAL, NULL);
    if (!tree) {
        report_error(walker, folder, errno);
        return files;
    }
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            *PUSH(arena, &files) =
                (struct file){.path = arena_copy(arena, entry->fts_path), .is_on_disk = true};
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            report_error(walker, entry->fts_path, entry->fts_errno);
    }
    fts_close(tree);
    return files;
}

/* Whether a folder in the path is named like a commit's hash. */
static bool has_hash_folder(const char *path)
{
    for (const char *end; (end = strchr(path, '/')); path = end + 1)
        if (end - path >= 7 && path + strspn(path, HEX_DIGITS) == end)
            return true;
    return false;
}

struct dated_file {
    time_t written;
    size_t index;
};

static int compare_dated_files(const void *a, const void *b)
{
    const struct dated_file *left = a, *right = b;
    return left->written != right->written ? COMPARE(left->written, right->written)
                                           : COMPARE(left->index, right->index);
}

/* The indexes of the files. Hashes have no sequence, so the files in folders that are named by them go by the
 * time when they were written, unless those times are so close that they are those of a copy. */
static size_t *visiting_sequence(struct arena *arena, const struct shelf *files)
{
    enum { SECONDS_OF_COPY = 60 };
    size_t *sequence = NEW(arena, size_t, files->count), *places = NEW(arena, size_t, files->count),
           count = 0;
    struct dated_file *dated = NEW(arena, struct dated_file, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        struct stat status;
        sequence[i] = i;
        if (!is_yaml(path) && has_hash_folder(path + strlen(files->path)) && stat(path, &status) == 0) {
            places[count] = i;
            dated[count++] = (struct dated_file){status.st_mtime, i};
        }
    }
    sort_items(dated, count, sizeof *dated, compare_dated_files);
    for (size_t i = 0; i < count && dated[count - 1].written - dated->written >= SECONDS_OF_COPY; i++)
        sequence[places[i]] = dated[i].index;
    return sequence;
}

bool walk_folder(const struct walker *walker, const struct file *folder)
{
    struct arena arena = {0};
    struct shelf files = list_files(walker, &arena, folder->path);
    arrange(walker, &files, folder);
    const size_t *sequence = visiting_sequence(&arena, &files);
    bool going = true;
    for (size_t i = 0; going && i < files.count; i++) {
        struct file file = files.items[sequence[i]];
        file.start = files.items[i].start;
        file.end = files.items[i].end;
        if (file.is_claimed)
            continue;
        struct diag diag;
        if (file_leave_in_place(&file) || file_load(&file, &diag))
            going = walk_file(walker, &file);
        else
            walker->fail(walker->context, &diag);
        free((char *)file.bytes);
    }
    arena_release(&arena);
    return going;
}
