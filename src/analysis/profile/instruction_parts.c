#include "src/analysis/profile/parts.h"

struct parts instruction_parts(struct arena *arena, const struct profile *profile,
                               const struct function *function)
{
    (void)arena, (void)profile, (void)function;
    return (struct parts){0};
}
