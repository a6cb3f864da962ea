#include "ui/cli/profile_args.h"

#include <string.h>

#include "src/import/profiles/profile_file.h"
#include "src/model/selector.h"
#include "ui/cli/commands/explore.h"
#include "ui/tui/explore.h"
#include "ui/workspace/open.h"

/* How well a text names something: not, by a part, or in full. */
static int32_t fit_of(const char *name, const char *text, bool is_prefix)
{
    if (!text || !*text)
        return 1;
    return text_equal(name, text) ? 2 : is_prefix ? starts_with(name, text) : strstr(name, text) != NULL;
}

static int32_t selector_fit(struct job *job, const char *word, const struct profile_file_entry *entry)
{
    const struct options *options = job->options;
    const char *sign = strrchr(word, '@');
    const char *machine =
        sign > word ? arena_copy_part(job->arena, word, (size_t)(sign - word)) : options->machine;
    const int32_t untied = !options->test && !*entry->test ? 2 : 1;
    if (options->reading.format && !text_equal(options->reading.format->name, entry->format))
        return 0;
    return fit_of(entry->machine, machine, true) * fit_of(entry->order, sign + 1, true) *
           fit_of(entry->test, options->test, false) * untied;
}

static bool share_place(const struct profile_file_entry *a, const struct profile_file_entry *b)
{
    return text_equal(a->machine, b->machine) && text_equal(a->order, b->order) &&
           text_equal(a->test, b->test);
}

/* Of several at one place, the newest. */
static const struct profile_file_entry *choose(struct job *job, const struct profile_file_entries *entries,
                                               uint32_t contents, const char *word, struct diag *diag)
{
    const struct profile_file_entry *best = NULL, *rival = NULL;
    int32_t best_fit = 0;
    for (size_t i = entries->count; i-- > 0;) {
        const struct profile_file_entry *entry = &entries->items[i];
        const int32_t fit = !(profile_file_contents(entry) & contents) ? 0
                            : is_selector(word)                        ? selector_fit(job, word, entry)
                                                : fit_of(entry->test, job->options->test, false);
        rival = fit > best_fit ? NULL : fit && fit == best_fit && !share_place(entry, best) ? entry : rival;
        best = fit > best_fit ? entry : best;
        best_fit = MAX(fit, best_fit);
    }
    const char *noun = contents == HAS_PROFILE ? "profile" : "trace";
    if (rival)
        diag_set(diag, WHOLE_FILE(word),
                 "has several %ss, such as %s@%s %s and %s@%s %s; say --test, or name one", noun,
                 best->machine, best->order, best->test, rival->machine, rival->order, rival->test);
    else if (!best && contents == HAS_TRACES && !is_selector(word) && !job->options->test)
        diag_set(
            diag, WHOLE_FILE(word),
            "holds no temporal traces; build with -fprofile-generate -mllvm -pgo-temporal-instrumentation");
    else if (!best)
        diag_set(diag, WHOLE_FILE(word), "%s no such %s; `benchtop list %ss%s` shows what there is",
                 is_selector(word) ? "the cache has" : "holds", noun, noun, is_selector(word) ? "" : " FILE");
    return rival ? NULL : best;
}

/* Spares the usual case, one plain file, its way through a database. */
static bool load_directly(struct job *job, uint32_t contents, const char *word, struct loaded *loaded)
{
    struct arena arena = {0};
    struct sink sink = {.arena = &arena};
    const struct new_profile_file *found = profile_file_read_path(&sink, word, &job->options->reading);
    const bool ok = found && profile_file_contents(&found->entry) & contents &&
                    fit_of(found->entry.test, job->options->test, false);
    if (ok) {
        *loaded = (struct loaded){.entry = found->entry, .profile_file = found->profile_file};
        for (size_t i = 0; i < sink.notices.count; i++)
            workspace_notice(&job->workspace, "%s", sink.notices.items[i]);
        arena_adopt(job->arena, &arena);
    }
    arena_release(&arena);
    return ok;
}

/* Each word is read on its own, so that two files cannot be taken for each other. */
static bool load_word(struct job *job, uint32_t contents, const char **word, struct loaded *loaded,
                      struct diag *diag)
{
    const struct input_spec input = {.paths = {word, is_selector(*word) ? 0 : 1, 0}};
    struct workspace workspace = {.options = job->workspace.options, .listener = job->workspace.listener};
    struct loaded_pair one;
    const struct profile_file_entry *entry =
        workspace_open(&workspace, &input, diag)
            ? choose(job, &workspace.profile_files, contents, *word, diag)
            : NULL;
    const bool ok = entry && profile_files_load(workspace.db, job->arena, entry, NULL, &one, diag);
    if (ok)
        *loaded = one.items[0];
    for (size_t i = 0; i < workspace.notices.count; i++)
        *PUSH(&job->workspace.arena, &job->workspace.notices) =
            arena_copy(&job->workspace.arena, workspace.notices.items[i]);
    job->workspace.bad_files += workspace.bad_files;
    workspace_close(&workspace);
    return ok;
}

bool profile_files_open(struct job *job, uint32_t contents, struct loaded_pair *pair, struct diag *diag)
{
    *pair = (struct loaded_pair){.count = job->words.count};
    if (pair->count < 1 || pair->count > COUNT_OF(pair->items))
        return FAIL(diag, NOWHERE, "name one file or selector such as @ORDER, or two to see what moved");
    for (size_t i = 0; i < pair->count; i++)
        if (!load_directly(job, contents, job->words.items[i], &pair->items[i]) &&
            !load_word(job, contents, &job->words.items[i], &pair->items[i], diag))
            return false;
    profile_files_label(job->arena, pair);
    return true;
}

/* Behind it lie the files, or else the cache. */
bool profile_files_explore_at(struct job *job, struct start_screen start_screen, struct diag *diag)
{
    struct input_spec input = {0};
    struct subjects subjects;
    for (size_t i = 0; i < job->words.count; i++)
        if (!is_selector(job->words.items[i]))
            *PUSH(job->arena, &input.paths) = job->words.items[i];
    workspace_close(&job->workspace);
    job->workspace.listener = &explorer_listener;
    if (!workspace_open(&job->workspace, &input, diag))
        return false;
    subjects = (struct subjects){0};
    for (size_t i = 0; i < job->workspace.machines.count; i++)
        *PUSH(job->arena, &subjects) = (struct subject){.machine = job->workspace.machines.items[i]};
    return explore_at(job, most_recent_machine(&subjects), start_screen, diag);
}

bool profile_files_explore(struct job *job, uint32_t contents, const struct loaded_pair *pair,
                           struct diag *diag)
{
    return profile_files_explore_at(
        job,
        (struct start_screen){.tab = contents == HAS_PROFILE ? "Profiles" : "Traces", .profile_files = pair},
        diag);
}
