#include "src/measure/program/out_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "src/base/folder.h"
#include "src/import/files/siblings.h"

#define FILE_NAME "out"

bool out_file_open(struct out_file *out, struct arena *arena, struct diag *diag)
{
    char real[PATH_MAX];
    char *folder =
        realpath(temporary_folder(), real) ? arena_printf(arena, "%s/benchtop-XXXXXX", real) : NULL;
    if (!folder || !mkdtemp(folder))
        return FAIL(diag, WHOLE_FILE(temporary_folder()), "cannot make a temporary folder: %s",
                    strerror(errno));
    *out = (struct out_file){folder, arena_printf(arena, "%s/" FILE_NAME, folder)};
    return true;
}

void out_file_clear(const struct out_file *out)
{
    struct arena scratch = {0};
    const struct texts names = folder_names(&scratch, out->folder);
    for (size_t i = 0; i < names.count; i++)
        remove_tree(arena_printf(&scratch, "%s/%s", out->folder, names.items[i]));
    arena_release(&scratch);
}

/* What the program added to the path, for each regular file that it wrote; sorted, so "" is first. */
static struct texts written_endings(const struct out_file *out, struct arena *arena, bool *has_other_kinds)
{
    const struct texts names = folder_names(arena, out->folder);
    struct texts endings = {0};
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        if (!starts_with(names.items[i], FILE_NAME))
            continue;
        if (lstat(arena_printf(arena, "%s/%s", out->folder, names.items[i]), &status) == 0 &&
            S_ISREG(status.st_mode))
            *PUSH(arena, &endings) = names.items[i] + strlen(FILE_NAME);
        else
            *has_other_kinds = true;
    }
    texts_sort(&endings);
    return endings;
}

bool out_file_load(const struct out_file *out, struct arena *arena, struct file *file, struct diag *diag)
{
    bool has_other_kinds = false;
    const struct texts endings = written_endings(out, arena, &has_other_kinds);
    if (!endings.count)
        return FAIL(diag, WHOLE_FILE("{out}"), "%s",
                    has_other_kinds ? "must be a file, not a folder or a link"
                                    : "the program did not write it");
    if (endings.count > 1 && *endings.items[0])
        return FAIL(diag, NOWHERE, "both {out}%s and {out}%s were written; use {out} for one file",
                    endings.items[0], endings.items[1]);
    struct file loaded = {.path = arena_printf(arena, "%s%s", out->path, endings.items[0])};
    if (!file_load_into_arena(arena, &loaded, diag))
        return false;
    *file =
        (struct file){arena_printf(arena, "{out}%s", endings.items[0]), loaded.bytes, .size = loaded.size};
    return true;
}
