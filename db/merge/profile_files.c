/* Profiles and traces travel as the files that they are; their readers check them when they are shown. */
#include "db/write/profile_files.h"
#include "db/merge/merger.h"

static bool is_held(struct merger *merger, const struct profile_file_entry *entry)
{
    const struct merge_subset *merge_subset = merger->how->merge_subset;
    return !merge_subset || !merge_subset->holds || !*entry->test ||
           *merger_copied(merger, entry->machine, NAME_TEST, entry->test, 0) ||
           merge_subset->holds(merge_subset->selection, entry->test, NULL);
}

static void merge_profile_file(struct merger *merger, struct profile_file_entry entry)
{
    const struct merge_options *how = merger->how;
    const char *label = *merger_copied(merger, entry.machine, NAME_ORDER, entry.order, 0);
    entry.order = label ? label : how->order ? how->order : entry.order;
    entry.machine = how->machine ? how->machine : entry.machine;

    struct arena arena = {0};
    const struct stored_bytes stored = profile_file_bytes(merger->from, &arena, entry.id);
    merger->writer.arena = &arena;
    if (merger_is_going(merger))
        write_stored_profile_file(&merger->writer, entry, &stored);
    merger->writer.arena = NULL;
    arena_release(&arena);
}

void merge_profile_files(struct merger *merger)
{
    const struct merge_subset *merge_subset = merger->how->merge_subset;
    const struct profile_file_entries entries =
        merge_subset ? merge_subset->profile_files : profile_file_entries(merger->from, merger->arena);
    for (size_t i = 0; i < entries.count && merger_is_going(merger); i++)
        if (is_held(merger, &entries.items[i]))
            merge_profile_file(merger, entries.items[i]);
}
