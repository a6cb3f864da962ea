#include "src/model/recording.h"

#include "src/base/text.h"

uint32_t recording_contents(const struct recording_entry *entry)
{
    return (*entry->kind ? HAS_PROFILE : 0U) | (entry->spans ? HAS_TIMELINE : 0U) |
           (entry->traces ? HAS_TRACES : 0U);
}

const struct recording_entry *recordings_find(const struct recording_entries *entries, uint32_t contents,
                                              const char *machine, const char *order, const char *test)
{
    for (size_t i = entries->count; i-- > 0;) {
        const struct recording_entry *entry = &entries->items[i];
        if (text_equal(entry->order, order) && (!test || text_equal(entry->test, test)) &&
            text_equal(entry->machine, machine) && recording_contents(entry) & contents)
            return entry;
    }
    return NULL;
}
