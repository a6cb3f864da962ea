#include "src/measure/checkouts.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "src/base/intern.h"
#include "src/measure/checkouts/copy.h"
#include "src/measure/checkouts/links.h"
#include "src/measure/checkouts/range.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

#define WORKING_TREE_NAME "working-tree" /* a commit's folder is named with as many digits of its hash */

struct checkout {
    const char *name, *root, *folder;
    enum build_state state;
};

struct checkouts {
    struct arena *arena;
    struct lender lender;
    const char *prefix; /* the current folder within the working tree: empty, or with a final slash */
    struct versions versions;
    struct checkout *items; /* one for each version */
    struct build_store store;
    bool has_copied_working_tree;
    struct texts notices;
};

static bool locate_repository(struct checkouts *checkouts, const char *folder, struct diag *diag)
{
    struct arena *arena = checkouts->arena;
    struct git_call call = {.folder = folder};
    if (!lender_locate(arena, &call, &checkouts->lender, diag))
        return false;
    const char *is_inside = git_line(GIT(arena, &call, diag, "rev-parse", "--is-inside-work-tree"));
    checkouts->prefix = "";
    if (!text_equal(is_inside, "true"))
        return is_inside != NULL;
    checkouts->lender.working_tree = git_line(GIT(arena, &call, diag, "rev-parse", "--show-toplevel"));
    checkouts->prefix = git_line(GIT(arena, &call, diag, "rev-parse", "--show-prefix"));
    return checkouts->lender.working_tree && checkouts->prefix;
}

/* Whether an entry of the environment only describes the login, the terminal or the shell. */
static bool is_session_variable(const char *entry)
{
    static const char *const prefixes[] = {
        "_=",        "OLDPWD=",   "PWD=",   "SHLVL=",   "LINES=", "COLUMNS=", "DISPLAY=",    "STY=",
        "WINDOW",    "TERM",      "TMUX",   "SSH_",     "DBUS_",  "GPG_TTY=", "XDG_SESSION", "XAUTHORITY=",
        "COLORTERM", "NO_COLOR=", "GNOME_", "KONSOLE_", "KITTY_", "ITERM_",   "VSCODE_",     "WT_SESSION="};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(entry, prefixes[i]))
            return true;
    return false;
}

/* Builds may be mixed only if they were made alike: otherwise a change of CFLAGS would look like a commit's
 * work. The variables' hashes are summed, so their sequence does not matter. A comparison and a bisection
 * share none, since the end of one would remove what the other has kept. */
static uint64_t build_key(const struct checkouts *checkouts, const char *build, bool is_bisection)
{
    const char *const parts[] = {checkouts->lender.git_dir, checkouts->prefix, build ? build : ""};
    uint64_t key = is_bisection;
    for (char **entry = environ; *entry; entry++)
        if (!is_session_variable(*entry))
            key += hash_string(0, *entry);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = hash_bytes(key, parts[i], strlen(parts[i]) + 1);
    return key;
}

/* An end that failed is tried again, since nothing can be measured without it. */
static void list_checkouts(struct checkouts *checkouts)
{
    struct arena *arena = checkouts->arena;
    const size_t count = checkouts->versions.count;
    size_t kept = 0;
    checkouts->items = NEW(arena, struct checkout, count);
    for (size_t i = 0; i < count; i++) {
        struct checkout *item = &checkouts->items[i];
        const char *commit = checkouts->versions.items[i].commit;
        item->name = commit ? arena_copy_part(arena, commit, strlen(WORKING_TREE_NAME)) : WORKING_TREE_NAME;
        item->root = build_store_path(arena, &checkouts->store, item->name);
        char *folder = arena_printf(arena, "%s/%s", item->root, checkouts->prefix);
        folder[strlen(folder) - 1] = '\0';
        item->folder = folder;
        item->state = build_store_state(arena, &checkouts->store, item->name);
        if (item->state == BUILD_FAILED && (i == 0 || i == count - 1))
            item->state = BUILD_UNTRIED;
        kept += item->state == BUILD_DONE;
    }
    if (kept)
        *PUSH(arena, &checkouts->notices) =
            arena_printf(arena, "Using %zu build%s kept in %s.", kept, plural(kept), checkouts->store.path);
}

static const char *current_folder(struct arena *arena, struct diag *diag)
{
    char *path = getcwd(NULL, 0);
    const char *copy = path ? arena_copy(arena, path) : NULL;
    if (!path)
        diag_set(diag, NOWHERE, "cannot find the current folder: %s", strerror(errno));
    free(path);
    return copy;
}

static bool ends_at_working_tree(const struct checkouts *checkouts)
{
    return !checkouts->versions.items[checkouts->versions.count - 1].commit;
}

