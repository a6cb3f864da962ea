/* Files are copied, and not added to git: adding an object touches the lender's copy of it. */
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "src/base/path.h"
#include "src/measure/checkouts/copy.h"

enum { FILES_PER_PROGRESS_CALL = 64 };

struct tree_copy {
    struct copier *copier;
    const char *source, *target;
    const char *latest_folder; /* the latest that was found real and made in the target */
    size_t files;
    VEC(char) absent; /* the paths that a sparse checkout leaves out, each with its NUL */
};

/* Makes the folder of `path` in the target, if it is a real folder in the source. The index may list files
 * under what is now a symbolic link, and writing through the copy of that link would leave the target. */
static bool enter_folder(struct tree_copy *copy, const char *path)
{
    struct arena *arena = copy->copier->arena;
    const char *folder = path_folder(arena, path);
    if (text_equal(folder, copy->latest_folder))
        return true;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const int length = (int)(slash - path);
        struct stat status;
        if (lstat(arena_printf(arena, "%s/%.*s", copy->source, length, path), &status) != 0 ||
            !S_ISDIR(status.st_mode))
            return false;
        mkdir(arena_printf(arena, "%s/%.*s", copy->target, length, path), 0777);
    }
    copy->latest_folder = folder;
    return true;
}

static bool copy_link(struct copier *copier, const char *source, const char *target)
{
    char link[PATH_MAX + 1] = "";
    return (readlink(source, link, PATH_MAX) > 0 && symlink(link, target) == 0) ||
           FAIL(copier->diag, WHOLE_FILE(source), "cannot be copied to %s: %s", target, strerror(errno));
}

/* Git lists a folder if it is a submodule or another repository, or if it has replaced a tracked file. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the repositories are nested */
static bool copy_folder(struct copier *copier, const char *source, const char *target)
{
    if (access(arena_printf(copier->arena, "%s/.git", source), F_OK) == 0)
        return copy_working_tree(copier, source, target);
    mkdir(target, 0777);
    return true;
}

/* Passes over a path that was deleted, or that is copied already: a conflict lists its path thrice. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool copy_path(struct tree_copy *copy, const char *path)
{
    struct copier *copier = copy->copier;
    const char *source = arena_printf(copier->arena, "%s/%s", copy->source, path);
    const char *target = arena_printf(copier->arena, "%s/%s", copy->target, path);
    struct stat status, existing;
    if (++copy->files % FILES_PER_PROGRESS_CALL == 0 && copier->on_progress &&
        !copier->on_progress(copier->context, 0))
        return FAIL(copier->diag, NOWHERE, "interrupted");
    if (lstat(source, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ||
               FAIL(copier->diag, WHOLE_FILE(source), "%s", strerror(errno));
    if (lstat(target, &existing) == 0 || !enter_folder(copy, path))
        return true;
    if (S_ISDIR(status.st_mode))
        return copy_folder(copier, source, target);
    if (S_ISLNK(status.st_mode))
        return copy_link(copier, source, target);
    return !S_ISREG(status.st_mode) || copy_file(copier, source, target, status.st_mode & 0777);
}

/* Each record is a tag, a space and a path. The tag S marks a file that git does not keep up to date. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool copy_files(struct tree_copy *copy)
{
    struct arena *arena = copy->copier->arena;
    struct git_call call = copier_git(copy->copier, copy->source);
    char *records = GIT(arena, &call, copy->copier->diag, "ls-files", "-z", "-t", "--cached", "--others",
                        "--exclude-standard");
    if (!records)
        return false;
    for (char *record = records, *end; record < records + call.result.size; record = end + 1) {
        const char *path = record + 2;
        struct stat status;
        end = record + strlen(record);
        if (end[-1] == '/')
            end[-1] = '\0';
        if (!copy_path(copy, path))
            return false;
        if (*record == 'S' && lstat(arena_printf(arena, "%s/%s", copy->target, path), &status) != 0)
            for (const char *c = path; c <= end; c++)
                *PUSH(arena, &copy->absent) = *c;
    }
    return true;
}

/* Commits are copied whole, so the files that a sparse checkout leaves out are added here too. */
static bool copy_index(const struct tree_copy *copy)
{
    struct arena *arena = copy->copier->arena;
    struct diag *diag = copy->copier->diag;
    struct git_call source = copier_git(copy->copier, copy->source);
    struct git_call target = copier_git(copy->copier, copy->target);
    target.input = GIT(arena, &source, diag, "ls-files", "-z", "--stage");
    target.input_size = source.result.size;
    if (!target.input || !GIT(arena, &target, diag, "update-index", "-z", "--index-info"))
        return false;
    target.input = copy->absent.items;
    target.input_size = copy->absent.count;
    return (!target.input || GIT(arena, &target, diag, "checkout-index", "-z", "--stdin")) &&
           GIT(arena, &target, diag, "update-index", "-q", "--unmerged", "--refresh");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
bool copy_working_tree(struct copier *copier, const char *source, const char *target)
{
    struct tree_copy copy = {.copier = copier, .source = source, .target = target};
    struct git_call call = copier_git(copier, source);
    struct lender lender = {.working_tree = source};
    if (!lender_locate(copier->arena, &call, &lender, copier->diag))
        return false;
    const char *head =
        git_line(GIT(copier->arena, &call, copier->diag, "rev-parse", "--quiet", "--verify", "HEAD"));
    return (head || call.result.status == 1) && borrower_create(copier, &lender, head, target) &&
           copy_files(&copy) && copy_index(&copy);
}
