/* Profiles and traces travel as the files that they are; their readers check them when they are shown. */
#include "db/merge/merge_private.h"
#include "db/write/profile_files.h"

static bool is_held(struct merger *merger, const struct recording_entry *entry)
{
    const struct portion *portion = merger->how->portion;
    return !portion || !portion->holds || !*entry->test ||
           *merger_copied(merger, entry->machine, NAME_TEST, entry->test, 0) ||
           portion->holds(portion->selection, entry->test, NULL);
}

static void merge_recording(struct merger *merger, struct recording_entry entry)
{
    const struct merging *how = merger->how;
    const char *label = *merger_copied(merger, entry.machine, NAME_ORDER, entry.order, 0);
    entry.order = label ? label : how->order ? how->order : entry.order;
    entry.machine = how->machine ? how->machine : entry.machine;

    struct arena arena = {0};
    const struct stored_bytes stored = recording_bytes(merger->from, &arena, entry.id);
    merger->writer.arena = &arena;
    if (merger_is_going(merger))
        write_stored_recording(&merger->writer, entry, &stored);
    merger->writer.arena = NULL;
    arena_release(&arena);
}

void merge_recordings(struct merger *merger)
{
    const struct portion *portion = merger->how->portion;
    const struct recording_entries entries =
        portion ? portion->recordings : recording_entries(merger->from, merger->arena);
    for (size_t i = 0; i < entries.count && merger_is_going(merger); i++)
        if (is_held(merger, &entries.items[i]))
            merge_recording(merger, entries.items[i]);
}
