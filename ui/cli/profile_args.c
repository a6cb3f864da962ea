#include "ui/cli/profile_args.h"

#include <string.h>

#include "src/base/suggest.h"
#include "src/import/profiles/profile_file.h"
#include "src/model/profile/profile_lookup.h"
#include "src/model/selector.h"
#include "ui/cli/launch_explorer.h"
#include "ui/tui/explore.h"
#include "ui/workspace/open.h"

/* 2 if `text` is the whole name; 1 if it is empty, NULL or a part (with `is_prefix`, the start); else 0. */
static int32_t match_score(const char *name, const char *text, bool is_prefix)
{
    if (!text || !*text)
        return 1;
    return text_equal(name, text) ? 2 : is_prefix ? starts_with(name, text) : strstr(name, text) != NULL;
}

/* How well the selector `word` and the flags match the entry: 0 for not at all, and more is better. */
static int32_t selector_score(struct job *job, const struct machines *machines, const char *word,
                              const struct profile_file_entry *entry)
{
    const struct options *options = job->options;
    const char *at_sign = strrchr(word, '@');
    const char *machine =
        at_sign > word ? arena_copy_part(job->arena, word, (size_t)(at_sign - word)) : options->machine;
    const int32_t no_test_bonus = !options->test && !*entry->test ? 2 : 1; /* prefers a file of no test */
    if (options->reading.format && !text_equal(options->reading.format->name, entry->format))
        return 0;
    const int32_t order_score = MAX(match_score(entry->order, at_sign + 1, true),
                                    date_means_order(at_sign + 1, order_of_profile_file(machines, entry)));
    return match_score(entry->machine, machine, true) * order_score *
           match_score(entry->test, options->test, false) * no_test_bonus;
}

static bool have_same_machine_order_and_test(const struct profile_file_entry *a,
                                             const struct profile_file_entry *b)
{
    return text_equal(a->machine, b->machine) && text_equal(a->order, b->order) &&
           text_equal(a->test, b->test);
}

/* "Did you mean" for the first name, of the selector's machine and order and of --test, that matches no file
 * but is close to a file's; else `otherwise`. */
static const char *suggest_name(struct job *job, const struct profile_file_entries *entries, const char *word,
                                const char *otherwise)
{
    const char *at_sign = is_selector(word) ? strrchr(word, '@') : NULL, *question = NULL;
    const char *typed[] = {!at_sign         ? NULL
                           : at_sign > word ? arena_copy_part(job->arena, word, (size_t)(at_sign - word))
                                            : job->options->machine,
                           at_sign ? at_sign + 1 : NULL, job->options->test};
    for (size_t part = 0; !question && part < COUNT_OF(typed); part++) {
        struct texts names = {0};
        bool is_known = !typed[part];
        for (size_t i = 0; !is_known && i < entries->count; i++) {
            const struct profile_file_entry *entry = &entries->items[i];
            const char *name = (const char *[]){entry->machine, entry->order, entry->test}[part];
            is_known = match_score(name, typed[part], part + 1 < COUNT_OF(typed));
            *PUSH(job->arena, &names) = name;
        }
        question = is_known ? NULL : did_you_mean(job->arena, typed[part], &names, NULL);
    }
    return question ? question : otherwise;
}

/* The entry with any of the `contents` that matches `word` best; the newest, if several have its machine,
 * order and test. NULL, with an error, if none matches or if the best match is ambiguous. */
static const struct profile_file_entry *choose_entry(struct job *job, const struct workspace *workspace,
                                                     uint32_t contents, const char *word, struct diag *diag)
{
    const struct profile_file_entries *entries = &workspace->profile_files;
    const struct profile_file_entry *best = NULL, *tied = NULL;
    int32_t best_score = 0;
    for (size_t i = entries->count; i-- > 0;) {
        const struct profile_file_entry *entry = &entries->items[i];
        if (!(profile_file_contents(entry) & contents))
            continue;
        const int32_t score = is_selector(word) ? selector_score(job, &workspace->machines, word, entry)
                                                : match_score(entry->test, job->options->test, false);
        if (score > best_score) {
            best = entry;
            best_score = score;
            tied = NULL;
        } else if (score && score == best_score && !have_same_machine_order_and_test(entry, best)) {
            tied = entry;
        }
    }
    const char *noun = contents == HAS_PROFILE ? "profile" : "trace";
    if (tied)
        diag_set(diag, WHOLE_FILE(word),
                 "has several %ss, such as %s@%s %s and %s@%s %s; say --test, or name one", noun,
                 best->machine, best->order, best->test, tied->machine, tied->order, tied->test);
    else if (!best && contents == HAS_TRACES && !is_selector(word) && !job->options->test)
        diag_set(
            diag, WHOLE_FILE(word),
            "holds no temporal traces; build with -fprofile-generate -mllvm -pgo-temporal-instrumentation");
    else if (!best && !is_selector(word) && !entries->count)
        diag_set(diag, WHOLE_FILE(word),
                 "holds benchmark results, and no %s; `benchtop compare` and `benchtop report` read those",
                 noun);
    else if (!best)
        diag_set(diag, WHOLE_FILE(word), "%s no such %s; %s", is_selector(word) ? "the cache has" : "holds",
                 noun,
                 suggest_name(job, entries, word,
                              arena_printf(job->arena, "`benchtop list %ss%s` shows what there is", noun,
                                           is_selector(word) ? "" : " FILE")));
    return tied ? NULL : best;
}

