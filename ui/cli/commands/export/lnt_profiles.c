#include "ui/cli/commands/export/lnt_profiles.h"

#include "db/read/profile_files.h"
#include "src/base/base64.h"
#include "src/import/profiles/lnt_profile.h"

/* The state of the choice among one test's profiles, which are visited from the newest back. */
struct candidates {
    const struct profile_file_entry *chosen;
    size_t own_count; /* how many came in the run's own file */
    bool has_results;
};

struct profile_choices {
    struct lnt_draft *draft;
    struct interner tests;
    VEC(struct candidates) by_test;
};

/* The test's entry, which is added if it is new. */
static struct candidates *candidates_of(struct profile_choices *choices, const char *test)
{
    const uint32_t number = intern(choices->draft->arena, &choices->tests, test);
    if (number == choices->by_test.count)
        PUSH(choices->draft->arena, &choices->by_test);
    return &choices->by_test.items[number];
}

/* How many runs of one order, from `first` on, came from the file `source`. */
static size_t count_runs_from(const struct run_entry *first, const char *source)
{
    size_t count = 0;
    for (const struct run_entry *run = first; run < first->order->runs + first->order->run_count; run++)
        count += text_equal(run->source, source);
    return count;
}

/* Chooses `entry` if it suits the run best so far. A run takes the profile that came in its file; several
 * runs and profiles from one file pair from the newest back. Otherwise it takes the newest that came with no
 * run. */
static void consider_profile(struct profile_choices *choices, const struct profile_file_entry *entry)
{
    const struct run_entry *run = choices->draft->run;
    struct candidates *candidates = candidates_of(choices, entry->test);
    if (text_equal(entry->source, run->source)
            ? candidates->own_count++ < count_runs_from(run, run->source)
            : !candidates->chosen && !count_runs_from(run->order->runs, entry->source))
        candidates->chosen = entry;
}

static bool embed_profile(struct job *job, struct lnt_draft *draft, const struct profile_file_entry *entry,
                          struct diag *diag)
{
    size_t size;
    const char *bytes = db_read_profile_file_bytes(job->workspace.db, draft->arena, entry, &size, diag);
    if (bytes)
        *PUSH(draft->arena, &draft->profiles) =
            (struct embedded_profile){entry->test, base64_encode(draft->arena, bytes, size)};
    return bytes != NULL;
}

bool embed_lnt_profiles(struct job *job, struct lnt_draft *draft, struct diag *diag)
{
    const struct order *order = draft->run->order;
    struct profile_choices choices = {.draft = draft};
    for (size_t i = job->workspace.profile_files.count; i-- > 0;) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        if (!text_equal(entry->order, order->label) || !text_equal(entry->machine, order->machine->name))
            continue;
        if (*entry->test && text_equal(entry->format, LNT_PROFILE_FORMAT))
            consider_profile(&choices, entry);
        else
            texts_add_once(draft->arena, &draft->lost[LOST_PROFILE], entry->format);
    }
    const size_t count = choices.by_test.count;
    for (size_t i = 0; count && i < draft->results.count; i++)
        candidates_of(&choices, draft->results.items[i].test)->has_results = true;
    for (size_t i = count; i-- > 0;) {
        const struct candidates *candidates = &choices.by_test.items[i];
        const struct profile_file_entry *entry = candidates->chosen;
        if (entry &&
            (candidates->has_results || selection_holds(&job->options->selection, entry->test, NULL)) &&
            !embed_profile(job, draft, entry, diag))
            return false;
    }
    return true;
}
