/* The method `llvm`: balanced partitioning, as `llvm-profdata order` does it. The functions are split in two
 * recursively, and swapped between the halves so that those which share a utility end up together. A utility
 * is a prefix of a trace, and every function in the prefix has that utility.
 *
 * The layout is LLVM 22's to the last tie, so the sequence of each sum, sort and random draw matters, and so
 * does the type `float`. */
#include <math.h>
#include <string.h>

#include "src/base/parallel.h"
#include "src/layout/arrange.h"
#include "src/layout/llvm/mt19937.h"

enum { MAX_DEPTH = 18, MAX_ROUNDS = 40, THREADS = 4 };
static const float SKIP_CHANCE = 0.1F;
static const uint32_t DROPPED = UINT32_MAX;

/* A list of utilities. Many functions have the same list, so the gains are summed once for each signature. */
struct signature {
    uint32_t *utilities, utility_count;
    float gains[2];          /* by side: the cost that is saved if a node leaves that side */
    int32_t uncounted_right; /* the net moves to the right that the utilities have not counted yet */
};

struct node {
    uint32_t function;
    uint32_t earliest; /* the function's earliest position in any trace; with `ref`, gives the input order */
    uint64_t ref;
    uint32_t signature; /* an index of the set's signatures */
    bool is_right;
};

struct utility {
    uint32_t node_count, right_count; /* the nodes that have the utility: all, and on the right */
    float gains[2];                   /* as in struct signature */
};

struct move_gain {
    float gain;
    uint32_t index; /* breaks ties */
    struct node *node;
};

/* A heap, and not a sorted list, since a round seldom takes more than the first few gains. */
struct heap {
    struct move_gain *items;
    size_t count;
};

/* The nodes to be split. The signatures and utilities are those of the parent set until prune() is called. */
struct set {
    struct node *nodes;
    struct signature *signatures;
    struct utility *utilities;
    size_t count, signature_count, utility_count;
    uint32_t id;        /* 1 for all nodes, and 2n and 2n + 1 for the halves of set n */
    const float *terms; /* for each n: n * log2(n + 1) */
    struct arena arena;
};

/* Gives each function its `earliest`, and a utility for each prefix that holds it: those of 1, 2, 4… calls,
 * and the whole trace. A signature without an array only counts them. Returns the number of all utilities. */
static size_t assign_prefix_utilities(struct arena *arena, const struct training_set *training,
                                      const struct set *set)
{
    size_t *last_trace = NEW(arena, size_t, training->count); /* to call each function, from 1 */
    uint32_t first = 0;
    for (size_t t = 0; t < training->traces.count; t++) {
        const struct temporal_trace *trace = &training->traces.items[t];
        uint32_t end = first + 1, shortest = first;
        while ((size_t)1 << (end - first - 1) < trace->count)
            end++;
        for (uint32_t i = 0; i < trace->count; i++) {
            const uint32_t function = trace->functions[i];
            struct signature *signature = &set->signatures[function];
            shortest += i >= (size_t)1 << (shortest - first);
            set->nodes[function].earliest = MIN(set->nodes[function].earliest, i);
            if (last_trace[function] == t + 1)
                continue;
            last_trace[function] = t + 1;
            for (uint32_t utility = shortest; signature->utilities && utility < end; utility++)
                signature->utilities[signature->utility_count + utility - shortest] = utility;
            signature->utility_count += end - shortest;
        }
        first = end;
    }
    return first;
}

/* Drops the utilities of under two nodes or over `max_nodes`. Returns their new numbers, or DROPPED. */
static const uint32_t *prune_utilities(struct set *set, const uint32_t *node_counts, size_t max_nodes)
{
    uint32_t *numbers = NEW(&set->arena, uint32_t, set->utility_count), kept = 0;
    for (size_t k = 0; k < set->signature_count; k++)
        for (uint32_t i = 0; node_counts[k] && i < set->signatures[k].utility_count; i++)
            numbers[set->signatures[k].utilities[i]] += node_counts[k];
    set->utilities = NEW(&set->arena, struct utility, set->utility_count);
    for (size_t i = 0; i < set->utility_count; i++) {
        const bool stays = numbers[i] > 1 && numbers[i] <= max_nodes;
        set->utilities[kept].node_count = numbers[i];
        numbers[i] = stays ? kept++ : DROPPED;
    }
    set->utility_count = kept;
    return numbers;
}

