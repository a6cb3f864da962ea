#include "src/import/files/walk.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/text.h"
#include "src/import/files/unpack.h"
#include "src/model/commit.h"

static bool is_yaml(const char *path)
{
    return ends_with(path, ".yaml") || ends_with(path, ".yml");
}

static bool starts_with_word_for_old(const char *text)
{
    char word[sizeof "baseline"] = "";
    size_t length = 0;
    while (is_letter(text[length]))
        length++;
    return length < sizeof word &&
           is_one_of(memcpy(word, text, length), "before|old|base|baseline|main|master");
}

int compare_old_and_new_names(const char *left, const char *right)
{
    size_t word = 0; /* the start of the first word that differs */
    for (size_t i = 0; left[i] && left[i] == right[i]; i++)
        word = is_letter(left[i]) ? word : i + 1;
    return COMPARE(starts_with_word_for_old(right + word), starts_with_word_for_old(left + word));
}

/* Orders files: YAML first, as an LNT schema may say which key of the reports is the order; then by
 * compare_old_and_new_names(); then naturally; then bytewise. */
static int compare_paths(const void *a, const void *b)
{
    const char *left = ((const struct file *)a)->path, *right = ((const struct file *)b)->path;
    int sign = COMPARE(is_yaml(right), is_yaml(left));
    sign = sign ? sign : compare_old_and_new_names(left, right);
    sign = sign ? sign : compare_naturally(left, right);
    return sign ? sign : strcmp(left, right);
}

const struct file *file_list_find(const struct file_list *files, const char *path)
{
    const struct file wanted = {.path = path};
    return files->count ? bsearch(&wanted, files->items, files->count, sizeof wanted, compare_paths) : NULL;
}

/* Sorts the files of the folder or archive `whole`. Sets `is_member`, `archive` and equal progress shares. */
static void sort_and_mark_members(struct file_list *files, const struct file *whole)
{
    sort_items(files->items, files->count, sizeof *files->items, compare_paths);
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i];
        const double share = (whole->progress_end - whole->progress_start) / (double)files->count;
        file->is_member = true;
        file->archive = file->is_on_disk ? NULL : files;
        file->progress_start = whole->progress_start + share * (double)i;
        file->progress_end = file->progress_start + share;
    }
}

/* Does the work of walk_file() for a file that came out of `depth` layers of compression or archives. */
static bool walk_layers(const struct walker *walker, const struct file *file, struct unpack_budget *budget,
                        uint32_t depth)
{
    struct unpacker unpacker;
    if (unpacker_open(&unpacker, file, budget, depth) == NOT_PACKED) {
        unpacker_close(&unpacker);
        return walker->visit(walker->context, file);
    }
    struct file_list *members = &unpacker.members;
    struct diag diag;
    bool continues = true;
    if (!unpacker_read(&unpacker, &diag)) {
        walker->fail(walker->context, &diag);
    } else if (unpacker.packing == COMPRESSED) {
        struct file plain = *file;
        plain.bytes = members->items[0].bytes;
        plain.size = members->items[0].size;
        continues = walk_layers(walker, &plain, budget, depth + 1);
    } else {
        sort_and_mark_members(members, file);
        walker->claim_files(walker->context, members);
        for (size_t i = 0; continues && !budget->is_exceeded && i < members->count; i++)
            if (!members->items[i].is_claimed)
                continues = walk_layers(walker, &members->items[i], budget, depth + 1);
    }
    unpacker_close(&unpacker);
    return continues;
}

bool walk_file(const struct walker *walker, const struct file *file)
{
    return walk_layers(walker, file, &(struct unpack_budget){0}, 0);
}

static void report_error(const struct walker *walker, const char *path, int error)
{
    struct diag diag;
    diag_set(&diag, WHOLE_FILE(path), "%s", strerror(error));
    if (walker)
        walker->fail(walker->context, &diag);
}

struct file_list list_folder(const struct walker *walker, struct arena *arena, const struct file *folder)
{
    struct file_list files = {.path = folder->path};
    FTS *tree = fts_open((char *[]){arena_copy(arena, folder->path), NULL}, FTS_LOGICAL, NULL);
    if (!tree) {
        report_error(walker, folder->path, errno);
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
    sort_and_mark_members(&files, folder);
    return files;
}

static bool has_hash_named_folder(const char *path)
{
    for (const char *end; (end = strchr(path, '/')); path = end + 1)
        if (end - path >= MIN_COMMIT_DIGITS && path + strspn(path, HEX_DIGITS) == end)
            return true;
    return false;
}

struct dated_file {
    time_t modified;
    size_t index;
};

static int compare_times_then_indexes(const void *a, const void *b)
{
    const struct dated_file *left = a, *right = b;
    return left->modified != right->modified ? COMPARE(left->modified, right->modified)
                                             : COMPARE(left->index, right->index);
}

/* The files' indexes, in the order of their visits. Hashes do not sort by age, so files other than YAML in
 * folders named by hashes go by modification time, unless the times are so close as to suggest a copy. */
static size_t *visiting_order(struct arena *arena, const struct file_list *files)
{
    enum { MAX_COPY_SECONDS = 60 };
    size_t *order = NEW(arena, size_t, files->count), *places = NEW(arena, size_t, files->count), count = 0;
    struct dated_file *dated = NEW(arena, struct dated_file, files->count);
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        struct stat status;
        order[i] = i;
        if (!is_yaml(path) && has_hash_named_folder(path + strlen(files->path)) && stat(path, &status) == 0) {
            places[count] = i;
            dated[count++] = (struct dated_file){status.st_mtime, i};
        }
    }
    sort_items(dated, count, sizeof *dated, compare_times_then_indexes);
    for (size_t i = 0; i < count && dated[count - 1].modified - dated->modified >= MAX_COPY_SECONDS; i++)
        order[places[i]] = dated[i].index;
    return order;
}

bool walk_folder(const struct walker *walker, const struct file *folder)
{
    struct arena arena = {0};
    struct file_list files = list_folder(walker, &arena, folder);
    walker->claim_files(walker->context, &files);
    const size_t *order = visiting_order(&arena, &files);
    bool continues = true;
    for (size_t i = 0; continues && i < files.count; i++) {
        struct file file = files.items[order[i]];
        file.progress_start = files.items[i].progress_start;
        file.progress_end = files.items[i].progress_end;
        if (file.is_claimed)
            continue;
        struct diag diag;
        if (file_probe_sqlite(&file) || file_load(&file, &diag))
            continues = walk_file(walker, &file);
        else
            walker->fail(walker->context, &diag);
        free((char *)file.bytes);
    }
    arena_release(&arena);
    return continues;
}
