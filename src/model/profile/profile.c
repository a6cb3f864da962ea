#include "src/model/profile/profile.h"

#include <math.h>

const char *const profile_kind_names[PROFILE_KIND_COUNT] = {"front-end", "ir",     "cs-ir",        "sample",
                                                            "cs-sample", "stacks", "instructions", "lines"};
const char *const heat_names[HEAT_COUNT] = {"hot", "unclassified", "cold"};
const char *const working_set_names[WORKING_SET_COUNT] = {NULL, "normal", "large", "huge"};

double profile_value(const struct profile *profile, uint64_t count)
{
    return profile->decimals ? (double)count / pow(10, profile->decimals) : (double)count;
}

struct count_change profile_count_change(const struct profile *earlier, uint64_t before,
                                         const struct profile *later, uint64_t after)
{
    uint64_t *coarse = earlier->decimals < later->decimals ? &before : &after,
             *fine = coarse == &before ? &after : &before;
    int32_t decimals = MIN(earlier->decimals, later->decimals);
    for (int32_t digit = decimals; digit < MAX(earlier->decimals, later->decimals); digit++) {
        if (*coarse > UINT64_MAX / 10) {
            *fine /= 10;
        } else {
            *coarse *= 10;
            decimals++;
        }
    }
    return (struct count_change){COMPARE(after, before), decimals,
                                 after > before ? after - before : before - after};
}
