#include "src/remote/git.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/remote/git_process.h"

bool git_open(struct arena *arena, const char *path, struct repository *repository, struct diag *diag)
{
    struct git_call call = {.folder = path};
    const char *answer = GIT(arena, &call, diag, "rev-parse", "--is-shallow-repository");
    *repository = (struct repository){path, answer && starts_with(answer, "true")};
    return answer != NULL;
}

/* The line that asks `git cat-file` for a label's commit, as a hash or a tag; a branch moves, so is no order.
 * NULL if the label has signs that mean something to git, as in `main~3` or `:/text`. */
static const char *revision_query(struct arena *arena, const char *label)
{
    const char *hash = hash_in_label(arena, label);
    for (const char *c = label; !hash && *c; c++)
        if (!is_letter(*c) && !is_digit(*c) && !strchr("._-+/", *c))
            return NULL;
    return arena_printf(arena, "%s%s^{commit}\n", hash ? "" : "refs/tags/", hash ? hash : label);
}

/* Adds a commit, with only its label and hash, for each label that git knows. */
static bool resolve_labels(struct arena *arena, const char *path, const struct texts *labels,
                           struct commits *commits, struct diag *diag)
{
    struct texts asked = {0}, revisions = {0};
    for (size_t i = 0; i < labels->count; i++) {
        const char *revision = revision_query(arena, labels->items[i]);
        if (revision) {
            *PUSH(arena, &asked) = labels->items[i];
            *PUSH(arena, &revisions) = revision;
        }
    }
    struct git_call call = {.folder = path, .input = texts_join(arena, &revisions, "")};
    char *rest = GIT(arena, &call, diag, "cat-file", "--batch-check=%(objectname)");
    if (!rest)
        return false;
    for (size_t i = 0; rest && i < asked.count; i++) {
        const char *answer = strsep(&rest, "\n"); /* a hash, or the question and "missing" */
        if (*answer && !strchr(answer, ' '))
            *PUSH(arena, commits) = (struct commit){.label = asked.items[i], .hash = answer, .subject = ""};
    }
    return true;
}

/* Commits by their hashes. */
struct graph {
    struct interner hashes;
    VEC(struct commit) commits;
};

/* The pointer is valid until the next call. */
static struct commit *find_or_add_commit(struct arena *arena, struct graph *graph, const char *hash)
{
    const uint32_t number = intern(arena, &graph->hashes, hash);
    if (number == graph->commits.count)
        PUSH(arena, &graph->commits)->subject = "";
    return &graph->commits.items[number];
}

/* Sets each commit's `depth` and `chain_id`. Each of `lines` has a hash and then its parents, whose own lines
 * came earlier. A commit continues the chain of its parent if it has one parent and no siblings. */
static void read_ancestry(struct arena *arena, struct graph *graph, char *lines)
{
    VEC(uint32_t) children = {0}; /* how many each commit has, counted in a first pass */
    for (const char *gap = lines; (gap = strchr(gap, ' ')); gap++) {
        const struct commit *found =
            find_or_add_commit(arena, graph, arena_copy_part(arena, gap + 1, strcspn(gap + 1, " \n")));
        const size_t parent = (size_t)(found - graph->commits.items);
        while (children.count <= parent)
            PUSH(arena, &children);
        children.items[parent]++;
    }
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        const char *hash = strsep(&line, " ");
        struct commit own = {.subject = "", .chain_id = (int64_t)(hash_bytes(0, hash, strlen(hash)) >> 1)};
        for (bool is_first = true; line; is_first = false) {
            const struct commit *parent = find_or_add_commit(arena, graph, strsep(&line, " "));
            const size_t number = (size_t)(parent - graph->commits.items);
            own.depth = MAX(own.depth, parent->depth);
            own.chain_id = is_first && !line && number < children.count && children.items[number] == 1
                               ? parent->chain_id
                               : own.chain_id;
        }
        own.depth++;
        *find_or_add_commit(arena, graph, hash) = own;
    }
}

/* Sets times and subjects. Each commit has a line "commit HASH", and a line with its time and subject. */
static void read_subjects(struct arena *arena, struct graph *graph, char *lines)
{
    for (char *header; (header = strsep(&lines, "\n")) && lines && starts_with(header, "commit ");) {
        struct commit *commit = find_or_add_commit(arena, graph, header + strlen("commit "));
        char *subject;
        commit->time = strtoll(strsep(&lines, "\n"), &subject, 10);
        commit->subject = trim(subject);
    }
}

bool git_read_commits(struct arena *arena, const struct repository *repository, const struct texts *labels,
                      struct commits *commits, struct diag *diag)
{
    const char *path = repository->path;
    struct texts hashes = {0};
    *commits = (struct commits){0};
    if (!resolve_labels(arena, path, labels, commits, diag))
        return false;
    for (size_t i = 0; i < commits->count; i++)
        *PUSH(arena, &hashes) = commits->items[i].hash;
    if (!hashes.count)
        return true;

    struct git_call tips = {.folder = path,
                            .input = arena_printf(arena, "%s\n", texts_join(arena, &hashes, "\n"))};
    char *ancestry = repository->is_shallow ? arena_copy(arena, "")
                                            : GIT(arena, &tips, diag, "rev-list", "--topo-order", "--reverse",
                                                  "--parents", "--stdin");
    char *subjects = ancestry ? GIT(arena, &tips, diag, "rev-list", "--no-walk", "--encoding=UTF-8",
                                    "--format=%ct %s", "--stdin")
                              : NULL;
    if (!subjects)
        return false;
    struct graph graph = {0};
    read_ancestry(arena, &graph, ancestry);
    read_subjects(arena, &graph, subjects);
    for (size_t i = 0; i < commits->count; i++) {
        struct commit *commit = &commits->items[i];
        const struct commit *found = find_or_add_commit(arena, &graph, commit->hash);
        *commit = (struct commit){
            commit->label, commit->hash, found->subject, found->time, found->depth, found->chain_id, ""};
    }
    return true;
}
