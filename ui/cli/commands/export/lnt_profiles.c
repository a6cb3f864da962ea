#include "ui/cli/commands/export/lnt_profiles.h"

#include "db/read/profile_files.h"
#include "src/base/base64.h"
#include "src/import/profiles/lnt_profile.h"

/* The profiles of one test, as they are met from the newest back. */
struct candidates {
    const struct profile_file_entry *chosen;
    size_t own_count; /* those from the run's own file */
    bool has_results;
};

struct embedding {
    struct lnt_draft *draft;
    struct interner tests;
    VEC(struct candidates) by_test;
};

static struct candidates *candidates_of(struct embedding *embedding, const char *test)
{
    const uint32_t number = intern(embedding->draft->arena, &embedding->tests, test);
    if (number == embedding->by_test.count)
        PUSH(embedding->draft->arena, &embedding->by_test);
    return &embedding->by_test.items[number];
}

static size_t count_runs_from(const struct run_entry *first, const char *source)
{
    size_t count = 0;
    for (const struct run_entry *run = first; run < first->order->runs + first->order->run_count; run++)
        count += text_equal(run->source, source);
    return count;
}

/* A run takes the profile that came in its file, and where several of each did, they pair from the newest
 * back. Failing that, it takes the newest that came with no run. */
static void consider(struct embedding *embedding, const struct profile_file_entry *entry)
{
    const struct run_entry *run = embedding->draft->run;
    struct candidates *candidates = candidates_of(embedding, entry->test);
    if (text_equal(entry->source, run->source)
            ? candidates->own_count++ < count_runs_from(run, run->source)
            : !candidates->chosen && !count_runs_from(run->order->runs, entry->source))
        candidates->chosen = entry;
}

static bool embed(struct job *job, struct lnt_draft *draft, const struct profile_file_entry *entry,
                  struct diag *diag)
{
    size_t size;
    const char *bytes = db_read_profile_file_bytes(job->workspace.db, draft->arena, entry, &size, diag);
    if (bytes)
        *PUSH(draft->arena, &draft->profiles) =
            (struct embedded_profile){entry->test, base64_encode(draft->arena, bytes, size)};
    return bytes != NULL;
}

bool lnt_draft_embed(struct job *job, struct lnt_draft *draft, struct diag *diag)
{
    const struct order *order = draft->run->order;
    struct embedding embedding = {.draft = draft};
    for (size_t i = job->workspace.profile_files.count; i-- > 0;) {
        const struct profile_file_entry *entry = &job->workspace.profile_files.items[i];
        if (!text_equal(entry->order, order->label) || !text_equal(entry->machine, order->machine->name))
            continue;
        if (*entry->test && text_equal(entry->format, LNT_PROFILE_FORMAT))
            consider(&embedding, entry);
        else
            texts_add_once(draft->arena, &draft->lost[LOST_PROFILE], entry->format);
    }
    const size_t count = embedding.by_test.count;
    for (size_t i = 0; count && i < draft->results.count; i++)
        candidates_of(&embedding, draft->results.items[i].test)->has_results = true;
    for (size_t i = count; i-- > 0;) {
        const struct candidates *candidates = &embedding.by_test.items[i];
        const struct profile_file_entry *entry = candidates->chosen;
        if (entry &&
            (candidates->has_results || selection_holds(&job->options->selection, entry->test, NULL)) &&
            !embed(job, draft, entry, diag))
            return false;
    }
    return true;
}
