/* A store is the folder builds/KEY-RANDOM, beside the file KEY-RANDOM.lock, whose time is that of its last
 * use. Within it, an empty file NAME.done or NAME.failed records how the build in the folder NAME ended. */
#include "src/measure/checkouts/build_store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "src/base/folder.h"

#define LOCK_SUFFIX ".lock"

enum { KEPT_SECONDS = 7 * 24 * 60 * 60 };

static const char *const record_suffixes[] = {[BUILD_DONE] = ".done", [BUILD_FAILED] = ".failed"};

const char *build_store_path(struct arena *arena, const struct build_store *store, const char *name)
{
    return arena_printf(arena, "%s/%s", store->path, name);
}

static const char *record_path(struct arena *arena, const struct build_store *store, const char *name,
                               enum build_state state)
{
    return arena_printf(arena, "%s/%s%s", store->path, name, record_suffixes[state]);
}

enum build_state build_store_state(struct arena *arena, const struct build_store *store, const char *name)
{
    if (access(record_path(arena, store, name, BUILD_DONE), F_OK) == 0 &&
        access(build_store_path(arena, store, name), F_OK) == 0)
        return BUILD_DONE;
    return access(record_path(arena, store, name, BUILD_FAILED), F_OK) == 0 ? BUILD_FAILED : BUILD_UNTRIED;
}

/* A record that cannot be written only costs a later process the build. */
void build_store_record(struct arena *arena, const struct build_store *store, const char *name,
                        enum build_state state)
{
    unlink(record_path(arena, store, name, BUILD_DONE));
    unlink(record_path(arena, store, name, BUILD_FAILED));
    if (state != BUILD_UNTRIED)
        create_file(record_path(arena, store, name, state), "");
}

/* Records go first, so that a kill during the removal leaves no record of a build that is half gone. */
static void remove_builds(struct arena *arena, const struct build_store *store, bool keeps_builds)
{
    const struct texts names = folder_names(arena, store->path);
    for (size_t i = 0; i < names.count && !keeps_builds; i++)
        if (strchr(names.items[i], '.'))
            remove_tree(build_store_path(arena, store, names.items[i]));
    for (size_t i = 0; i < names.count; i++)
        if (!strchr(names.items[i], '.') && build_store_state(arena, store, names.items[i]) != BUILD_DONE)
            remove_tree(build_store_path(arena, store, names.items[i]));
}

static void release(struct arena *arena, const struct build_store *store, bool keeps_builds)
{
    remove_builds(arena, store, keeps_builds);
    if (rmdir(store->path) == 0 || errno == ENOENT)
        unlink(arena_printf(arena, "%s" LOCK_SUFFIX, store->path));
    close(store->lock);
}

void build_store_close(struct arena *arena, const struct build_store *store, bool keeps_builds)
{
    futimens(store->lock, NULL);
    release(arena, store, keeps_builds);
}

/* Takes the lock of an open lock file, or else closes the file. The errno is EWOULDBLOCK if another process
 * has the store, or has removed it since the file was opened. */
static bool claim(struct arena *arena, const char *lock_path, int lock, struct build_store *store,
                  struct stat *status)
{
    if (lock < 0)
        return false;
    int error = flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, status) == 0 ? 0 : errno;
    if (!error && !status->st_nlink)
        error = EWOULDBLOCK;
    if (error)
        close(lock);
    else
        *store = (struct build_store){
            arena_copy_part(arena, lock_path, strlen(lock_path) - strlen(LOCK_SUFFIX)), lock};
    errno = error;
    return !error;
}

/* Cleans each store that is not in use, and sets `adopted` to the first whose name has the prefix. */
static void sweep(struct arena *arena, const char *root, const char *prefix, struct build_store *adopted)
{
    const struct texts names = folder_names(arena, root);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = arena_printf(arena, "%s/%s", root, names.items[i]);
        struct build_store store;
        struct stat status = {0};
        if (!ends_with(path, LOCK_SUFFIX) || *names.items[i] == '.' ||
            !claim(arena, path, open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC), &store, &status))
            continue;
        const bool is_recent = time(NULL) - status.st_mtime < KEPT_SECONDS;
        if (is_recent && !adopted->path && starts_with(names.items[i], prefix)) {
            remove_builds(arena, &store, true);
            *adopted = store;
        } else {
            release(arena, &store, is_recent);
        }
    }
}

/* The .gitignore matters where the cache folder lies within a working tree, as in some CI systems. */
static const char *make_root(struct arena *arena, struct diag *diag)
{
    const char *cache = user_folder(arena, "XDG_CACHE_HOME", ".cache");
    if (!cache) {
        diag_set(diag, NOWHERE, "there is no folder to build in; set HOME or XDG_CACHE_HOME");
        return NULL;
    }
    const char *root = arena_printf(arena, "%s/builds", cache);
    struct stat status;
    make_parent_folders(arena, root, 0700);
    if ((mkdir(root, 0700) != 0 && errno != EEXIST) || stat(root, &status) != 0) {
        diag_set(diag, WHOLE_FILE(root), "%s; set XDG_CACHE_HOME to a folder to build in", strerror(errno));
        return NULL;
    }
    if (status.st_uid != geteuid() || chmod(root, 0700) != 0) {
        diag_set(diag, WHOLE_FILE(root), "is not your own; set XDG_CACHE_HOME to a folder to build in");
        return NULL;
    }
    create_file(arena_printf(arena, "%s/.gitignore", root), "*\n");
    return root;
}

bool build_store_open(struct arena *arena, uint64_t key, struct build_store *store, struct diag *diag)
{
    const char *root = make_root(arena, diag), *prefix = arena_printf(arena, "%016" PRIx64 "-", key);
    if (!root)
        return false;
    *store = (struct build_store){0};
    sweep(arena, root, prefix, store);
    while (!store->path) {
        char *path = arena_printf(arena, "%s/%sXXXXXX" LOCK_SUFFIX, root, prefix);
        struct stat status = {0};
        if (!claim(arena, path, mkostemps(path, (int)strlen(LOCK_SUFFIX), O_CLOEXEC), store, &status) &&
            errno != EWOULDBLOCK)
            return FAIL(diag, WHOLE_FILE(root), "%s", strerror(errno));
    }
    futimens(store->lock, NULL);
    if (mkdir(store->path, 0700) == 0 || errno == EEXIST)
        return true;
    diag_set(diag, WHOLE_FILE(store->path), "%s", strerror(errno));
    release(arena, store, false);
    return false;
}
