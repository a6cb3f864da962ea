#include "ui/views/profile/counts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* The double nearest to count / 10^decimals, which a division can miss: 0.3 must print as 0.3. */
static double nearest_value(uint64_t count, int32_t decimals)
{
    char text[40];
    snprintf(text, sizeof text, "%" PRIu64 "e%" PRId32, count, -decimals);
    return strtod(text, NULL);
}

struct cell profile_count_cell(const struct profile *profile, uint64_t count)
{
    return profile->decimals || profile->unit
               ? value_cell(nearest_value(count, profile->decimals), profile_unit(profile))
               : u64_cell(count);
}

const char *profile_count_text(struct arena *arena, const struct profile *profile, uint64_t count)
{
    return cell_display(arena, profile_count_cell(profile, count), 0);
}

struct cell profile_change_cell(const struct profile *earlier, uint64_t before, const struct profile *later,
                                uint64_t after)
{
    if (!earlier->decimals && !later->decimals && !later->unit)
        return u64_difference_cell(before, after);
    const struct count_change change = profile_count_change(earlier, before, later, after);
    return value_difference_cell(change.sign * nearest_value(change.size, change.decimals),
                                 profile_unit(later));
}
