#include "src/measure/checkouts/borrower.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "src/base/folder.h"

enum { SHA256_DIGITS = 64, COPY_BLOCK_BYTES = 1 << 16 };

struct git_call copier_git(const struct copier *copier, const char *folder)
{
    return (struct git_call){
        .folder = folder, .on_progress = copier->on_progress, .context = copier->context};
}

bool lender_locate(struct arena *arena, struct git_call *call, struct lender *lender, struct diag *diag)
{
    lender->git_dir = git_line(GIT(arena, call, diag, "rev-parse", "--absolute-git-dir"));
    const char *common =
        lender->git_dir ? git_line(GIT(arena, call, diag, "rev-parse", "--git-common-dir")) : NULL;
    if (!common)
        return false;
    char *real = realpath(*common == '/' ? common : arena_printf(arena, "%s/%s", call->folder, common), NULL);
    if (!real)
        return FAIL(diag, WHOLE_FILE(common), "%s", strerror(errno));
    lender->common_dir = arena_copy(arena, real);
    free(real);
    return true;
}

static bool copy_contents(int source, int target)
{
    char block[COPY_BLOCK_BYTES];
    ssize_t size;
    while ((size = read(source, block, sizeof block)) > 0)
        for (ssize_t done = 0, written; done < size; done += written)
            if ((written = write(target, block + done, (size_t)(size - done))) < 0)
                return false;
    return size == 0;
}

bool copy_file(struct copier *copier, const char *source, const char *target, mode_t mode)
{
    const int from = open(source, O_RDONLY | O_CLOEXEC);
    const int to = from < 0 ? -1 : open(target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool ok = to >= 0 && copy_contents(from, to);
    if (to >= 0 && close(to) != 0)
        ok = false;
    if (!ok)
        diag_set(copier->diag, WHOLE_FILE(source), "cannot be copied to %s: %s", target, strerror(errno));
    if (from >= 0)
        close(from);
    return ok;
}

/* No background process of git may outlive the copy. */
static const char *configuration(struct arena *arena, const char *head)
{
    const bool is_sha256 = head && strlen(head) == SHA256_DIGITS;
    return arena_printf(arena,
                        "[core]\nrepositoryformatversion = %d\nbare = false\nfsmonitor =\n"
                        "[gc]\nauto = 0\n[maintenance]\nauto = false\n%s",
                        is_sha256, is_sha256 ? "[extensions]\nobjectformat = sha256\n" : "");
}

/* The files are those of gitrepository-layout(5). `git clone --shared` would copy all objects of a shallow
 * clone instead of borrowing them, and would rename the branches. */
bool borrower_create(struct copier *copier, const struct lender *lender, const char *head, const char *target)
{
    struct arena *arena = copier->arena;
    struct git_call call = copier_git(copier, lender->git_dir);
    call.git_dir = lender->git_dir;
    const char *refs = GIT(arena, &call, copier->diag, "for-each-ref", "--format=%(objectname) %(refname)",
                           "refs/heads", "refs/remotes", "refs/replace", "refs/tags");
    if (!refs)
        return false;
    const struct {
        const char *name, *text;
    } files[] = {
        {"HEAD", arena_printf(arena, "%s\n", head ? head : "ref: refs/heads/main")},
        {"config", configuration(arena, head)},
        {"objects/info/alternates", arena_printf(arena, "%s/objects\n", lender->common_dir)},
        {"packed-refs", refs},
    };
    make_parent_folders(arena, arena_printf(arena, "%s/.git/objects/info/", target), 0777);
    make_parent_folders(arena, arena_printf(arena, "%s/.git/refs/", target), 0777);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = arena_printf(arena, "%s/.git/%s", target, files[i].name);
        if (!create_file(path, files[i].text))
            return FAIL(copier->diag, WHOLE_FILE(path), "%s", strerror(errno));
    }
    const char *shallow = arena_printf(arena, "%s/shallow", lender->common_dir);
    return access(shallow, F_OK) != 0 ||
           copy_file(copier, shallow, arena_printf(arena, "%s/.git/shallow", target), 0666);
}
