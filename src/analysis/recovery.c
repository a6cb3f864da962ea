#include "src/analysis/recovery.h"

static const double max_remaining_share = 0.15; /* of a change, that may remain after a recovery */

/* Changes of one kind are undone by the same later changes. A suspect undoes only a suspect. */
static const struct change_kind {
    bool is_rise, is_suspect;
} kinds[] = {{false, false}, {false, true}, {true, false}, {true, true}};

/* Whether a later level counts as a recovery: at most max_remaining_share of the change remains (none, if the
 * metric is exact), or less than half remains and that rest is below the threshold. If a level counts, so
 * does every level that is farther back. */
static bool undoes_change(const struct criteria *criteria, const struct change *change, double level)
{
    const struct metric *metric = change->series->metric;
    const double remaining = (level - change->before) / (change->after - change->before);
    return remaining <= (metric->exactness == EXACT ? 0 : max_remaining_share) ||
           (remaining < 0.5 &&
            !passes_threshold(relative_change(change->before, level), criteria_threshold(criteria, metric)));
}

/* The later changes that go farther back than all changes before them: only those can be the first to undo a
 * change. The newest, which goes farthest, is at the bottom. */
struct undoing_changes {
    const struct change **items;
    size_t count;
};

static void push_candidate(struct undoing_changes *stack, const struct change *change, bool undoes_rises)
{
    while (stack->count && (undoes_rises ? stack->items[stack->count - 1]->after >= change->after
                                         : stack->items[stack->count - 1]->after <= change->after))
        stack->count--;
    stack->items[stack->count++] = change;
}

/* The point of the oldest candidate that undoes the change, by binary search; 0 if none does. */
static size_t find_recovery(const struct undoing_changes *stack, const struct change *change,
                            const struct criteria *criteria)
{
    size_t low = 0, high = stack->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (undoes_change(criteria, change, stack->items[middle]->after))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? stack->items[low - 1]->last : 0;
}

static void set_recoveries_of_kind(struct changes *changes, const struct criteria *criteria,
                                   struct change_kind kind, struct undoing_changes stack)
{
    for (size_t i = changes->count; i-- > 0;) {
        struct change *change = &changes->items[i];
        const bool is_suspect = change->verdict == VERDICT_SUSPECT;
        if (stack.count && stack.items[0]->series != change->series)
            stack.count = 0;
        if (change->verdict != VERDICT_IMPROVED && is_suspect == kind.is_suspect &&
            (change->after > change->before) == kind.is_rise)
            change->recovery = find_recovery(&stack, change, criteria);
        if (!is_suspect || kind.is_suspect)
            push_candidate(&stack, change, kind.is_rise);
    }
}

void set_recovery_points(struct changes *changes, const struct criteria *criteria)
{
    struct arena scratch = {0};
    const struct undoing_changes empty = {NEW(&scratch, const struct change *, changes->count), 0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        set_recoveries_of_kind(changes, criteria, kinds[i], empty);
    arena_release(&scratch);
}
