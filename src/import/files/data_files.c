#include "src/import/files/data_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/path.h"
#include "src/import/formats.h"
#include "src/import/read_file.h"

/* Whether the file is in a known format, is broken JSON or is binary. True too if it cannot be loaded. */
static bool holds_data(const struct file *member, const struct import_options *options)
{
    struct file file = *member;
    struct diag unused;
    if (file_probe_sqlite(&file) || !file_load(&file, &unused))
        return true;
    struct arena arena = {0};
    struct file_reader reader = {
        .source = {.path = file.path, .options = options, .order_fields = &(struct texts){0}},
        .sink = {.arena = &arena}};
    file_reader_recognise(&reader, &file, &unused);
    const bool is_binary = memchr(file.bytes, '\0', file.size) != NULL;
    const bool is_data = reader.format || reader.is_broken_json || is_binary;
    file_reader_close(&reader);
    arena_release(&arena);
    free((char *)file.bytes);
    return is_data;
}

bool folder_has_input(const char *folder, const char *path, const struct import_options *options)
{
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return false;
    struct arena arena = {0};
    struct file_list files = list_folder(NULL, &arena, &(struct file){.path = folder});
    files.shared_arena = &arena;
    const struct file *found = NULL;
    for (size_t i = 0; !found && i < files.count; i++)
        found = is_same_file(files.items[i].path, path) ? &files.items[i] : NULL;
    for (const struct format *const *format = formats; found && *format; format++)
        if ((*format)->claim_files)
            (*format)->claim_files(&files, options);
    const bool is_input = found && (found->is_claimed || holds_data(found, options));
    arena_release(&arena);
    return is_input;
}
