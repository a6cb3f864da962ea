#include "ui/cli/latest_run.h"

/* The sequence of a file's rows, or of a folder's files, says nothing about time. */
static bool were_given_in_sequence(const struct job *job, const struct run_entry *a,
                                   const struct run_entry *b)
{
    return !text_equal(a->source, b->source) &&
           (job->data.is_cache || job->data.is_read_only || texts_have(&job->words, a->source) ||
            texts_have(&job->words, b->source));
}

int compare_recency(const struct job *job, const struct run_entry *a, const struct run_entry *b)
{
    const struct machine *left = a->order->machine, *right = b->order->machine;
    if (a->time != NO_TIME && b->time != NO_TIME && a->time != b->time)
        return COMPARE(a->time, b->time);
    if (a->order == b->order && !text_equal(a->source, b->source) && !were_given_in_sequence(job, a, b))
        return 0;
    if (left == right || were_given_in_sequence(job, a, b))
        return COMPARE(a->id, b->id);
    if (text_equal(a->order->label, b->order->label))
        return text_equal(a->source, b->source) ? 0 : COMPARE(a->id, b->id);
    return left->basis == BY_NUMBER && right->basis == BY_NUMBER
               ? compare_naturally(a->order->label, b->order->label)
               : COMPARE(a->id, b->id);
}

const struct run_entry *latest_run(const struct job *job, struct pick pick)
{
    const struct run_range runs = pick_runs(pick);
    const struct run_entry *latest = NULL;
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (pick_counts(pick, run) && (!latest || compare_recency(job, run, latest) > 0))
            latest = run;
    return latest;
}
