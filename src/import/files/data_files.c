#include "src/import/files/data_files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/import/formats.h"
#include "src/import/read_file.h"

struct search {
    struct stat wanted;
    const struct import_options *options;
    bool is_input;
};

static bool holds_data(const struct file *member, const struct import_options *options)
{
    struct file file = *member;
    struct diag unused;
    if (file_leave_in_place(&file) || !file_load(&file, &unused))
        return true;
    struct arena arena = {0};
    struct reading reading = {
        .source = {.path = file.path, .options = options, .order_fields = &(struct texts){0}},
        .sink = {.arena = &arena}};
    reading_recognise(&reading, &file, &unused);
    const bool is_binary = memchr(file.bytes, '\0', file.size) != NULL;
    const bool is_data = reading.format || reading.is_broken_json || is_binary;
    reading_close(&reading);
    arena_release(&arena);
    free((char *)file.bytes);
    return is_data;
}

static bool is_wanted(const struct search *search, const struct file *file)
{
    struct stat status;
    return stat(file->path, &status) == 0 && status.st_dev == search->wanted.st_dev &&
           status.st_ino == search->wanted.st_ino;
}

/* The list of files is all that the search needs. It then claims them all, so that none is loaded. */
static void search_files(void *context, struct shelf *files)
{
    struct search *search = context;
    const struct file *found = NULL;
    for (size_t i = 0; !found && i < files->count; i++)
        found = is_wanted(search, &files->items[i]) ? &files->items[i] : NULL;
    for (const struct format *const *format = formats; found && *format; format++)
        if ((*format)->survey)
            (*format)->survey(files, search->options);
    search->is_input = found && (found->is_claimed || holds_data(found, search->options));
    for (size_t i = 0; i < files->count; i++)
        files->items[i].is_claimed = true;
}

/* The import itself reports what cannot be listed. */
static void ignore_failure(void *context, const struct diag *diag)
{
    (void)context, (void)diag;
}

bool folder_has_input(const char *folder, const char *path, const struct import_options *options)
{
    struct search search = {.options = options};
    struct stat status;
    if (stat(folder, &status) == 0 && S_ISDIR(status.st_mode) && stat(path, &search.wanted) == 0 &&
        S_ISREG(search.wanted.st_mode))
        walk_folder(&(struct walker){.context = &search, .survey = search_files, .fail = ignore_failure},
                    &(struct file){.path = folder});
    return search.is_input;
}
