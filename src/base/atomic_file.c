#include "src/base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/clock.h"
#include "src/base/path.h"

enum { PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO, NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777 };

/* A path in `folder` with a hidden name, which imports skip. It may exist only while signals are blocked. */
static const char *temporary_path(struct arena *arena, const char *folder)
{
    return arena_printf(arena, "%s/.benchtop-%ld-%" PRId64, folder, (long)getpid(), now_ms());
}

/* Returns the action's result. No signal can end the program while the action has a temporary file. */
static bool run_with_signals_blocked(bool (*action)(void *context), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool ok = action(context);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ok;
}

static void close_keeping_errno(FILE **file)
{
    const int error = errno;
    if (*file)
        fclose(*file);
    *file = NULL;
    errno = error;
}

static void remove_keeping_errno(const char *path)
{
    const int error = errno;
    remove(path);
    errno = error;
}

/* Copies the next `size` bytes of `from`, and flushes `to`. */
static bool copy_bytes(FILE *from, size_t size, FILE *to)
{
    char buffer[1 << 16];
    for (size_t count; size; size -= count) {
        count = MIN(size, sizeof buffer);
        if (fread(buffer, 1, count, from) != count || fwrite(buffer, 1, count, to) != count)
            return false;
    }
    return fflush(to) == 0;
}

/* Copies owner, group and mode as far as allowed: only root may give a file away, and not every file system
 * has permissions. A group that cannot be kept gets only the permissions of other users. */
static void copy_permissions(int descriptor, const struct stat *source)
{
    const bool has_group = fchown(descriptor, source->st_uid, source->st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, source->st_gid) == 0;
    const mode_t without_group = (source->st_mode & (S_IRWXU | S_IRWXO)) | (source->st_mode & S_IRWXO) << 3;
    fchmod(descriptor, has_group ? source->st_mode & PERMISSIONS : without_group);
}

void restrict_to_readers_of(int descriptor, const char *original)
{
    struct stat status, original_status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || stat(original, &original_status) != 0)
        return;
    const bool is_public = original_status.st_mode & S_IROTH;
    const bool group_may_read = original_status.st_mode & S_IRGRP &&
                                (is_public || fchown(descriptor, (uid_t)-1, original_status.st_gid) == 0);
    fchmod(descriptor,
           status.st_mode & (S_IRWXU | (group_may_read ? S_IRWXG : 0) | (is_public ? S_IRWXO : 0)));
}

/* Sets the mode and the group that a file would get if it were created in the folder. */
static void set_default_permissions(int descriptor, const char *folder)
{
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, NEW_FILE_MODE & ~mask);
    struct stat status;
    if (stat(folder, &status) == 0 && status.st_mode & S_ISGID)
        (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
}

/* Opens a file without a name in `folder`. Where that is impossible, as on NFS and macOS, the file is in the
 * system's temporary folder, and committing makes a copy. */
static FILE *open_unnamed(const char *folder)
{
#ifdef O_TMPFILE
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor >= 0)
        return fdopen(descriptor, "w+");
#endif
    FILE *file = tmpfile();
    if (file)
        set_default_permissions(fileno(file), folder);
    return file;
}

bool atomic_file_open(struct atomic_file *file, struct arena *arena, const char *path)
{
    *file = (struct atomic_file){.arena = arena};
    const char *target = path_follow_links(arena, path), *folder = path_folder(arena, target);
    const int descriptor = path_descriptor(arena, target);
    struct stat existing;
    const bool exists = stat(path, &existing) == 0, is_absent = !exists && errno == ENOENT;
    if (descriptor >= 0) {
        const int copy = dup(descriptor); /* shares the position, so what the shell has written stays */
        file->out = copy < 0 ? NULL : fdopen(copy, "w");
    } else if (exists ? !S_ISREG(existing.st_mode) : !is_absent || ends_with(target, "/")) {
        file->out = fopen(path, "w");
    } else if (access(exists ? target : folder, W_OK) == 0) {
        file->target = target;
        file->out = open_unnamed(folder);
        if (file->out && exists)
            copy_permissions(fileno(file->out), &existing);
    }
    return file->out != NULL;
}

