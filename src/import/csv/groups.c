#include "src/import/csv/groups.h"

struct group_members groups_members(struct arena *arena, struct row_groups groups)
{
    uint32_t *rows = NEW(arena, uint32_t, groups.row_count),
             *starts = NEW(arena, uint32_t, (size_t)groups.count + 2);
    for (uint32_t row = 0; row < groups.row_count; row++)
        starts[groups.of_row[row] + 2]++;
    for (uint32_t group = 0; group < groups.count; group++)
        starts[group + 2] += starts[group + 1];
    for (uint32_t row = 0; row < groups.row_count; row++)
        rows[starts[groups.of_row[row] + 1]++] = row;
    return (struct group_members){rows, starts};
}

struct row_groups groups_intersect(struct arena *arena, struct row_groups a, struct row_groups b)
{
    if (b.count <= 1 || a.count == a.row_count)
        return a;
    if (a.count <= 1)
        return b;
    struct arena scratch = {0};
    const struct group_members members = groups_members(&scratch, a);
    uint32_t *of_row = NEW(arena, uint32_t, a.row_count), count = 0;
    uint32_t *latest = NEW(&scratch, uint32_t, b.count); /* by group of b: 1 + its newest result group */
    for (uint32_t group = 0; group < a.count; group++) {
        const uint32_t first = count;
        for (uint32_t i = members.starts[group]; i < members.starts[group + 1]; i++) {
            uint32_t *number = &latest[b.of_row[members.rows[i]]];
            *number = *number > first ? *number : ++count;
            of_row[members.rows[i]] = *number - 1;
        }
    }
    arena_release(&scratch);
    return (struct row_groups){of_row, a.row_count, count};
}
