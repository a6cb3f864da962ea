#include "src/measure/checkouts/links.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"

struct redirection {
    const char *root, *checkout;
    struct diag *diag;
};

static bool redirect_link(struct arena *arena, const struct redirection *redirection, const char *link)
{
    char text[PATH_MAX + 1] = "", real[PATH_MAX];
    if (readlink(link, text, PATH_MAX) <= 0 || *text != '/')
        return true;
    const char *destination = realpath(text, real) ? real : text;
    const size_t length = strlen(redirection->checkout);
    if (!starts_with(destination, redirection->checkout) ||
        (destination[length] && destination[length] != '/'))
        return true;
    const char *in_copy = arena_printf(arena, "%s%s", redirection->root, destination + length);
    return (unlink(link) == 0 && (access(in_copy, F_OK) != 0 || symlink(in_copy, link) == 0)) ||
           FAIL(redirection->diag, WHOLE_FILE(link), "%s", strerror(errno));
}

/* NOLINTNEXTLINE(misc-no-recursion): PATH_MAX bounds the depth */
static bool redirect_folder(const struct redirection *redirection, const char *folder)
{
    struct arena arena = {0};
    const struct texts names = folder_names(&arena, folder);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *path = arena_printf(&arena, "%s/%s", folder, names.items[i]);
        struct stat status;
        if (lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            ok = redirect_folder(redirection, path);
        else if (S_ISLNK(status.st_mode))
            ok = redirect_link(&arena, redirection, path);
    }
    arena_release(&arena);
    return ok;
}

bool redirect_links_into_copy(const char *root, const char *checkout, struct diag *diag)
{
    return redirect_folder(&(struct redirection){root, checkout, diag}, root);
}
