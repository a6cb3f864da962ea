#include "src/model/profile/profile_file.h"

uint32_t profile_file_contents(const struct profile_file_entry *entry)
{
    return (*entry->kind ? HAS_PROFILE : 0U) | (entry->spans ? HAS_TIMELINE : 0U) |
           (entry->traces ? HAS_TRACES : 0U);
}
