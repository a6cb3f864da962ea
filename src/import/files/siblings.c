#include "src/import/files/siblings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/text.h"

const char *path_tail(const char *path, size_t count)
{
    const char *tail = path + strlen(path);
    while (tail > path && (tail[-1] != '/' || --count))
        tail--;
    return tail;
}

/* The absolute path without links; NULL if nothing is there. */
static const char *real_path(struct arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_copy(arena, real) : NULL;
    free(real);
    return copy;
}

static char *replace_file_name(struct arena *arena, const char *path, const char *name)
{
    return arena_printf(arena, "%.*s%s", (int)(path_tail(path, 1) - path), path, name);
}

const char *containing_folder(struct arena *arena, const struct file *file, const char *path)
{
    if (!file->is_on_disk && (!file->archive || text_equal(path, file->archive->path)))
        return path;
    char *folder = replace_file_name(arena, path, ".");
    for (size_t length = strlen(folder); length > 1 && (ends_with(folder, "/") || ends_with(folder, "/."));)
        folder[--length] = '\0';
    const bool is_nameless = file->is_on_disk && is_one_of(path_tail(folder, 1), ".|..");
    const char *real = is_nameless ? real_path(arena, folder) : NULL;
    return real ? real : folder;
}

bool file_load_into_arena(struct arena *arena, struct file *file, struct diag *diag)
{
    if (file->bytes)
        return true;
    if (!file_load(file, diag))
        return false;
    char *loaded = (char *)file->bytes;
    file->bytes = arena_copy_part(arena, loaded, file->size);
    free(loaded);
    return true;
}

static bool is_regular_file_within(struct arena *arena, const char *path, const char *folder)
{
    const char *real = real_path(arena, path), *root = real_path(arena, folder);
    struct stat status;
    return real && root && starts_with(real, root) && (!root[1] || real[strlen(root)] == '/') &&
           stat(real, &status) == 0 && S_ISREG(status.st_mode);
}

bool sibling_find(struct arena *arena, const struct file *file, const char *relative, struct file *found)
{
    if (strstr(arena_printf(arena, "/%s/", relative), "/../"))
        return false;
    const char *path = replace_file_name(arena, file->path, relative);
    const struct file *member = file->archive ? file_list_find(file->archive, path) : NULL;
    *found = member ? *member : (struct file){.path = text_equal(path, "-") ? "./-" : path};
    struct diag unused;
    return member || (file->is_on_disk &&
                      is_regular_file_within(arena, path, replace_file_name(arena, file->path, ".")) &&
                      file_load_into_arena(arena, found, &unused));
}