/* Drops utilities as prune_utilities() does, and merges the signatures that then are equal. */
static void prune(struct set *set, size_t max_nodes)
{
    uint32_t *sizes = NEW(&set->arena, uint32_t, set->signature_count);
    uint32_t *new_numbers = NEW(&set->arena, uint32_t, set->signature_count);
    for (size_t i = 0; i < set->count; i++)
        sizes[set->nodes[i].signature]++;
    uint32_t *list = NEW(&set->arena, uint32_t, set->utility_count);
    const uint32_t *numbers = prune_utilities(set, sizes, max_nodes);
    struct interner lists = {0};
    for (size_t k = 0; k < set->signature_count; k++) {
        size_t count = 0;
        for (uint32_t i = 0; sizes[k] && i < set->signatures[k].utility_count; i++)
            count += (list[count] = numbers[set->signatures[k].utilities[i]]) != DROPPED;
        new_numbers[k] = sizes[k] ? intern_bytes(&set->arena, &lists, list, count * sizeof *list) : 0;
    }
    set->signatures = NEW(&set->arena, struct signature, set->signature_count = lists.keys.count);
    for (size_t k = 0; k < lists.keys.count; k++)
        set->signatures[k] = (struct signature){.utilities = (void *)lists.keys.items[k].text,
                                                .utility_count = lists.keys.items[k].size / sizeof *list};
    for (size_t i = 0; i < set->count; i++)
        set->nodes[i].signature = new_numbers[set->nodes[i].signature];
}

/* LLVM's cost of a utility that has so many nodes on each side. It is lowest if all are on one side. */
static float utility_cost(const struct set *set, uint32_t left, uint32_t right)
{
    return -(set->terms[left] + set->terms[right]);
}

static void count_moves_and_update_utility_gains(const struct set *set)
{
    for (size_t k = 0; k < set->signature_count; k++) {
        struct signature *signature = &set->signatures[k];
        const uint32_t arrived = (uint32_t)signature->uncounted_right;
        for (uint32_t i = 0, count = arrived ? signature->utility_count : 0; i < count; i++)
            set->utilities[signature->utilities[i]].right_count += arrived;
        signature->uncounted_right = 0;
    }
    for (struct utility *utility = set->utilities; utility < set->utilities + set->utility_count; utility++) {
        const uint32_t right = utility->right_count, left = utility->node_count - right;
        const float now = utility_cost(set, left, right);
        utility->gains[0] = left ? now - utility_cost(set, left - 1, right + 1) : 0;
        utility->gains[1] = right ? now - utility_cost(set, left + 1, right - 1) : 0;
    }
}

static void update_signature_gains(const struct set *set)
{
    for (size_t k = 0; k < set->signature_count; k++) {
        struct signature *signature = &set->signatures[k];
        float left = 0, right = 0;
        for (uint32_t i = 0; i < signature->utility_count; i++) {
            left += set->utilities[signature->utilities[i]].gains[0];
            right += set->utilities[signature->utilities[i]].gains[1];
        }
        signature->gains[0] = left;
        signature->gains[1] = right;
    }
}

/* Puts the left side first, swapping from both ends as std::partition does. Returns the left side's size. */
static size_t partition_by_side(struct move_gain *gains, size_t count)
{
    for (size_t low = 0, high = count;; low++, high--) {
        while (low < high && !gains[low].node->is_right)
            low++;
        while (low < high && gains[high - 1].node->is_right)
            high--;
        if (low == high)
            return low;
        const struct move_gain held = gains[low];
        gains[low] = gains[high - 1];
        gains[high - 1] = held;
    }
}

static bool has_higher_gain(const struct move_gain *a, const struct move_gain *b)
{
    return a->gain != b->gain ? a->gain > b->gain : a->index < b->index;
}

static void sift_down(struct heap *heap, size_t at)
{
    struct move_gain *gains = heap->items;
    const struct move_gain sifted = gains[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && has_higher_gain(&gains[child + 1], &gains[child]);
        if (!has_higher_gain(&gains[child], &sifted))
            break;
        gains[at] = gains[child];
    }
    gains[at] = sifted;
}

static struct heap make_heap(struct move_gain *gains, size_t count)
{
    struct heap heap = {gains, count};
    for (uint32_t i = 0; i < count; i++)
        gains[i].index = i;
    for (size_t i = count / 2; i-- > 0;)
        sift_down(&heap, i);
    return heap;
}

static struct node *pop_best(struct heap *heap)
{
    struct node *node = heap->items->node;
    *heap->items = heap->items[--heap->count];
    sift_down(heap, 0);
    return node;
}

/* Moves the node to the other side, unless a random draw skips the move. Returns whether it moved. */
static bool move_unless_skipped(const struct set *set, struct mt19937 *generator, struct node *node)
{
    if ((float)mt19937_next(generator) * 0x1p-32F <= SKIP_CHANCE)
        return false;
    node->is_right = !node->is_right;
    set->signatures[node->signature].uncounted_right += node->is_right ? 1 : -1;
    return true;
}