/* Gives the unnamed file the name `path`. Fails if the name exists. */
static bool link_contents(const struct atomic_file *file, const char *path)
{
    const char *unnamed = arena_printf(file->arena, "/proc/self/fd/%d", fileno(file->out));
    return linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Writes a copy of the unnamed file to `path`. `flags` are for open(2). */
static bool copy_contents(const struct atomic_file *file, const char *path, int flags)
{
    struct stat status;
    if (fstat(fileno(file->out), &status) != 0 || fseek(file->out, 0, SEEK_SET) != 0)
        return false;
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    FILE *copy = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!copy)
        return false;
    if (flags & O_CREAT)
        copy_permissions(descriptor, &status);
    const bool ok = copy_bytes(file->out, (size_t)status.st_size, copy) && fsync(descriptor) == 0;
    close_keeping_errno(&copy);
    return ok;
}

/* Puts the finished file at its target. A target that is mounted into a container, or lies in another user's
 * folder, cannot be renamed over, and is overwritten in place. */
static bool publish_file(void *context)
{
    const struct atomic_file *file = context;
    if (link_contents(file, file->target))
        return true;
    const char *temporary = temporary_path(file->arena, path_folder(file->arena, file->target));
    if ((link_contents(file, temporary) || copy_contents(file, temporary, O_CREAT | O_EXCL)) &&
        rename(temporary, file->target) == 0)
        return true;
    remove_keeping_errno(temporary);
    return (errno == EBUSY || errno == EACCES || errno == EPERM || errno == EROFS) &&
           copy_contents(file, file->target, O_TRUNC);
}

bool atomic_file_commit(struct atomic_file *file)
{
    const bool ok =
        fflush(file->out) == 0 && !ferror(file->out) &&
        (!file->target || (fsync(fileno(file->out)) == 0 && run_with_signals_blocked(publish_file, file)));
    atomic_file_discard(file);
    return ok;
}

void atomic_file_discard(struct atomic_file *file)
{
    close_keeping_errno(&file->out);
}

bool atomic_folder_add(struct atomic_folder *folder, const char *name, const char *text)
{
    folder->spool = folder->spool ? folder->spool : open_unnamed(path_folder(folder->arena, folder->path));
    *PUSH(folder->arena, &folder->names) = arena_copy(folder->arena, name);
    *PUSH(folder->arena, &folder->sizes) = strlen(text);
    return folder->spool && fputs(text, folder->spool) >= 0;
}

static const char *file_path_in(const struct atomic_folder *folder, const char *parent, size_t index)
{
    return arena_printf(folder->arena, "%s/%s", parent, folder->names.items[index]);
}

static bool write_files_in(const struct atomic_folder *folder, const char *parent)
{
    bool ok = fseek(folder->spool, 0, SEEK_SET) == 0;
    for (size_t i = 0; ok && i < folder->names.count; i++) {
        FILE *file = fopen(file_path_in(folder, parent, i), "w");
        ok = file && copy_bytes(folder->spool, folder->sizes.items[i], file);
        ok = file && fclose(file) == 0 && ok;
    }
    return ok;
}

static void remove_first_files(const struct atomic_folder *folder, const char *parent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        remove_keeping_errno(file_path_in(folder, parent, i));
}

/* Moves the files from the folder `from` into the target folder, all or none, and removes `from`. An existing
 * target is not replaced, since it may be a mount point or a shell's working directory. */
static bool move_files(const struct atomic_folder *folder, const char *from)
{
    for (size_t i = 0; i < folder->names.count; i++)
        if (rename(file_path_in(folder, from, i), file_path_in(folder, folder->path, i)) != 0) {
            remove_first_files(folder, folder->path, i);
            return false;
        }
    return rmdir(from) == 0;
}

/* Writes the files to a temporary folder, and then moves them all to the target. */
static bool publish_folder(void *context)
{
    const struct atomic_folder *folder = context;
    const bool exists = access(folder->path, F_OK) == 0;
    const char *temporary =
        temporary_path(folder->arena, exists ? folder->path : path_folder(folder->arena, folder->path));
    if (mkdir(temporary, NEW_FOLDER_MODE) != 0)
        return false;
    if (write_files_in(folder, temporary) &&
        (exists ? move_files(folder, temporary) : rename(temporary, folder->path) == 0))
        return true;
    remove_first_files(folder, temporary, folder->names.count);
    remove_keeping_errno(temporary);
    return false;
}

bool atomic_folder_commit(struct atomic_folder *folder)
{
    const bool ok = !folder->spool || run_with_signals_blocked(publish_folder, folder);
    atomic_folder_discard(folder);
    return ok;
}

void atomic_folder_discard(struct atomic_folder *folder)
{
    close_keeping_errno(&folder->spool);
}
