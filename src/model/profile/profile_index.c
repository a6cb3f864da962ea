#include "src/model/profile/profile_index.h"

#include <string.h>

#include "src/base/text.h"

static bool shares_source_with_any_run(struct run_range runs, const struct profile_file_entry *entry)
{
    for (const struct run_entry *run = runs.first; run != runs.end; run++)
        if (text_equal(run->source, entry->source))
            return true;
    return false;
}

/* Whether the file names the run set's machine and order, and was not imported with only other runs. A column
 * also has any file that was imported with its own runs. */
static bool belongs_to(struct run_set run_set, const struct profile_file_entry *entry)
{
    const struct machine *machine = run_set.order->machine;
    const bool is_column = machine->has_columns;
    const struct run_range others =
        is_column ? (struct run_range){machine->runs, machine->runs + machine->run_count}
                  : run_set_runs((struct run_set){run_set.order, 0});
    const bool names_order =
        text_equal(entry->order, run_set.order->stored_label) && text_equal(entry->machine, machine->name);
    return shares_source_with_any_run(run_set_runs(run_set), entry)
               ? is_column || names_order
               : names_order && !shares_source_with_any_run(others, entry);
}

static int compare_by_test_then_newest(const void *a, const void *b)
{
    const struct profile_file_entry *left = *(const struct profile_file_entry *const *)a,
                                    *right = *(const struct profile_file_entry *const *)b;
    const int sign = strcmp(left->test, right->test);
    return sign ? sign : COMPARE(right->id, left->id);
}

struct profile_index profile_index_at(struct arena *arena, struct run_set run_set, uint32_t contents)
{
    const struct profile_file_entries *all = run_set.order ? run_set.order->machine->profile_files : NULL;
    struct profile_index index = {0};
    for (size_t i = 0; all && i < all->count; i++)
        if (profile_file_contents(&all->items[i]) & contents && belongs_to(run_set, &all->items[i]))
            *PUSH(arena, &index) = &all->items[i];
    sort_items(index.items, index.count, sizeof *index.items, compare_by_test_then_newest);
    return index;
}

const struct profile_file_entry *profile_index_find(const struct profile_index *index, const char *test)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(index->items[middle]->test, test) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < index->count && text_equal(index->items[low]->test, test) ? index->items[low] : NULL;
}
