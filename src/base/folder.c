#include "src/base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *user_folder(struct arena *arena, const char *variable, const char *usual)
{
    const char *stated = getenv(variable), *home = getenv("HOME");
    if (stated && *stated == '/')
        return arena_printf(arena, "%s/benchtop", stated);
    return home && *home ? arena_printf(arena, "%s/%s/benchtop", home, usual) : NULL;
}

const char *temporary_folder(void)
{
    const char *stated = getenv("TMPDIR");
    return stated && *stated ? stated : "/tmp";
}

void make_parent_folders(struct arena *arena, const char *path, mode_t mode)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_copy_part(arena, path, (size_t)(slash - path)), mode);
}

bool create_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wx");
    if (!file)
        return false;
    const bool is_written = fputs(text, file) >= 0;
    return fclose(file) == 0 && is_written;
}

static struct texts read_names(struct arena *arena, DIR *listing)
{
    struct texts names = {0};
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!is_one_of(entry->d_name, ".|.."))
            *PUSH(arena, &names) = arena_copy(arena, entry->d_name);
    return names;
}

struct texts folder_names(struct arena *arena, const char *path)
{
    DIR *listing = opendir(path);
    if (!listing)
        return (struct texts){0};
    const struct texts names = read_names(arena, listing);
    closedir(listing);
    return names;
}

static bool remove_entry(int parent, const char *name, dev_t device);

/* NOLINTNEXTLINE(misc-no-recursion): the limit on open files bounds the depth */
static void remove_contents(int parent, const char *name, dev_t device)
{
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    DIR *listing = fdopendir(folder);
    if (!listing) {
        close(folder);
        return;
    }
    struct arena arena = {0};
    const struct texts names = read_names(&arena, listing);
    for (size_t i = 0; i < names.count; i++)
        remove_entry(folder, names.items[i], device);
    arena_release(&arena);
    closedir(listing);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool remove_entry(int parent, const char *name, dev_t device)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT;
    if (!S_ISDIR(status.st_mode))
        return unlinkat(parent, name, 0) == 0;
    if (status.st_dev != device)
        return false;
    if ((status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    remove_contents(parent, name, device);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool remove_tree(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? remove_entry(AT_FDCWD, path, status.st_dev) : errno == ENOENT;
}
