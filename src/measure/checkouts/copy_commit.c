#include <unistd.h>

#include "src/base/folder.h"
#include "src/measure/checkouts/copy.h"

#define GITLINK_MODE "160000" /* of a submodule's entry in an index */

struct submodule {
    const char *path, *commit;
    const char *name; /* NULL unless .gitmodules lists the submodule */
};

/* Each record of `settings` is "submodule.NAME.path", a newline and the path. */
static const char *submodule_name(struct arena *arena, const struct process_result *settings,
                                  const char *path)
{
    for (const char *at = settings->output; at < settings->output + settings->size; at += strlen(at) + 1) {
        const char *name = at + strlen("submodule."), *end = strstr(at, ".path\n");
        if (end && end > name && text_equal(end + strlen(".path\n"), path))
            return arena_copy_part(arena, name, (size_t)(end - name));
    }
    return NULL;
}

/* Sets `found` to a local repository with the submodule's commit; its `git_dir` stays NULL if there is none.
 * `is_cloned` tells whether there is any repository of the submodule. */
static bool find_submodule(struct copier *copier, const struct lender *parent,
                           const struct submodule *submodule, struct lender *found, bool *is_cloned)
{
    struct arena *arena = copier->arena;
    const char *name = submodule->name;
    const char *const places[] = {
        found->working_tree ? arena_printf(arena, "%s/.git", found->working_tree) : NULL,
        name ? arena_printf(arena, "%s/modules/%s", parent->git_dir, name) : NULL,
        name ? arena_printf(arena, "%s/modules/%s", parent->common_dir, name) : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i] || access(places[i], F_OK) != 0)
            continue;
        struct git_call call = copier_git(copier, parent->git_dir);
        call.git_dir = places[i];
        *is_cloned = true;
        if (GIT(arena, &call, copier->diag, "cat-file", "-e", submodule->commit))
            return lender_locate(arena, &call, found, copier->diag);
        if (call.result.status < 0)
            return false;
    }
    return true;
}

static bool is_empty_folder(struct arena *arena, const char *path)
{
    return path && access(path, F_OK) == 0 && !folder_names(arena, path).count;
}

/* A submodule that the user works without stays empty in every version, as it is in the working tree. */
/* NOLINTNEXTLINE(misc-no-recursion): a commit cannot contain itself */
static bool copy_submodule(struct copier *copier, const struct lender *parent,
                           const struct submodule *submodule, const char *parent_target)
{
    struct arena *arena = copier->arena;
    struct lender lender = {0};
    bool is_cloned = false;
    if (parent->working_tree)
        lender.working_tree = arena_printf(arena, "%s/%s", parent->working_tree, submodule->path);
    if (is_empty_folder(arena, lender.working_tree)) {
        texts_add_once(arena, &copier->empty_submodules, lender.working_tree);
        return true;
    }
    if (!find_submodule(copier, parent, submodule, &lender, &is_cloned))
        return false;
    if (lender.git_dir)
        return copy_commit(copier, &lender, submodule->commit,
                           arena_printf(arena, "%s/%s", parent_target, submodule->path));
    if (is_cloned)
        return FAIL(
            copier->diag, NOWHERE,
            "submodule %s lacks commit %s, and benchtop fetches nothing; run `git fetch` in the submodule",
            submodule->path, submodule->commit);
    return !submodule->name || /* git itself leaves a folder empty if .gitmodules does not list it */
           FAIL(copier->diag, NOWHERE,
                "submodule %s has no local copy, and benchtop fetches nothing; run `git submodule update "
                "--init "
                "--recursive` in a checkout that has the submodule",
                submodule->path);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool copy_submodules(struct copier *copier, const struct lender *lender, const char *target)
{
    struct arena *arena = copier->arena;
    struct git_call index = copier_git(copier, target), settings = index;
    const char *entries = GIT(arena, &index, copier->diag, "ls-files", "-z", "--stage");
    if (!entries)
        return false;
    for (const char *entry = entries; entry < entries + index.result.size; entry += strlen(entry) + 1) {
        if (!starts_with(entry, GITLINK_MODE " ")) /* "MODE HASH STAGE\tPATH" */
            continue;
        if (!settings.result.output)
            GIT(arena, &settings, copier->diag, "config", "-z", "--file", ".gitmodules", "--get-regexp",
                "^submodule\\..*\\.path$");
        if (settings.result.status < 0)
            return false;
        const char *hash = entry + strlen(GITLINK_MODE " "), *path = strchr(entry, '\t') + 1;
        const struct submodule submodule = {path, arena_copy_part(arena, hash, strcspn(hash, " ")),
                                            submodule_name(arena, &settings.result, path)};
        if (!copy_submodule(copier, lender, &submodule, target))
            return false;
    }
    return true;
}

static bool is_partial_clone(struct arena *arena, const struct lender *lender)
{
    const struct texts packs =
        folder_names(arena, arena_printf(arena, "%s/objects/pack", lender->common_dir));
    for (size_t i = 0; i < packs.count; i++)
        if (ends_with(packs.items[i], ".promisor"))
            return true;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
bool copy_commit(struct copier *copier, const struct lender *lender, const char *commit, const char *target)
{
    struct git_call call = copier_git(copier, target);
    if (!borrower_create(copier, lender, commit, target))
        return false;
    if (GIT(copier->arena, &call, copier->diag, "read-tree", "--reset", "-u", "--no-recurse-submodules",
            commit))
        return copy_submodules(copier, lender, target);
    if (call.result.status > 0 && is_partial_clone(copier->arena, lender))
        diag_set(copier->diag, WHOLE_FILE(lender->common_dir),
                 "this partial clone lacks files of commit %s, and benchtop fetches nothing; `git archive %s "
                 ">/dev/null` fetches them",
                 commit, commit);
    return false;
}