struct checkouts *checkouts_open(struct arena *arena, const char *range, bool lists_first_parents,
                                 const char *build, struct diag *diag)
{
    struct checkouts *checkouts = NEW(arena, struct checkouts, 1);
    struct range resolved = {.text = range, .lists_first_parents = lists_first_parents};
    const char *folder = current_folder(arena, diag);
    checkouts->arena = arena;
    if (!folder || !locate_repository(checkouts, folder, diag) ||
        !range_resolve(arena, folder, &resolved, diag))
        return NULL;
    checkouts->versions = resolved.versions;
    if (ends_at_working_tree(checkouts) && !checkouts->lender.working_tree) {
        diag_set(diag, WHOLE_FILE(folder), "is in no working tree; name the newer revision, as in %sHEAD",
                 range);
        return NULL;
    }
    if (resolved.notice)
        *PUSH(arena, &checkouts->notices) = resolved.notice;
    if (!build_store_open(arena, build_key(checkouts, build, lists_first_parents), &checkouts->store, diag))
        return NULL;
    list_checkouts(checkouts);
    return checkouts;
}

const struct versions *checkouts_versions(const struct checkouts *checkouts)
{
    return &checkouts->versions;
}

const struct texts *checkouts_notices(const struct checkouts *checkouts)
{
    return &checkouts->notices;
}

const char *checkouts_folder(struct checkouts *checkouts, size_t version)
{
    return checkouts->items[version].folder;
}

const char *checkouts_root(const struct checkouts *checkouts, size_t version)
{
    return checkouts->items[version].root;
}

const char *checkouts_user_root(const struct checkouts *checkouts)
{
    return checkouts->lender.working_tree ? checkouts->lender.working_tree : "";
}

enum build_state checkouts_build_state(const struct checkouts *checkouts, size_t version)
{
    return checkouts->items[version].state;
}

void checkouts_record_build(struct checkouts *checkouts, size_t version, enum build_state state)
{
    checkouts->items[version].state = state;
    if (checkouts->versions.items[version].commit)
        build_store_record(checkouts->arena, &checkouts->store, checkouts->items[version].name, state);
}

/* The current folder may be ignored, as a build folder is, or younger than the version. */
static bool make_current_folder(const struct checkouts *checkouts, const struct checkout *item,
                                struct copier *copier)
{
    const char *prefix = checkouts->prefix;
    for (const char *slash = strchr(prefix, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *path = arena_printf(copier->arena, "%s/%.*s", item->root, (int)(slash - prefix), prefix);
        struct stat status;
        mkdir(path, 0777);
        if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode))
            return FAIL(copier->diag, NOWHERE, "%.*s is not a folder in this version", (int)(slash - prefix),
                        prefix);
    }
    return true;
}

static bool copy_version(struct checkouts *checkouts, size_t version, struct copier *copier)
{
    const struct checkout *item = &checkouts->items[version];
    const char *commit = checkouts->versions.items[version].commit;
    checkouts_record_build(checkouts, version, BUILD_UNTRIED);
    if (!remove_tree(item->root))
        return FAIL(copier->diag, WHOLE_FILE(item->root), "cannot be removed: %s", strerror(errno));
    const char *checkout = checkouts->lender.working_tree;
    return (commit ? copy_commit(copier, &checkouts->lender, commit, item->root)
                   : copy_working_tree(copier, checkout, item->root)) &&
           (!checkout || redirect_links_into_copy(item->root, checkout, copier->diag)) &&
           make_current_folder(checkouts, item, copier);
}

/* The working tree is copied along with the first version, so that the user can edit on during its build.
 * If that fails, it is tried again in its own turn. */
bool checkouts_copy(struct checkouts *checkouts, size_t version, bool (*on_progress)(void *, size_t),
                    void *context, struct diag *diag)
{
    struct arena scratch = {0};
    struct copier copier = {.arena = &scratch, .diag = diag, .on_progress = on_progress, .context = context};
    if (ends_at_working_tree(checkouts) && !checkouts->has_copied_working_tree)
        checkouts->has_copied_working_tree = copy_version(checkouts, checkouts->versions.count - 1, &copier);
    const bool ok = checkouts->versions.items[version].commit ? copy_version(checkouts, version, &copier)
                                                              : checkouts->has_copied_working_tree;
    for (size_t i = 0; i < copier.empty_submodules.count; i++)
        texts_add_once(checkouts->arena, &checkouts->notices,
                       arena_printf(checkouts->arena,
                                    "Submodule %s is not initialised, so it is empty in the copies too; `git "
                                    "submodule update --init --recursive` fetches it.",
                                    copier.empty_submodules.items[i]));
    arena_release(&scratch);
    return ok;
}

void checkouts_close(struct checkouts *checkouts, bool keeps_builds)
{
    build_store_close(checkouts->arena, &checkouts->store, keeps_builds);
}
