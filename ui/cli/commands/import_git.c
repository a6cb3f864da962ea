#include "ui/cli/commands/import_git.h"

#include "db/write/commits.h"
#include "ui/cli/messages.h"

/* The first `fresh` labels are new. Those that look like no hash are not meant as commits. */
static void say_outcome(struct job *job, const struct repository *repository, const struct texts *labels,
                        size_t fresh, const struct commits *commits)
{
    struct texts missing = {0};
    size_t found = 0;
    for (size_t i = 0; i < fresh; i++) {
        if (found < commits->count && commits->items[found].label == labels->items[i])
            found++;
        else if (label_hash(job->arena, labels->items[i]))
            *PUSH(job->arena, &missing) = labels->items[i];
    }
    if (found)
        message_print("%s: found the commit of %zu order%s", repository->path, found, plural(found));
    if (found && repository->is_shallow)
        workspace_notice(&job->workspace,
                         "%s: a shallow clone does not know their ancestry; `git fetch --unshallow` gets it",
                         repository->path);
    if (missing.count)
        workspace_notice(
            &job->workspace,
            "%s: has no commit for %zu order%s, such as %s; fetch, and run `benchtop import --git` again",
            repository->path, missing.count, plural(missing.count), missing.items[0]);
    else if (fresh && !commits->count)
        workspace_notice(&job->workspace, "%s: no order is a commit's hash or tag there; --order names one",
                         repository->path);
}

/* The placed ones are asked about again, since a new branch may have forked their line. */
bool commits_import(struct job *job, const struct repository *repository, struct diag *diag)
{
    struct db *db = job->workspace.db;
    struct texts labels = {0};
    struct commits commits;
    if (!db_read_labels(db, job->arena, false, &labels, diag))
        return false;
    const size_t fresh = labels.count;
    if ((fresh && !repository->is_shallow && !db_read_labels(db, job->arena, true, &labels, diag)) ||
        !git_describe(job->arena, repository, &labels, &commits, diag) ||
        !db_write_commits(db, &commits, diag))
        return false;
    say_outcome(job, repository, &labels, fresh, &commits);
    return true;
}
