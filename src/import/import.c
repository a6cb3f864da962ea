#include "src/import/import.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "src/base/path.h"
#include "src/base/suggest.h"
#include "src/import/formats.h"
#include "src/import/read_ahead.h"

/* Lets each format, or only that of --from, claim files of a folder or archive. Counts the claimed files. */
static void claim_files(void *context, struct file_list *files)
{
    struct path_import *input = context;
    const struct import_options *options = input->importer->options;
    files->shared_arena = input->importer->arena;
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->claim_files && (!options->format || options->format == *format))
            (*format)->claim_files(files, options);
    for (size_t i = 0; !input->is_second_pass && i < files->count; i++)
        input->claimed += files->items[i].is_claimed;
}

static void drain_and_report_failure(void *context, const struct diag *diag)
{
    struct path_import *input = context;
    read_ahead_drain(input->importer);
    path_import_fail(input, diag);
}

/* Queues a file to be read, or merges it at once if it is an SQLite file. False if the import is stopped. */
static bool queue_or_merge_file(void *context, const struct file *file)
{
    struct path_import *input = context;
    input->is_single_file = !file->is_member;
    if (file_is_sqlite(file)) {
        read_ahead_drain(input->importer);
        path_import_merge(input, file);
    } else {
        read_ahead_submit(input, file);
    }
    return !input->importer->is_stopped;
}

/* Imports everything behind one PATH. A folder or archive is walked again for its CSV files if it has no
 * other results, and is then summed up. A PATH that is a single file may still be queued on return. */
static void import_path(struct importer *importer, const struct file *root,
                        bool (*walk)(const struct walker *, const struct file *))
{
    struct path_import *input = NEW(importer->arena, struct path_import, 1);
    const struct walker walker = {input, claim_files, queue_or_merge_file, drain_and_report_failure};
    input->importer = importer;
    walk(&walker, root);
    if (input->is_single_file)
        return;
    read_ahead_drain(importer);
    if (!importer->is_stopped && input->deferred_csv && !input->with_results) {
        input->is_second_pass = true;
        walk(&walker, root);
        read_ahead_drain(importer);
    }
    if (!importer->is_stopped)
        path_import_finish(input, root->path);
}

/* Reports a PATH that could not be opened. If it does not exist, suggests a close name in its folder. */
static void fail_path(struct importer *importer, const char *path, struct diag *diag)
{
    struct arena arena = {0};
    const bool is_missing = !is_stream(path) && access(path, F_OK) != 0;
    struct texts names = is_missing ? folder_names(&arena, path_folder(&arena, path)) : (struct texts){0};
    texts_sort(&names);
    const char *question = did_you_mean(&arena, path_file_name(&arena, path), &names, NULL);
    if (question)
        diag_set(diag, NOWHERE, "%s; %s", arena_copy(&arena, diag->text), question);
    arena_release(&arena);

    struct path_import input = {.importer = importer};
    drain_and_report_failure(&input, diag);
    path_import_finish(&input, path);
}

void import_paths(struct importer *importer, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count && !importer->is_stopped; i++) {
        struct file root = {.path = paths[i],
                            .progress_start = (double)i / (double)count,
                            .progress_end = (double)(i + 1) / (double)count};
        struct stat status;
        struct diag diag;
        if (!text_equal(root.path, "-") && stat(root.path, &status) == 0 && S_ISDIR(status.st_mode))
            import_path(importer, &root, walk_folder);
        else if (file_probe_sqlite(&root) || file_load(&root, &diag))
            import_path(importer, &root, walk_file);
        else
            fail_path(importer, root.path, &diag);
        free((char *)root.bytes);
    }
    read_ahead_drain(importer);
}

void import_bytes(struct importer *importer, const char *name, const void *bytes, size_t size)
{
    import_path(importer, &(struct file){.path = name, .bytes = bytes, .size = size, .progress_end = 1},
                walk_file);
    read_ahead_drain(importer);
}
