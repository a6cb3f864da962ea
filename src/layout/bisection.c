/* Balanced partitioning, as `llvm-profdata order` does it. The layout is LLVM 22's to the last tie, so
 * the sequence of each sum, sort and random draw matters, and so does the type `float`. */
#include <math.h>
#include <string.h>

#include "src/base/parallel.h"
#include "src/layout/method.h"
#include "src/layout/twister.h"

enum { DEEPEST = 18, ROUNDS = 40 };
static const float SKIP_CHANCE = 0.1F;

/* A function. Its utilities are the prefixes of traces that hold it; sharing one draws two together. */
struct member {
    uint32_t function;
    uint32_t earliest; /* place in any trace; this and the key make the input order */
    uint64_t ref;
    uint32_t *utilities, utility_count;
    bool is_right;
};

struct mover {
    float gain;
    uint32_t place; /* which keeps the sort stable */
    struct member *member;
};

/* Some members, whose utilities are numbered from 0 for this set alone. */
struct set {
    struct member *members;
    size_t count, utility_count;
    uint32_t id;       /* 1 for all, and 2n and 2n + 1 for the halves of n */
    const float *logs; /* log2(n + 1) */
    size_t left_count; /* once it is split */
};

/* One set while it is being split. */
struct split {
    const struct set *set;
    uint32_t *counts[2]; /* by side and utility: members */
    float *gains[2];     /* the same: what is saved if one of them leaves */
    struct mover *movers;
    struct twister twister;
};

/* Joins each function to each prefix that holds it: those of 1, 2, 4… calls, and the whole trace.
 * While a member has no room for its utilities, they are only counted. Returns how many there are. */
static size_t join_prefixes(struct arena *arena, const struct evidence *evidence, struct member *members)
{
    size_t *last_trace = NEW(arena, size_t, evidence->count); /* from 1 */
    uint32_t first = 0;
    for (size_t t = 0; t < evidence->traces.count; t++) {
        const struct temporal_trace *trace = &evidence->traces.items[t];
        uint32_t end = first + 1, shortest = first;
        while ((size_t)1 << (end - first - 1) < trace->count)
            end++;
        for (uint32_t i = 0; i < trace->count; i++) {
            const uint32_t function = trace->functions[i];
            struct member *member = &members[function];
            shortest += i >= (size_t)1 << (shortest - first);
            member->earliest = LESSER(member->earliest, i);
            if (last_trace[function] == t + 1)
                continue;
            last_trace[function] = t + 1;
            for (uint32_t utility = shortest; member->utilities && utility < end; utility++)
                member->utilities[member->utility_count + utility - shortest] = utility;
            member->utility_count += end - shortest;
        }
        first = end;
    }
    return first;
}

/* Drops the utilities that have one member or more than `most`, and numbers the rest anew. */
static void prune(struct arena *arena, struct set *set, size_t most)
{
    uint32_t *numbers = NEW(arena, uint32_t, set->utility_count), kept = 0;
    for (const struct member *member = set->members; member < set->members + set->count; member++)
        for (uint32_t i = 0; i < member->utility_count; i++)
            numbers[member->utilities[i]]++;
    for (size_t i = 0; i < set->utility_count; i++)
        numbers[i] = numbers[i] > 1 && numbers[i] <= most ? kept++ : UINT32_MAX;
    set->utility_count = kept;
    for (struct member *member = set->members; member < set->members + set->count; member++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < member->utility_count; i++) {
            member->utilities[count] = numbers[member->utilities[i]];
            count += member->utilities[count] != UINT32_MAX;
        }
        member->utility_count = count;
    }
}

static float cost(const struct set *set, uint32_t left, uint32_t right)
{
    return -((float)left * set->logs[left] + (float)right * set->logs[right]);
}

static void weigh_utilities(struct split *split)
{
    const struct set *set = split->set;
    for (size_t i = 0; i < set->utility_count; i++) {
        const uint32_t left = split->counts[0][i], right = split->counts[1][i];
        const float now = cost(set, left, right);
        split->gains[0][i] = left ? now - cost(set, left - 1, right + 1) : 0;
        split->gains[1][i] = right ? now - cost(set, left + 1, right - 1) : 0;
    }
}

static float gain_of(const struct split *split, const struct member *member)
{
    const float *gains = split->gains[member->is_right];
    float gain = 0;
    for (uint32_t i = 0; i < member->utility_count; i++)
        gain += gains[member->utilities[i]];
    return gain;
}

/* Swaps from both ends inwards, as std::partition does. Returns how many are on the left. */
static size_t group_sides(struct mover *movers, size_t count)
{
    for (size_t low = 0, high = count;; low++, high--) {
        while (low < high && !movers[low].member->is_right)
            low++;
        while (low < high && movers[high - 1].member->is_right)
            high--;
        if (low == high)
            return low;
        const struct mover held = movers[low];
        movers[low] = movers[high - 1];
        movers[high - 1] = held;
    }
}

static int compare_movers(const void *a, const void *b)
{
    const struct mover *x = a, *y = b;
    return x->gain != y->gain ? COMPARE(y->gain, x->gain) : COMPARE(x->place, y->place);
}

static float best_gain(const struct mover *movers, size_t count)
{
    float best = -INFINITY;
    for (size_t i = 0; i < count; i++)
        best = GREATER(best, movers[i].gain);
    return best;
}

