#include "src/analysis/profile/parts.h"

#include <math.h>

struct parts parts_of(struct arena *arena, const struct profile *profile, const struct function *function)
{
    static struct parts (*const by_kind[PROFILE_KIND_COUNT])(struct arena *, const struct profile *,
                                                             const struct function *) = {
        [PROFILE_FRONT_END] = counter_parts,
        [PROFILE_IR] = counter_parts,
        [PROFILE_CS_IR] = counter_parts,
        [PROFILE_SAMPLE] = line_parts,
        [PROFILE_CS_SAMPLE] = line_parts,
        [PROFILE_STACKS] = call_parts,
        [PROFILE_INSTRUCTIONS] = instruction_parts,
    };
    return profile->is_stated ? (struct parts){0} : by_kind[profile->kind](arena, profile, function);
}

struct part counted_part(const char *label, uint64_t count, uint64_t whole)
{
    return (struct part){.label = label,
                         .count = count,
                         .share = whole ? (double)count / (double)whole : NAN,
                         .has_count = true};
}
