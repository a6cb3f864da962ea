#include "src/layout/search/moves.h"

enum { MAX_MOVED_FUNCTIONS = 16, MAX_EXCHANGED_FUNCTIONS = 8, MAX_TOUCHED_PAGES = 32 };

/* The blocks of some functions that lie side by side. */
struct extent {
    uint32_t start, size;
    uint32_t to; /* the start after the move */
};

/* Two extents that together fill the blocks which they leave. A zeroed move changes nothing. */
struct extent_move {
    struct extent extents[2];
};

struct worker worker_new(struct arena *arena, const struct placement *placement)
{
    return (struct worker){placement, NEW(arena, bool, placement->pages), NEW(arena, bool, placement->count),
                           NEW(arena, float, placement->pages), NEW(arena, uint32_t, placement->count)};
}

void worker_prepare(struct worker *worker)
{
    const struct placement *placement = worker->placement;
    for (size_t function = 0; function < placement->count; function++) {
        const uint32_t start = placement->starts[function], end = start + placement->sizes[function];
        uint32_t page = start >> placement->page_shift;
        while (page << placement->page_shift < end && worker->has_page[page])
            page++;
        worker->may_move[function] = end > start && page << placement->page_shift >= end;
    }
}

/* The block whose content the move would bring to `block`. */
static uint32_t source_block(const struct extent_move *move, uint32_t block)
{
    for (const struct extent *extent = move->extents; extent < move->extents + 2; extent++)
        if (block - extent->to < extent->size)
            return block - extent->to + extent->start;
    return block;
}

static float page_cost_after_move(const struct worker *worker, const struct extent_move *move, uint32_t page)
{
    const struct placement *placement = worker->placement;
    const uint32_t end = MIN((page + 1) << placement->page_shift, placement->blocks);
    size_t count = 0;
    for (uint32_t block = page << placement->page_shift; block < end;) {
        const uint32_t source = source_block(move, block), function = placement->owners[source];
        worker->page_functions[count++] = function;
        block += placement->starts[function] + placement->sizes[function] - source;
    }
    return page_cost(placement, worker->page_functions, count);
}

double worker_compute_costs(struct worker *worker)
{
    double total = 0;
    for (uint32_t page = 0; page < worker->placement->pages; page++)
        if (worker->has_page[page])
            total += worker->costs[page] = page_cost_after_move(worker, &(struct extent_move){0}, page);
    return total;
}

static void apply_move(const struct placement *placement, const struct extent_move *move)
{
    uint32_t functions[MAX_MOVED_FUNCTIONS], starts[MAX_MOVED_FUNCTIONS], count = 0;
    for (const struct extent *extent = move->extents; extent < move->extents + 2; extent++) {
        for (uint32_t at = 0; at < extent->size; at += placement->sizes[functions[count++]]) {
            functions[count] = placement->owners[extent->start + at];
            starts[count] = extent->to + at;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        place_function(placement, functions[i], starts[i]);
}

/* Makes the move if it adds less than `max_increase` and touches few pages. `first.to` must be the lower. */
static void try_move(struct worker *worker, struct extent first, struct extent second, float max_increase)
{
    const struct extent_move move = {{first, second}};
    const uint32_t shift = worker->placement->page_shift;
    uint32_t pages[MAX_TOUCHED_PAGES], count = 0, page = 0;
    for (const struct extent *extent = move.extents; extent < move.extents + 2; extent++) {
        for (page = MAX(page, extent->to >> shift); page << shift < extent->to + extent->size; page++) {
            if (count == MAX_TOUCHED_PAGES)
                return;
            pages[count++] = page;
        }
    }
    if (count == 1)
        count = 0; /* a move within one page costs nothing */
    float costs[MAX_TOUCHED_PAGES], change = 0;
    for (uint32_t i = 0; i < count; i++) {
        costs[i] = page_cost_after_move(worker, &move, pages[i]);
        change += costs[i] - worker->costs[pages[i]];
    }
    if (change >= max_increase)
        return;
    for (uint32_t i = 0; i < count; i++)
        worker->costs[pages[i]] = costs[i];
    apply_move(worker->placement, &move);
}

/* Adds the next or the previous function to the extent. Returns false if the worker may not move it. */
static bool grow_extent(const struct worker *worker, struct extent *extent, bool forwards)
{
    const uint32_t function =
        worker_function_at(worker, forwards ? extent->start + extent->size : extent->start - 1);
    if (function == NOT_MOVABLE)
        return false;
    extent->start -= forwards ? 0 : worker->placement->sizes[function];
    extent->size += worker->placement->sizes[function];
    return true;
}

static struct extent function_extent(const struct placement *placement, uint32_t function)
{
    return (struct extent){.start = placement->starts[function], .size = placement->sizes[function]};
}

/* Tries to move the later extent to the start of the earlier, and the earlier to the end of the later. */
static void try_swap_extents(struct worker *worker, struct extent a, struct extent b, float max_increase)
{
    struct extent earlier = a.start < b.start ? a : b, later = a.start < b.start ? b : a;
    later.to = earlier.start;
    earlier.to = later.start + later.size - earlier.size;
    if (earlier.start + earlier.size <= later.start)
        try_move(worker, later, earlier, max_increase);
}

void try_exchange(struct worker *worker, uint32_t a, uint32_t b, bool a_forwards, bool b_forwards,
                  float max_increase)
{
    struct extent one = function_extent(worker->placement, a), other = function_extent(worker->placement, b);
    for (uint32_t count = 2; one.size != other.size; count++)
        if (count == MAX_EXCHANGED_FUNCTIONS ||
            !(one.size < other.size ? grow_extent(worker, &one, a_forwards)
                                    : grow_extent(worker, &other, b_forwards)))
            return;
    try_swap_extents(worker, one, other, max_increase);
}

void try_shift(struct worker *worker, uint32_t function, uint32_t count, bool forwards, float max_increase)
{
    const struct extent moved = function_extent(worker->placement, function);
    struct extent passed = {.start = moved.start + (forwards ? moved.size : 0)};
    for (uint32_t i = 0; i < MIN(count, MAX_MOVED_FUNCTIONS - 1) && grow_extent(worker, &passed, forwards);)
        i++;
    if (passed.size)
        try_swap_extents(worker, moved, passed, max_increase);
}