/* Sorts by falling gain, leaving out those that even the best partner cannot help. Returns how many stay. */
static size_t rank_movers(struct mover *movers, size_t count, float best_partner)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        movers[kept] = (struct mover){movers[i].gain, kept, movers[i].member};
        kept += movers[kept].gain + best_partner > 0;
    }
    sort_items(movers, kept, sizeof *movers, compare_movers);
    return kept;
}

static bool move_unless_skipped(struct split *split, struct member *member)
{
    if ((float)twister_draw(&split->twister) * 0x1p-32F <= SKIP_CHANCE)
        return false;
    uint32_t *from = split->counts[member->is_right], *to = split->counts[!member->is_right];
    for (uint32_t i = 0; i < member->utility_count; i++) {
        from[member->utilities[i]]--;
        to[member->utilities[i]]++;
    }
    member->is_right = !member->is_right;
    return true;
}

/* Returns whether any member moved. */
static bool play_round(struct split *split)
{
    const struct set *set = split->set;
    weigh_utilities(split);
    for (size_t i = 0; i < set->count; i++)
        split->movers[i] = (struct mover){gain_of(split, &set->members[i]), 0, &set->members[i]};
    const size_t lefts = group_sides(split->movers, set->count), rights = set->count - lefts;
    struct mover *left = split->movers, *right = left + lefts;
    const float best_left = best_gain(left, lefts), best_right = best_gain(right, rights);
    const size_t keen_lefts = rank_movers(left, lefts, best_right),
                 keen_rights = rank_movers(right, rights, best_left);
    bool moved = false;
    for (size_t i = 0; i < keen_lefts && i < keen_rights && left[i].gain + right[i].gain > 0; i++) {
        moved |= move_unless_skipped(split, left[i].member);
        moved |= move_unless_skipped(split, right[i].member);
    }
    return moved;
}

/* Puts the left before the right, each in the sequence that it had. */
static void separate(struct arena *arena, struct set *set)
{
    struct member *right = NEW(arena, struct member, set->count);
    size_t rights = 0;
    for (size_t i = 0; i < set->count; i++)
        *(set->members[i].is_right ? &right[rights++] : &set->members[set->left_count++]) = set->members[i];
    memcpy(set->members + set->left_count, right, rights * sizeof *right);
}

static void split_set(void *sets, size_t index)
{
    struct set *set = (struct set *)sets + index;
    struct arena arena = {0};
    prune(&arena, set, set->count - 1);
    struct split split = {.set = set, .movers = NEW(&arena, struct mover, set->count)};
    for (size_t side = 0; side < 2; side++) {
        split.counts[side] = NEW(&arena, uint32_t, set->utility_count);
        split.gains[side] = NEW(&arena, float, set->utility_count);
    }
    for (size_t i = 0; i < set->count; i++) {
        struct member *member = &set->members[i];
        member->is_right = i >= (set->count + 1) / 2;
        for (uint32_t u = 0; u < member->utility_count; u++)
            split.counts[member->is_right][member->utilities[u]]++;
    }
    twister_seed(&split.twister, set->id);
    for (size_t round = 0; round < ROUNDS && play_round(&split);)
        round++;
    separate(&arena, set);
    arena_release(&arena);
}

static int compare_members(const void *a, const void *b)
{
    const struct member *x = a, *y = b;
    return x->earliest != y->earliest ? COMPARE(x->earliest, y->earliest) : COMPARE(x->ref, y->ref);
}

static struct set whole_set(struct arena *arena, const struct evidence *evidence)
{
    struct member *members = NEW(arena, struct member, evidence->count);
    float *logs = NEW(arena, float, evidence->count + 1);
    for (uint32_t i = 0; i < evidence->count; i++) {
        members[i] =
            (struct member){.function = i, .earliest = UINT32_MAX, .ref = evidence->functions[i].ref};
        logs[i + 1] = (float)log2(i + 2.0);
    }
    join_prefixes(arena, evidence, members);
    for (size_t i = 0; i < evidence->count; i++) {
        members[i].utilities = NEW(arena, uint32_t, members[i].utility_count);
        members[i].utility_count = 0;
    }
    struct set set = {members, evidence->count, join_prefixes(arena, evidence, members), .id = 1,
                      .logs = logs};
    sort_items(members, set.count, sizeof *members, compare_members);
    prune(arena, &set, set.count / 2);
    return set;
}

/* The sets of one depth have no member in common, so they are split side by side. */
void arrange_by_bisection(struct arena *arena, const struct evidence *evidence,
                          const struct striving *striving, uint32_t *order)
{
    const struct set whole = whole_set(arena, evidence);
    struct sets {
        struct set *items;
        size_t count, capacity;
    } level = {0};
    *PUSH(arena, &level) = whole;
    for (size_t depth = 0; depth < DEEPEST && whole.count > 1 && level.count; depth++) {
        struct sets next = {0};
        in_parallel(level.count, split_set, level.items);
        for (const struct set *set = level.items; set < level.items + level.count; set++) {
            const size_t counts[] = {set->left_count, set->count - set->left_count};
            for (uint32_t side = 0; side < 2; side++)
                if (counts[side] > 1)
                    *PUSH(arena, &next) =
                        (struct set){set->members + side * counts[0], counts[side], set->utility_count,
                                     2 * set->id + side, .logs = set->logs};
        }
        level = next;
        striving_report(striving, (double)(depth + 1) / DEEPEST);
    }
    for (size_t i = 0; i < whole.count; i++)
        order[i] = whole.members[i].function;
}
