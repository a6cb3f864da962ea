#include "src/base/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/clock.h"
#include "src/base/path.h"

enum { PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO, NEW_FILE = 0666, NEW_FOLDER = 0777 };

/* Hidden, so that an import of the folder passes it over. It is in use only while signals are blocked. */
static const char *temporary_name(struct arena *arena, const char *folder)
{
    return arena_printf(arena, "%s/.benchtop-%ld-%" PRId64, folder, (long)getpid(), now_ms());
}

/* Runs `action` with signals held back, so that none ends the program while a temporary name exists. */
static bool without_signals(bool (*action)(void *context), void *context)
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

/* Copies the next `size` bytes of `from`. */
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

/* Only root may give a file away, and not every file system has permissions. */
static void take_permissions(int descriptor, const struct stat *model)
{
    const bool has_group = fchown(descriptor, model->st_uid, model->st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, model->st_gid) == 0;
    const mode_t as_others = (model->st_mode & (S_IRWXU | S_IRWXO)) | (model->st_mode & S_IRWXO) << 3;
    fchmod(descriptor, has_group ? model->st_mode & PERMISSIONS : as_others);
}

void limit_readers(int descriptor, const char *original)
{
    struct stat ours, theirs;
    if (fstat(descriptor, &ours) != 0 || !S_ISREG(ours.st_mode) || stat(original, &theirs) != 0)
        return;
    const bool is_public = theirs.st_mode & S_IROTH;
    const bool group_may_read =
        theirs.st_mode & S_IRGRP && (is_public || fchown(descriptor, (uid_t)-1, theirs.st_gid) == 0);
    fchmod(descriptor, ours.st_mode & (S_IRWXU | (group_may_read ? S_IRWXG : 0) | (is_public ? S_IRWXO : 0)));
}

/* The permissions and the group that a file would get if it were created in the folder. */
static void take_default_permissions(int descriptor, const char *folder)
{
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, NEW_FILE & ~mask);
    struct stat status;
    if (stat(folder, &status) == 0 && status.st_mode & S_ISGID)
        (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
}

/* Where the folder cannot hold a file without a name, as on NFS and macOS, the system's temporary folder
 * does, and committing makes a copy. */
static FILE *open_unnamed(const char *folder)
{
#ifdef O_TMPFILE
    const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE);
    if (descriptor >= 0)
        return fdopen(descriptor, "w+");
#endif
    FILE *file = tmpfile();
    if (file)
        take_default_permissions(fileno(file), folder);
    return file;
}

/* A copy of the descriptor shares its position, so what the shell has written there stays. */
static FILE *open_descriptor(int descriptor)
{
    const int copy = dup(descriptor);
    return copy < 0 ? NULL : fdopen(copy, "w");
}

bool atomic_file_open(struct atomic_file *draft, struct arena *arena, const char *path)
{
    *draft = (struct atomic_file){.arena = arena};
    const char *target = path_follow_links(arena, path), *folder = path_folder(arena, target);
    const int descriptor = path_descriptor(arena, target);
    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0, is_absent = !exists && errno == ENOENT;
    if (descriptor >= 0) {
        draft->out = open_descriptor(descriptor);
    } else if (exists ? !S_ISREG(earlier.st_mode) : !is_absent || ends_with(target, "/")) {
        draft->out = fopen(path, "w");
    } else if (access(exists ? target : folder, W_OK) == 0) {
        draft->target = target;
        draft->out = open_unnamed(folder);
        if (draft->out && exists)
            take_permissions(fileno(draft->out), &earlier);
    }
    return draft->out != NULL;
}

static bool link_draft(const struct atomic_file *draft, const char *path)
{
    const char *unnamed = arena_printf(draft->arena, "/proc/self/fd/%d", fileno(draft->out));
    return linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* `flags` are for open(2). */
static bool copy_draft(const struct atomic_file *draft, const char *path, int flags)
{
    struct stat status;
    if (fstat(fileno(draft->out), &status) != 0 || fseek(draft->out, 0, SEEK_SET) != 0)
        return false;
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    FILE *copy = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!copy)
        return false;
    if (flags & O_CREAT)
        take_permissions(descriptor, &status);
    const bool ok = copy_bytes(draft->out, (size_t)status.st_size, copy) && fsync(descriptor) == 0;
    close_keeping_errno(&copy);
    return ok;
}

