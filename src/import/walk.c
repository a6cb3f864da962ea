#include "src/import/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/text.h"
#include "src/import/unpack.h"

enum { NESTING_LIMIT = 5 }; /* a .tar.gz of .json.gz files in a .zip has four layers */

static ssize_t read_descriptor(void *descriptor, void *buffer, size_t size)
{
    return read(*(const int *)descriptor, buffer, size);
}

bool file_load(struct file *file, struct diag *diag)
{
    const bool is_stdin = text_equal(file->path, "-");
    int descriptor = is_stdin ? dup(STDIN_FILENO) : open(file->path, O_RDONLY | O_CLOEXEC);
    file->path = is_stdin ? "stdin" : file->path;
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

/* Narrows `whole`'s share of the work to that of its part `index` of `count`. */
static struct file part_of(const struct file *whole, size_t index, size_t count)
{
    const double share = (whole->end - whole->start) / (double)count,
                 start = whole->start + share * (double)index;
    return (struct file){.is_member = true, .start = start, .end = start + share};
}

static bool walk_layers(const struct walker *walker, const struct file *file, uint32_t depth);

/* YAML first: an LNT schema may say which key of the reports beside it is the order.
 * It compares anything that starts with a path. */
static int compare_paths(const void *a, const void *b)
{
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    const int order = COMPARE(ends_with(right, ".yaml") || ends_with(right, ".yml"),
                              ends_with(left, ".yaml") || ends_with(left, ".yml"));
    return order ? order : compare_naturally(left, right);
}

static bool walk_members(const struct walker *walker, struct unpacker *unpacker, uint32_t depth)
{
    const size_t count = unpacker->members.count;
    struct file *members = unpacker->members.items;
    sort_items(members, count, sizeof *members, compare_paths);
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        struct file member = part_of(unpacker->file, i, count);
        member.path = members[i].path;
        member.bytes = members[i].bytes;
        member.size = members[i].size;
        member.is_member = unpacker->packing == ARCHIVED || unpacker->file->is_member;
        going = walk_layers(walker, &member, depth + 1);
    }
    return going;
}

static bool walk_layers(const struct walker *walker, const struct file *file, uint32_t depth)
{
    struct unpacker unpacker;
    if (unpacker_open(&unpacker, file) == NOT_PACKED) {
        unpacker_close(&unpacker);
        return walker->visit(walker->context, file);
    }
    struct diag diag;
    const bool is_sound =
        depth < NESTING_LIMIT
            ? unpacker_read(&unpacker, &diag)
            : FAIL(&diag, WHOLE_FILE(file->path), "archives are nested more than %d deep", NESTING_LIMIT);
    if (!is_sound)
        walker->fail(walker->context, &diag);
    const bool going = !is_sound || walk_members(walker, &unpacker, depth);
    unpacker_close(&unpacker);
    return going;
}

bool walk_file(const struct walker *walker, const struct file *file)
{
    return walk_layers(walker, file, 0);
}

static void report_error(const struct walker *walker, const char *path, int error)
{
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(path), "%s", strerror(error));
    walker->fail(walker->context, &diag);
}

static struct texts list_files(const struct walker *walker, struct arena *arena, const char *folder)
{
    struct texts paths = {0};
    FTS *tree = fts_open((char *[]){arena_copy(arena, folder), NULL}, FTS_LOGICAL, NULL);
    if (!tree) {
        report_error(walker, folder, errno);
        return paths;
    }
    for (FTSENT *entry; (entry = fts_read(tree));) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            *PUSH(arena, &paths) = arena_copy(arena, entry->fts_path);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            report_error(walker, entry->fts_path, entry->fts_errno);
    }
    fts_close(tree);
    sort_items(paths.items, paths.count, sizeof *paths.items, compare_paths);
    return paths;
}

bool walk_folder(const struct walker *walker, const struct file *folder)
{
    struct arena arena = {0};
    const struct texts paths = list_files(walker, &arena, folder->path);
    bool going = true;
    for (size_t i = 0; going && i < paths.count; i++) {
        struct file file = part_of(folder, i, paths.count);
        file.path = paths.items[i];
        struct diag diag;
        if (file_load(&file, &diag))
            going = walk_file(walker, &file);
        else
            walker->fail(walker->context, &diag);
        free((char *)file.bytes);
    }
    arena_release(&arena);
    return going;
}
