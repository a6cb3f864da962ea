#include "src/model/profile/profile_index.h"

#include <string.h>

#include "src/base/text.h"

static bool came_with(struct run_range runs, const struct recording_entry *entry)
{
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (text_equal(run->source, entry->source))
            return true;
    return false;
}

/* One that came with another run of the order is not this pick's. */
static bool belongs_to(struct pick pick, const struct recording_entry *entry)
{
    const struct machine *machine = pick.order->machine;
    const bool is_column = machine->basis == BY_COLUMN;
    const struct run_range others =
        is_column ? (struct run_range){machine->runs, machine->runs + machine->run_count}
                  : pick_runs((struct pick){pick.order, 0});
    const bool is_there =
        text_equal(entry->order, noted_order(pick)) && text_equal(entry->machine, machine->name);
    return came_with(pick_runs(pick), entry) ? is_column || is_there : is_there && !came_with(others, entry);
}

static int compare_entries(const void *a, const void *b)
{
    const struct recording_entry *left = *(const struct recording_entry *const *)a,
                                 *right = *(const struct recording_entry *const *)b;
    const int order = strcmp(left->test, right->test);
    return order ? order : COMPARE(right->id, left->id);
}

struct recorded recorded_at(struct arena *arena, struct pick pick, uint32_t contents)
{
    const struct recording_entries *all = pick.order ? pick.order->machine->recordings : NULL;
    struct recorded recorded = {0};
    for (size_t i = 0; all && i < all->count; i++)
        if (recording_contents(&all->items[i]) & contents && belongs_to(pick, &all->items[i]))
            *PUSH(arena, &recorded) = &all->items[i];
    sort_items(recorded.items, recorded.count, sizeof *recorded.items, compare_entries);
    return recorded;
}

const struct recording_entry *recorded_for(const struct recorded *recorded, const char *test)
{
    size_t low = 0;
    for (size_t high = recorded->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(recorded->items[middle]->test, test) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < recorded->count && text_equal(recorded->items[low]->test, test) ? recorded->items[low]
                                                                                 : NULL;
}
