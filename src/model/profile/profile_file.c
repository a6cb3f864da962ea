#include "src/model/profile/profile_file.h"

uint32_t recording_contents(const struct recording_entry *entry)
{
    return (*entry->kind ? HAS_PROFILE : 0U) | (entry->spans ? HAS_TIMELINE : 0U) |
           (entry->traces ? HAS_TRACES : 0U);
}