/* Moves pairs of nodes across while that lowers the cost, the best first. Returns whether any node moved. */
static bool run_swap_round(const struct set *set, struct mt19937 *generator, struct move_gain *gains)
{
    count_moves_and_update_utility_gains(set);
    update_signature_gains(set);
    for (size_t i = 0; i < set->count; i++) {
        struct node *node = &set->nodes[i];
        gains[i] = (struct move_gain){set->signatures[node->signature].gains[node->is_right], 0, node};
    }
    const size_t left_count = partition_by_side(gains, set->count);
    struct heap left = make_heap(gains, left_count);
    struct heap right = make_heap(gains + left_count, set->count - left_count);
    bool moved = false;
    while (left.count && right.count && left.items->gain + right.items->gain > 0) {
        moved |= move_unless_skipped(set, generator, pop_best(&left));
        moved |= move_unless_skipped(set, generator, pop_best(&right));
    }
    return moved;
}

/* Puts the left side's nodes first, keeping the sequence within each side. Returns the left side's size. */
static size_t stable_partition(struct set *set)
{
    struct node *right = NEW(&set->arena, struct node, set->count);
    size_t left_count = 0, right_count = 0;
    for (size_t i = 0; i < set->count; i++)
        *(set->nodes[i].is_right ? &right[right_count++] : &set->nodes[left_count++]) = set->nodes[i];
    memcpy(set->nodes + left_count, right, right_count * sizeof *right);
    return left_count;
}

/* Finds the two halves, and puts the left half first. Returns its size. */
static size_t split_in_two(struct set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        struct node *node = &set->nodes[i];
        node->is_right = i >= (set->count + 1) / 2;
        set->signatures[node->signature].uncounted_right += node->is_right;
    }
    struct move_gain *gains = NEW(&set->arena, struct move_gain, set->count);
    struct mt19937 generator;
    mt19937_seed(&generator, set->id);
    for (size_t round = 0; round < MAX_ROUNDS && run_swap_round(set, &generator, gains);)
        round++;
    return stable_partition(set);
}

/* Orders the nodes of `sets[index]` by splitting recursively, until MAX_DEPTH or until no utility is left. */
static void bisect(void *sets, size_t index)
{
    struct set set = ((const struct set *)sets)[index];
    if (set.count < 2 || set.id >> MAX_DEPTH)
        return;
    set.arena = (struct arena){0};
    prune(&set, set.count - 1);
    if (set.utility_count) {
        const size_t left_count = split_in_two(&set);
        struct set halves[] = {set, set};
        for (uint32_t side = 0; side < 2; side++) {
            halves[side].nodes += side ? left_count : 0;
            halves[side].count = side ? set.count - left_count : left_count;
            halves[side].id = 2 * set.id + side;
        }
        if (set.id < THREADS)
            parallel_for(2, bisect, halves);
        for (size_t side = 0; set.id >= THREADS && side < 2; side++)
            bisect(halves, side);
    }
    arena_release(&set.arena);
}

static int compare_input_order(const void *a, const void *b)
{
    const struct node *x = a, *y = b;
    return x->earliest != y->earliest ? COMPARE(x->earliest, y->earliest) : COMPARE(x->ref, y->ref);
}

/* The set to be split first: a node for each function, in LLVM's input order, and already pruned. */
static struct set set_of_all_functions(struct arena *arena, const struct training_set *training)
{
    struct arena scratch = {0};
    float *terms = NEW(arena, float, training->count + 1);
    struct set set = {.nodes = NEW(arena, struct node, training->count),
                      .signatures = NEW(&scratch, struct signature, training->count),
                      .count = training->count,
                      .signature_count = training->count,
                      .id = 1,
                      .terms = terms};
    for (uint32_t i = 0; i < set.count; i++) {
        set.nodes[i] = (struct node){i, UINT32_MAX, training->functions[i].ref, .signature = i};
        terms[i + 1] = (float)(i + 1) * (float)log2(i + 2.0);
    }
    assign_prefix_utilities(&scratch, training, &set);
    for (size_t i = 0; i < set.count; i++)
        set.signatures[i] =
            (struct signature){.utilities = NEW(&scratch, uint32_t, set.signatures[i].utility_count)};
    set.utility_count = assign_prefix_utilities(&scratch, training, &set);
    sort_items(set.nodes, set.count, sizeof *set.nodes, compare_input_order);
    prune(&set, set.count / 2);
    arena_release(&scratch);
    return set;
}

void arrange_by_bisection(struct arena *arena, const struct training_set *training,
                          const struct search_options *options, uint32_t *order)
{
    (void)options;
    struct set whole = set_of_all_functions(arena, training);
    bisect(&whole, 0);
    for (size_t i = 0; i < whole.count; i++)
        order[i] = whole.nodes[i].function;
    arena_release(&whole.arena);
}
