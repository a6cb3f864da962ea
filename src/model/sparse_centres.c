#include "src/model/sparse_centres.h"

#include <math.h>

#include "src/stats/robust.h"

enum { MIN_CHUNK_RUNS = 4 };

static uint32_t count_centres(const struct centre_chunk *chunk)
{
    uint32_t count = 0;
    for (uint32_t i = 0; chunk && i < chunk->run_count; i++)
        count += isnan(chunk->centres[i]) ? 0 : 1;
    return count;
}

/* An empty chunk that ends with `last_run`. It has room for twice the centres of `next`, so a series without
 * gaps needs few chunks, and one with many gaps wastes little. */
static struct centre_chunk *chunk_before(struct arena *arena, struct centre_chunk *next, uint32_t last_run)
{
    const uint32_t wanted = MIN_CHUNK_RUNS + 2 * count_centres(next), run_count = MIN(wanted, last_run + 1);
    struct centre_chunk *chunk = arena_alloc(arena, 1, sizeof *chunk + run_count * sizeof(double));
    *chunk = (struct centre_chunk){next, last_run + 1 - run_count, run_count};
    for (uint32_t i = 0; i < run_count; i++)
        chunk->centres[i] = NAN;
    return chunk;
}

void sparse_centres_set(struct arena *arena, struct centre_chunk **chunks, uint32_t run, double centre)
{
    if (!*chunks || run < (*chunks)->first_run)
        *chunks = chunk_before(arena, *chunks, run);
    (*chunks)->centres[run - (*chunks)->first_run] = centre;
}

static uint32_t point_of_run(const struct machine *machine, uint32_t run)
{
    const bool points_are_runs = machine->order_count == 1 || machine->order_count == machine->run_count;
    return points_are_runs ? run : (uint32_t)(machine->runs[run].order - machine->runs->order);
}

/* Replaces the values that share a point with their median. */
static void pool_repeats(struct point_values *all)
{
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < all->count; first = end) {
        while (end < all->count && all->points[end] == all->points[first])
            end++;
        all->values[kept] =
            end - first > 1 ? median_of(all->values + first, end - first) : all->values[first];
        all->points[kept++] = all->points[first];
    }
    all->count = kept;
}

struct point_values sparse_centres_by_point(struct arena *arena, const struct machine *machine,
                                            const struct centre_chunk *chunks)
{
    size_t room = 0;
    for (const struct centre_chunk *chunk = chunks; chunk; chunk = chunk->next)
        room += chunk->run_count;
    struct point_values all = {NEW(arena, uint32_t, room), NEW(arena, double, room), 0};
    for (const struct centre_chunk *chunk = chunks; chunk; chunk = chunk->next)
        for (uint32_t i = 0; i < chunk->run_count; i++) {
            all.points[all.count] = point_of_run(machine, chunk->first_run + i);
            all.values[all.count] = chunk->centres[i];
            all.count += isnan(chunk->centres[i]) ? 0 : 1;
        }
    pool_repeats(&all);
    return all;
}
