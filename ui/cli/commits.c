#include "ui/cli/commits.h"

#include "db/commits.h"
#include "ui/cli/say.h"

/* Other labels are not meant as commits, and need no word. */
static void notice_missing(struct job *job, const struct repository *repository, const struct texts *labels,
                           const struct commits *commits)
{
    struct texts missing = {0};
    for (size_t i = 0, found = 0; i < labels->count; i++) {
        if (found < commits->count && commits->items[found].label == labels->items[i])
            found++;
        else if (label_hash(job->arena, labels->items[i]))
            *PUSH(job->arena, &missing) = labels->items[i];
    }
    if (missing.count)
        data_notice(
            &job->data,
            "%s: has no commit for %zu order%s, such as %s; fetch, and run `benchtop import --git` again",
            repository->path, missing.count, plural(missing.count), missing.items[0]);
    else if (labels->count && !commits->count)
        data_notice(&job->data, "%s: no new order is a commit's hash or tag there; --order names one",
                    repository->path);
}

bool commits_import(struct job *job, const struct repository *repository, struct diag *diag)
{
    struct texts labels;
    struct commits commits;
    if (!db_read_unplaced_labels(job->data.db, job->arena, &labels, diag) ||
        !git_describe(job->arena, repository, &labels, &commits, diag) ||
        !db_write_commits(job->data.db, &commits, diag))
        return false;
    if (commits.count)
        say("%s: found the commit of %zu order%s", repository->path, commits.count, plural(commits.count));
    if (commits.count && repository->is_shallow)
        data_notice(&job->data,
                    "%s: a shallow clone does not know their ancestry; `git fetch --unshallow` gets it",
                    repository->path);
    notice_missing(job, repository, &labels, &commits);
    return true;
}
