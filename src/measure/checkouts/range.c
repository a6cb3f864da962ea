#include "src/measure/checkouts/range.h"

#include "src/base/intern.h"
#include "src/remote/git.h"
#include "src/remote/git_process.h"

enum { SHORT_HASH_DIGITS = 10 };

struct resolver {
    struct arena *arena;
    struct diag *diag;
    struct range *range;
    struct git_call git;
    const char *shallow_advice; /* ends a message about missing history; may be empty */
    struct version old, new;    /* for the working tree, `new` is HEAD */
    bool ends_at_working_tree;
};

/* The name goes to git's standard input, where it cannot be an option. The answer is a hash, or the name and
 * a word for what is wrong with it. */
static const char *look_up(struct resolver *resolver, const char *name)
{
    struct git_call call = {.folder = resolver->git.folder,
                            .input = arena_printf(resolver->arena, "%s\n", name)};
    return git_line(GIT(resolver->arena, &call, resolver->diag, "cat-file", "--batch-check=%(objectname)"));
}

/* Takes two steps, because a name such as `:/text` would take in the suffix that asks for a commit. */
static bool resolve_revision(struct resolver *resolver, const char *name, struct version *version)
{
    const char *object = strchr(name, '\n') ? " missing" : look_up(resolver, name);
    if (!object)
        return false;
    if (ends_with(object, " ambiguous"))
        return FAIL(resolver->diag, NOWHERE, "several hashes begin with \"%s\"; give more digits", name);
    if (strchr(object, ' '))
        return FAIL(resolver->diag, NOWHERE, "git knows no revision \"%s\"%s", name,
                    resolver->shallow_advice);
    *version = (struct version){
        .label = name, .commit = look_up(resolver, arena_printf(resolver->arena, "%s^{commit}", object))};
    return version->commit &&
           (!strchr(version->commit, ' ') || FAIL(resolver->diag, NOWHERE, "\"%s\" is not a commit", name));
}

static struct version unnamed_version(struct arena *arena, const char *hash)
{
    return (struct version){.label = arena_printf(arena, "%.*s", SHORT_HASH_DIGITS, hash), .commit = hash};
}

/* The hash of the ends' merge base, or "" if they have none. NULL on failure. */
static const char *merge_base(struct resolver *resolver)
{
    const char *hash = git_line(GIT(resolver->arena, &resolver->git, resolver->diag, "merge-base",
                                    resolver->old.commit, resolver->new.commit));
    return resolver->git.result.status == 1 ? "" : hash;
}

static bool check_direction(const struct resolver *resolver, const char *base, bool starts_at_base)
{
    const char *text = resolver->range->text, *old = resolver->old.label, *new = resolver->new.label;
    const bool needs_ancestor = resolver->range->lists_first_parents && !starts_at_base;
    const bool is_forward = text_equal(base, resolver->old.commit);
    if (!*base && (starts_at_base || needs_ancestor))
        return FAIL(resolver->diag, NOWHERE, "%s and %s have no common ancestor%s", old, new,
                    resolver->shallow_advice);
    if (text_equal(base, resolver->new.commit) && !resolver->ends_at_working_tree) {
        if (is_forward)
            return FAIL(resolver->diag, NOWHERE, "the range %s is empty: both ends are commit %.*s", text,
                        SHORT_HASH_DIGITS, base);
        return FAIL(resolver->diag, NOWHERE, "the range %s is reversed: %s is an ancestor of %s; say %s..%s",
                    text, new, old, new, old);
    }
    if (needs_ancestor && !is_forward)
        return FAIL(
            resolver->diag, NOWHERE,
            "%s is not an ancestor of %s, so no line of commits joins them; say %s...%s to search from "
            "their merge base",
            old, new, old, resolver->ends_at_working_tree ? "" : new);
    return true;
}

static bool resolve_ends(struct resolver *resolver)
{
    const char *text = resolver->range->text, *dots = strstr(text, "..");
    if (!dots)
        return FAIL(resolver->diag, NOWHERE, "expected a range such as OLD..NEW or OLD.., found \"%s\"",
                    text);
    const bool starts_at_base = dots[2] == '.';
    const char *old = arena_copy_part(resolver->arena, text, (size_t)(dots - text));
    const char *new = dots + (starts_at_base ? 3 : 2);
    resolver->ends_at_working_tree = !*new;
    if (!resolve_revision(resolver, *old ? old : "HEAD", &resolver->old) ||
        !resolve_revision(resolver, *new ? new : "HEAD", &resolver->new))
        return false;
    const char *base = merge_base(resolver);
    if (!base || !check_direction(resolver, base, starts_at_base))
        return false;
    if (!*base || text_equal(base, resolver->old.commit))
        return true;
    if (starts_at_base)
        resolver->old = unnamed_version(resolver->arena, base);
    else
        resolver->range->notice = arena_printf(resolver->arena,
                                               "%s has commits that %s lacks, and their effects are measured "
                                               "too. %s...%s compares with the merge base instead.",
                                               resolver->old.label, resolver->new.label, old, new);
    return true;
}

