#include "src/analysis/recent_window.h"

#include "src/analysis/recovery.h"

enum {
    MAX_QUICK_RESULTS = 250 * 1000, /* tests in all runs */
    WINDOW_RESULTS = 150 * 1000,
    MIN_WINDOW_POINTS = 55,
    MIN_TRUSTED_POINTS = 30,
    WINDOW_STEP = 5, /* the window's start moves by so many points at once, so most imports leave it alone */
};

static size_t count_results(const struct machine *machine)
{
    size_t count = 0;
    for (size_t i = 0; i < machine->run_count; i++)
        count += (size_t)machine->runs[i].test_count;
    return count;
}

bool history_is_quick_to_search(const struct machine *machine)
{
    return count_results(machine) <= MAX_QUICK_RESULTS;
}

struct recent_window recent_window_of(const struct machine *machine)
{
    if (history_is_quick_to_search(machine))
        return (struct recent_window){0};
    const size_t points = machine_point_count(machine),
                 affordable = points * WINDOW_RESULTS / count_results(machine),
                 length = MAX(affordable / WINDOW_STEP * WINDOW_STEP, MIN_WINDOW_POINTS);
    if (points < length + length / 2)
        return (struct recent_window){0};
    const size_t first = (points - length) / WINDOW_STEP * WINDOW_STEP;
    return (struct recent_window){first, first + length - MAX(length / 2, MIN_TRUSTED_POINTS)};
}

struct candidate {
    struct change change;
    bool is_from_whole;
};

struct candidates VEC_OF(struct candidate);

static int compare_by_series_then_point(const void *a, const void *b)
{
    const struct candidate *left = a, *right = b;
    int sign = compare_series_names(left->change.series, right->change.series);
    sign = sign ? sign : COMPARE(left->change.first, right->change.first);
    return sign ? sign : COMPARE(left->is_from_whole, right->is_from_whole);
}

/* Whether `older` is a change of the whole search that overlaps the window's `other`, in the same direction.
 */
static bool overlaps(const struct candidate *older, const struct candidate *other)
{
    const struct change *a = &older->change, *b = &other->change;
    return older->is_from_whole && !other->is_from_whole && a->good < b->bad && b->good < a->bad &&
           (a->after > a->before) == (b->after > b->before) &&
           compare_series_names(a->series, b->series) == 0;
}

/* Ends a drift where the `later` change begins, so that no part counts twice. False if nothing is left of it,
 * as of a step. */
static bool shorten(struct change *change, const struct change *later, const struct criteria *criteria)
{
    const bool is_rise = change->after > change->before;
    if (!change->is_drift || later->previous < change->first)
        return false;
    change->last = change->bad = MIN(change->last, later->previous);
    change->after = later->before;
    return (change->after > change->before) == is_rise &&
           passes_threshold(relative_change(change->before, change->after),
                            criteria_threshold(criteria, change->series->metric));
}

static struct changes copy_distinct(struct arena *arena, const struct candidates *all,
                                    const struct criteria *criteria)
{
    struct changes changes = {NEW(arena, struct change, all->count), 0, all->count};
    const struct series *series = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const struct candidate *candidate = &all->items[i];
        struct change change = candidate->change;
        if ((i && overlaps(candidate, candidate - 1) && !change.is_drift) ||
            (i + 1 < all->count && overlaps(candidate, candidate + 1) &&
             !shorten(&change, &candidate[1].change, criteria)))
            continue;
        if (!series || compare_series_names(series, change.series) != 0)
            series = series_copy_names(arena, change.series);
        change.series = series;
        changes.items[changes.count++] = change;
    }
    return changes;
}

struct changes combine_changes(struct arena *arena, struct recent_window window, const struct changes *found,
                               const struct changes *whole, const struct criteria *criteria)
{
    struct arena scratch = {0};
    struct candidates all = {0};
    for (size_t i = 0; i < found->count; i++)
        if ((found->items[i].is_drift ? found->items[i].first : found->items[i].bad) >= window.first_trusted)
            *PUSH(&scratch, &all) = (struct candidate){found->items[i], false};
    for (size_t i = 0; i < whole->count; i++)
        if (whole->items[i].first < window.first_trusted)
            *PUSH(&scratch, &all) = (struct candidate){whole->items[i], true};
    sort_items(all.items, all.count, sizeof *all.items, compare_by_series_then_point);
    struct changes changes = copy_distinct(arena, &all, criteria);
    arena_release(&scratch);
    set_recovery_points(&changes, criteria);
    return changes;
}