/* Loads a plain file without a database. False, with no error, if it cannot or the file is not as wanted. */
static bool load_directly(struct job *job, uint32_t contents, const char *word, struct loaded_file *loaded)
{
    struct arena arena = {0};
    struct sink sink = {.arena = &arena};
    const struct new_profile_file *found = profile_file_read_path(&sink, word, &job->options->reading);
    const bool ok = found && profile_file_contents(&found->entry) & contents &&
                    match_score(found->entry.test, job->options->test, false);
    if (ok) {
        *loaded = (struct loaded_file){.entry = found->entry, .profile_file = found->profile_file};
        for (size_t i = 0; i < sink.notices.count; i++)
            workspace_notice(&job->workspace, "%s", sink.notices.items[i]);
        arena_adopt(job->arena, &arena);
    }
    arena_release(&arena);
    return ok;
}

/* Loads a file or a selector in a workspace of its own, so that two files cannot be taken for each other. */
static bool load_through_workspace(struct job *job, uint32_t contents, const char **word,
                                   struct loaded_file *loaded, struct diag *diag)
{
    const struct input_spec input = {.paths = {word, is_selector(*word) ? 0 : 1, 0}};
    struct workspace workspace = {.options = job->workspace.options, .listener = job->workspace.listener};
    struct loaded_files pair;
    const struct profile_file_entry *entry = workspace_open(&workspace, &input, diag)
                                                 ? choose_entry(job, &workspace, contents, *word, diag)
                                                 : NULL;
    const bool ok = entry && profile_files_load(workspace.db, job->arena, entry, NULL, &pair, diag);
    if (ok)
        *loaded = pair.items[0];
    if (ok && contents == HAS_PROFILE && job->words.count > 1)
        loaded->test_time = workspace_test_time(&workspace, job->arena, entry);
    for (size_t i = 0; i < workspace.notices.count; i++)
        *PUSH(&job->workspace.arena, &job->workspace.notices) =
            arena_copy(&job->workspace.arena, workspace.notices.items[i]);
    job->workspace.bad_files += workspace.bad_files;
    workspace_close(&workspace);
    return ok;
}

bool profile_args_load(struct job *job, uint32_t contents, struct loaded_files *pair, struct diag *diag)
{
    *pair = (struct loaded_files){.count = job->words.count};
    if (pair->count < 1 || pair->count > COUNT_OF(pair->items))
        return FAIL(diag, NOWHERE, "name one file or selector such as @ORDER, or two to see what moved");
    for (size_t i = 0; i < pair->count; i++)
        if (!load_directly(job, contents, job->words.items[i], &pair->items[i]) &&
            !load_through_workspace(job, contents, &job->words.items[i], &pair->items[i], diag))
            return false;
    profile_files_set_labels(job->arena, pair);
    return true;
}

bool profile_args_explore(struct job *job, struct start_screen start_screen, struct diag *diag)
{
    struct input_spec input = {0};
    struct selected_machines machines = {0};
    for (size_t i = 0; i < job->words.count; i++)
        if (!is_selector(job->words.items[i]))
            *PUSH(job->arena, &input.paths) = job->words.items[i];
    workspace_close(&job->workspace);
    job->workspace.listener = &explorer_listener;
    if (!workspace_open(&job->workspace, &input, diag))
        return false;
    for (size_t i = 0; i < job->workspace.machines.count; i++)
        *PUSH(job->arena, &machines) = (struct selected_machine){.machine = job->workspace.machines.items[i]};
    return launch_explorer(job, most_recent_machine(&machines), start_screen, diag);
}