/* Appends the commits between the ends, newest first. Where a first parent does not descend from the old end,
 * the line takes the next parent that does: a version must differ from the one before by its own commit
 * alone, or that commit would be blamed for the work of others. */
static bool list_between(struct resolver *resolver, struct versions *between)
{
    struct arena *arena = resolver->arena;
    const char *old = resolver->old.commit;
    char *lines = GIT(arena, &resolver->git, resolver->diag, "rev-list", "--ancestry-path", "--parents",
                      arena_printf(arena, "%s..%s", old, resolver->new.commit), "--");
    if (!lines)
        return false;
    struct interner descendants = {0};
    VEC(char *) parents = {0};
    intern(arena, &descendants, old);
    PUSH(arena, &parents);
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        if (intern(arena, &descendants, strsep(&line, " ")) == parents.count)
            *PUSH(arena, &parents) = line;
    }
    for (int64_t child = intern_find(&descendants, resolver->new.commit), parent; child > 0; child = parent) {
        char *rest = parents.items[child];
        if (!rest)
            return FAIL(resolver->diag, NOWHERE, "git lists no parent of %s",
                        descendants.keys.items[child].text);
        parents.items[child] = NULL; /* grafts can make a cycle */
        while ((parent = intern_find(&descendants, strsep(&rest, " "))) < 0 && rest)
            resolver->range->notice = arena_printf(arena,
                                                   "%s is not a first parent of %s, so the search follows "
                                                   "the branch that merge %.*s joins. That "
                                                   "merge stands for the commits of its other side.",
                                                   resolver->old.label, resolver->new.label,
                                                   SHORT_HASH_DIGITS, descendants.keys.items[child].text);
        if (parent > 0)
            *PUSH(arena, between) = unnamed_version(arena, descendants.keys.items[parent].text);
    }
    return true;
}

/* Each commit has a line "commit HASH PARENT...", and a line with a sign and its subject. */
static bool read_subjects(struct resolver *resolver, struct versions *versions)
{
    struct arena *arena = resolver->arena;
    struct texts hashes = {0};
    for (size_t i = 0; i < versions->count; i++)
        *PUSH(arena, &hashes) = versions->items[i].commit;
    struct git_call call = {.folder = resolver->git.folder,
                            .input = arena_printf(arena, "%s\n", texts_join(arena, &hashes, "\n"))};
    char *lines = GIT(arena, &call, resolver->diag, "rev-list", "--no-walk=unsorted", "--encoding=UTF-8",
                      "--parents", "--format=:%s", "--stdin");
    for (size_t i = 0; i < versions->count; i++) {
        char *header = strsep(&lines, "\n");
        if (!lines || *lines != ':')
            break;
        strsep(&header, " ");
        strsep(&header, " ");
        versions->items[i].parents = header;
        versions->items[i].subject = strsep(&lines, "\n") + 1;
    }
    return call.result.status == 0;
}

bool range_resolve(struct arena *arena, const char *folder, struct range *range, struct diag *diag)
{
    struct repository repository;
    if (!git_open(arena, folder, &repository, diag))
        return false;
    struct resolver resolver = {
        .arena = arena,
        .diag = diag,
        .range = range,
        .git = {.folder = folder},
        .shallow_advice =
            repository.is_shallow ? "; the clone is shallow, and `git fetch --unshallow` gets the rest" : ""};
    struct versions *versions = &range->versions, between = {0};
    if (!resolve_ends(&resolver) || (range->lists_first_parents && !list_between(&resolver, &between)))
        return false;
    *PUSH(arena, versions) = resolver.old;
    while (between.count)
        *PUSH(arena, versions) = between.items[--between.count];
    if (!resolver.ends_at_working_tree ||
        (range->lists_first_parents && !text_equal(resolver.old.commit, resolver.new.commit)))
        *PUSH(arena, versions) = resolver.new;
    if (!read_subjects(&resolver, versions))
        return false;
    if (resolver.ends_at_working_tree)
        PUSH(arena, versions)->label = "working tree";
    return true;
}
