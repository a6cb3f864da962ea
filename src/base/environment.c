#include "src/base/environment.h"

#include <string.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

/* Whether `changes` sets or unsets the variable of `entry`, which is NAME=VALUE. */
static bool is_overridden(const char *entry, const char *const *changes)
{
    const size_t length = strcspn(entry, "=");
    for (; changes && *changes; changes++)
        if (strcspn(*changes, "=") == length && strncmp(*changes, entry, length) == 0)
            return true;
    return false;
}

struct texts process_environment(struct arena *arena, const char *const *changes)
{
    /* The static build points these variables at its own C library, which other programs do not use. */
    static const char *const static_build_variables[] = {"GCONV_PATH", "LOCPATH", NULL};
    struct texts entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (!is_overridden(*entry, static_build_variables) && !is_overridden(*entry, changes))
            *PUSH(arena, &entries) = *entry;
    for (const char *const *change = changes; change && *change; change++)
        if (strchr(*change, '='))
            *PUSH(arena, &entries) = *change;
    return entries;
}