/* A file that is mounted into a container, or lies in another user's folder, cannot be renamed over. Such a
 * file gets a copy of the finished draft. */
static bool name_draft(void *context)
{
    const struct atomic_file *draft = context;
    if (link_draft(draft, draft->target))
        return true;
    const char *temporary = temporary_name(draft->arena, path_folder(draft->arena, draft->target));
    if ((link_draft(draft, temporary) || copy_draft(draft, temporary, O_CREAT | O_EXCL)) &&
        rename(temporary, draft->target) == 0)
        return true;
    remove_keeping_errno(temporary);
    return (errno == EBUSY || errno == EACCES || errno == EPERM || errno == EROFS) &&
           copy_draft(draft, draft->target, O_TRUNC);
}

bool atomic_file_commit(struct atomic_file *draft)
{
    const bool ok =
        fflush(draft->out) == 0 && !ferror(draft->out) &&
        (!draft->target || (fsync(fileno(draft->out)) == 0 && without_signals(name_draft, draft)));
    atomic_file_discard(draft);
    return ok;
}

void atomic_file_discard(struct atomic_file *draft)
{
    close_keeping_errno(&draft->out);
}

bool atomic_folder_add(struct atomic_folder *draft, const char *name, const char *text)
{
    draft->spool = draft->spool ? draft->spool : open_unnamed(path_folder(draft->arena, draft->path));
    *PUSH(draft->arena, &draft->names) = arena_copy(draft->arena, name);
    *PUSH(draft->arena, &draft->sizes) = strlen(text);
    return draft->spool && fputs(text, draft->spool) >= 0;
}

static const char *member_path(const struct atomic_folder *draft, const char *folder, size_t index)
{
    return arena_printf(draft->arena, "%s/%s", folder, draft->names.items[index]);
}

static bool write_members(const struct atomic_folder *draft, const char *folder)
{
    bool ok = fseek(draft->spool, 0, SEEK_SET) == 0;
    for (size_t i = 0; ok && i < draft->names.count; i++) {
        FILE *file = fopen(member_path(draft, folder, i), "w");
        ok = file && copy_bytes(draft->spool, draft->sizes.items[i], file);
        ok = file && fclose(file) == 0 && ok;
    }
    return ok;
}

static void remove_members(const struct atomic_folder *draft, const char *folder, size_t count)
{
    for (size_t i = 0; i < count; i++)
        remove_keeping_errno(member_path(draft, folder, i));
}

/* A folder that exists stays, since it may be a mount point or a shell's working directory. */
static bool move_members(const struct atomic_folder *draft, const char *from)
{
    for (size_t i = 0; i < draft->names.count; i++)
        if (rename(member_path(draft, from, i), member_path(draft, draft->path, i)) != 0) {
            remove_members(draft, draft->path, i);
            return false;
        }
    return rmdir(from) == 0;
}

static bool name_atomic_folder(void *context)
{
    const struct atomic_folder *draft = context;
    const bool exists = access(draft->path, F_OK) == 0;
    const char *temporary =
        temporary_name(draft->arena, exists ? draft->path : path_folder(draft->arena, draft->path));
    if (mkdir(temporary, NEW_FOLDER) != 0)
        return false;
    if (write_members(draft, temporary) &&
        (exists ? move_members(draft, temporary) : rename(temporary, draft->path) == 0))
        return true;
    remove_members(draft, temporary, draft->names.count);
    remove_keeping_errno(temporary);
    return false;
}

bool atomic_folder_commit(struct atomic_folder *draft)
{
    const bool ok = !draft->spool || without_signals(name_atomic_folder, draft);
    atomic_folder_discard(draft);
    return ok;
}

void atomic_folder_discard(struct atomic_folder *draft)
{
    close_keeping_errno(&draft->spool);
}
