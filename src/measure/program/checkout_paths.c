#include "src/measure/program/checkout_paths.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/path.h"

#define PATH_DELIMITERS " \t\n=:,;'\"|&<>()@" /* may stand around a path within an argument */

/* The length of the start of `path` that names the folder, under any of the folder's names; or 0. */
static size_t folder_prefix_length(const char *path, const char *folder)
{
    struct stat wanted, found;
    char prefix[PATH_MAX];
    if (*path != '/' || stat(folder, &wanted) != 0)
        return 0;
    for (size_t length = 1; path[length - 1] && length < sizeof prefix; length++) {
        prefix[length - 1] = path[length - 1];
        prefix[length] = '\0';
        if (!strchr("/" PATH_DELIMITERS, path[length]))
            continue;
        if (stat(prefix, &found) != 0) {
            if (path[length] == '/')
                break;
        } else if (found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino) {
            return length;
        }
    }
    return 0;
}

/* Whether a path may start here: at the word's start, after a delimiter, or after an option such as -I. */
static bool may_start_path(const char *word, const char *at)
{
    return at == word || strchr(PATH_DELIMITERS, at[-1]) || (at == word + strlen("-I") && *word == '-');
}

static const char *map_to_copy(struct arena *arena, const char *word, const struct copy_paths *paths)
{
    const char *mapped = "", *rest = word;
    for (const char *at = word; *at; at++) {
        const size_t length = may_start_path(word, at) ? folder_prefix_length(at, paths->checkout) : 0;
        if (!length)
            continue;
        mapped = arena_printf(arena, "%s%.*s%s", mapped, (int)(at - rest), rest, paths->root);
        rest = at + length;
        at = rest - 1;
    }
    return arena_printf(arena, "%s%s", mapped, rest);
}

/* The PATH or a symbolic link may lead into the checkout too. A tool that only the checkout has, such as the
 * python of a virtual environment, stays in use. */
static void map_program_file(struct arena *arena, struct invocation *invocation,
                             const struct copy_paths *paths, struct texts *notices)
{
    char real[PATH_MAX];
    if (!invocation->file || !realpath(invocation->file, real) || folder_prefix_length(real, paths->root) ||
        !folder_prefix_length(real, paths->checkout))
        return;
    const char *mapped = map_to_copy(arena, real, paths);
    if (access(mapped, F_OK) == 0)
        invocation->file = mapped;
    else
        texts_add_once(arena, notices,
                       arena_printf(arena,
                                    "%s is %s of your checkout, since a revision's copy lacks that file.",
                                    invocation->words.items[0], real));
}

static void notice_missing_dot(struct arena *arena, const struct invocation *invocation,
                               struct texts *notices)
{
    const char *name = invocation->words.items[0],
               *own = arena_printf(arena, "%s/%s", invocation->folder, name);
    struct stat status;
    if (!strchr(name, '/') && stat(own, &status) == 0 && S_ISREG(status.st_mode) && access(own, X_OK) == 0 &&
        !is_same_file(invocation->file, own))
        texts_add_once(arena, notices,
                       arena_printf(arena,
                                    "%s is looked up on the PATH; each revision's own program is ./%s.", name,
                                    name));
}

/* PYTHONPATH, LD_LIBRARY_PATH, CLASSPATH and the like tell where code is loaded from. */
static void notice_search_paths(struct arena *arena, const struct texts *variables,
                                const struct copy_paths *paths, struct texts *notices)
{
    for (size_t i = 0; i < variables->count; i++) {
        const char *entry = variables->items[i], *name = arena_copy_part(arena, entry, strcspn(entry, "="));
        if (ends_with(name, "PATH") && !text_equal(name, "PATH") &&
            !text_equal(map_to_copy(arena, entry, paths), entry))
            texts_add_once(
                arena, notices,
                arena_printf(arena,
                             "%s leads into your checkout, so all revisions load the same files from "
                             "there; a relative path would lead into each one's copy.",
                             name));
    }
}

struct invocation invocation_of_revision(struct arena *arena, const struct texts *words,
                                         const struct copy_paths *paths, struct texts *notices)
{
    struct texts mapped = {0};
    for (size_t i = 0; i < words->count; i++)
        *PUSH(arena, &mapped) = map_to_copy(arena, words->items[i], paths);
    struct invocation invocation = invocation_in_copy(arena, &mapped, paths->folder);
    map_program_file(arena, &invocation, paths, notices);
    notice_missing_dot(arena, &invocation, notices);
    notice_search_paths(arena, &invocation.variables, paths, notices);
    return invocation;
}

static bool is_missing_from_copy(struct arena *arena, const char *path, const struct copy_paths *paths)
{
    const char *in_copy =
        *path == '/' ? map_to_copy(arena, path, paths) : arena_printf(arena, "%s/%s", paths->folder, path);
    return access(path, F_OK) == 0 && access(in_copy, F_OK) != 0;
}

const char *find_file_missing_from_copy(struct arena *arena, const struct texts *words,
                                        const struct copy_paths *paths)
{
    for (size_t i = 0; i < words->count; i++) {
        if (is_missing_from_copy(arena, words->items[i], paths))
            return words->items[i];
        for (const char *part = words->items[i]; *(part += strspn(part, PATH_DELIMITERS));) {
            const char *path = arena_copy_part(arena, part, strcspn(part, PATH_DELIMITERS));
            if (is_missing_from_copy(arena, path, paths))
                return path;
            part += strlen(path);
        }
    }
    return NULL;
}
