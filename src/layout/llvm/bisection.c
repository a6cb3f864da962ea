/* Balanced partitioning, as `llvm-profdata order` does it. The layout is LLVM 22's to the last tie, so
 * the sequence of each sum, sort and random draw matters, and so does the type `float`. */
#include <math.h>
#include <string.h>

#include "src/base/parallel.h"
#include "src/layout/llvm/mt19937.h"
#include "src/layout/method.h"

enum { DEEPEST = 18, ROUNDS = 40, THREADS = 4 };
static const float SKIP_CHANCE = 0.1F;
static const uint32_t DROPPED = UINT32_MAX;

/* Functions that have the same utilities: the prefixes of traces that hold them. Sharing a utility draws
 * two functions together. Many share all, so the sums are made once for each kin. */
struct kin {
    uint32_t *utilities, utility_count;

    float gains[2];  /* by side: what is saved if a member leaves it */
    int32_t arrived; /* members on the right that the utilities have not yet counted */
};

struct member {
    uint32_t function;
    uint32_t earliest; /* place in any trace; this and the key make the input order */
    uint64_t ref;
    uint32_t kin;
    bool is_right;
};

struct utility {
    uint32_t members, rights;
    float gains[2];
};

struct mover {
    float gain;
    uint32_t place; /* which breaks ties */
    struct member *member;
};

/* A heap, since a round seldom takes more than the first few. */
struct queue {
    struct mover *movers;
    size_t count;
};

/* Some members. Their kins and utilities are those of the parent set until prune() is called. */
struct set {
    struct member *members;
    struct kin *kins;
    struct utility *utilities;
    size_t count, kin_count, utility_count;
    uint32_t id;        /* 1 for all, and 2n and 2n + 1 for the halves of n */
    const float *terms; /* n * log2(n + 1) */

    struct arena arena;
};

/* Joins each function to each prefix that holds it: those of 1, 2, 4… calls, and the whole trace.
 * While a kin has no room for its utilities, they are only counted. Returns how many there are. */
static size_t join_prefixes(struct arena *arena, const struct evidence *evidence, const struct set *set)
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
            struct kin *kin = &set->kins[function];
            shortest += i >= (size_t)1 << (shortest - first);
            set->members[function].earliest = MIN(set->members[function].earliest, i);
            if (last_trace[function] == t + 1)
                continue;
            last_trace[function] = t + 1;
            for (uint32_t utility = shortest; kin->utilities && utility < end; utility++)
                kin->utilities[kin->utility_count + utility - shortest] = utility;
            kin->utility_count += end - shortest;
        }
        first = end;
    }
    return first;
}

/* Drops the utilities that have one member or more than `most`. Returns the new numbers of all. */
static const uint32_t *prune_utilities(struct set *set, const uint32_t *kin_sizes, size_t most)
{
    uint32_t *numbers = NEW(&set->arena, uint32_t, set->utility_count), kept = 0;
    for (size_t k = 0; k < set->kin_count; k++)
        for (uint32_t i = 0; kin_sizes[k] && i < set->kins[k].utility_count; i++)
            numbers[set->kins[k].utilities[i]] += kin_sizes[k];
    set->utilities = NEW(&set->arena, struct utility, set->utility_count);
    for (size_t i = 0; i < set->utility_count; i++) {
        const bool stays = numbers[i] > 1 && numbers[i] <= most;
        set->utilities[kept].members = numbers[i];
        numbers[i] = stays ? kept++ : DROPPED;
    }
    set->utility_count = kept;
    return numbers;
}

/* Kins that differed only in what is dropped become one. */
static void prune(struct set *set, size_t most)
{
    uint32_t *sizes = NEW(&set->arena, uint32_t, set->kin_count),
             *heirs = NEW(&set->arena, uint32_t, set->kin_count);
    for (size_t i = 0; i < set->count; i++)
        sizes[set->members[i].kin]++;
    uint32_t *list = NEW(&set->arena, uint32_t, set->utility_count);
    const uint32_t *numbers = prune_utilities(set, sizes, most);
    struct interner lists = {0};
    for (size_t k = 0; k < set->kin_count; k++) {
        size_t count = 0;
        for (uint32_t i = 0; sizes[k] && i < set->kins[k].utility_count; i++)
            count += (list[count] = numbers[set->kins[k].utilities[i]]) != DROPPED;
        heirs[k] = sizes[k] ? intern_bytes(&set->arena, &lists, list, count * sizeof *list) : 0;
    }
    set->kins = NEW(&set->arena, struct kin, set->kin_count = lists.keys.count);
    for (size_t k = 0; k < lists.keys.count; k++)
        set->kins[k] = (struct kin){.utilities = (void *)lists.keys.items[k].text,
                                    .utility_count = lists.keys.items[k].size / sizeof *list};
    for (size_t i = 0; i < set->count; i++)
        set->members[i].kin = heirs[set->members[i].kin];
}

static float cost(const struct set *set, uint32_t left, uint32_t right)
{
    return -(set->terms[left] + set->terms[right]);
}

static void weigh_utilities(const struct set *set)
{
    for (struct kin *kin = set->kins; kin < set->kins + set->kin_count; kin++) {
        const uint32_t arrived = (uint32_t)kin->arrived;
        for (uint32_t i = 0, count = arrived ? kin->utility_count : 0; i < count; i++)
            set->utilities[kin->utilities[i]].rights += arrived;
        kin->arrived = 0;
    }
    for (struct utility *utility = set->utilities; utility < set->utilities + set->utility_count; utility++) {
        const uint32_t right = utility->rights, left = utility->members - right;
        const float now = cost(set, left, right);
        utility->gains[0] = left ? now - cost(set, left - 1, right + 1) : 0;
        utility->gains[1] = right ? now - cost(set, left + 1, right - 1) : 0;
    }
}

static void weigh_kins(const struct set *set)
{
    for (struct kin *kin = set->kins; kin < set->kins + set->kin_count; kin++) {
        float left = 0, right = 0;
        for (uint32_t i = 0; i < kin->utility_count; i++) {
            left += set->utilities[kin->utilities[i]].gains[0];
            right += set->utilities[kin->utilities[i]].gains[1];
        }
        kin->gains[0] = left;
        kin->gains[1] = right;
    }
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

static bool is_keener(const struct mover *a, const struct mover *b)
{
    return a->gain != b->gain ? a->gain > b->gain : a->place < b->place;
}

static void sift_down(struct queue *queue, size_t at)
{
    struct mover *movers = queue->movers;
    const struct mover sinker = movers[at];
    for (size_t child; (child = 2 * at + 1) < queue->count; at = child) {
        child += child + 1 < queue->count && is_keener(&movers[child + 1], &movers[child]);
        if (!is_keener(&movers[child], &sinker))
            break;
        movers[at] = movers[child];
    }
    movers[at] = sinker;
}

static struct queue queue_of(struct mover *movers, size_t count)
{
    struct queue queue = {movers, count};
    for (uint32_t i = 0; i < count; i++)
        movers[i].place = i;
    for (size_t i = count / 2; i-- > 0;)
        sift_down(&queue, i);
    return queue;
}

static struct member *take_keenest(struct queue *queue)
{
    struct member *member = queue->movers->member;
    *queue->movers = queue->movers[--queue->count];
    sift_down(queue, 0);
    return member;
}

static bool move_unless_skipped(const struct set *set, struct twister *twister, struct member *member)
{
    if ((float)twister_draw(twister) * 0x1p-32F <= SKIP_CHANCE)
        return false;
    member->is_right = !member->is_right;
    set->kins[member->kin].arrived += member->is_right ? 1 : -1;
    return true;
}

/* Returns whether any member moved. */
static bool play_round(const struct set *set, struct twister *twister, struct mover *movers)
{
    weigh_utilities(set);
    weigh_kins(set);
    for (size_t i = 0; i < set->count; i++) {
        struct member *member = &set->members[i];
        movers[i] = (struct mover){set->kins[member->kin].gains[member->is_right], 0, member};
    }
    const size_t lefts = group_sides(movers, set->count);
    struct queue left = queue_of(movers, lefts), right = queue_of(movers + lefts, set->count - lefts);
    bool moved = false;
    while (left.count && right.count && left.movers->gain + right.movers->gain > 0) {
        moved |= move_unless_skipped(set, twister, take_keenest(&left));
        moved |= move_unless_skipped(set, twister, take_keenest(&right));
    }
    return moved;
}

/* Puts the left before the right, each in the sequence that it had. Returns how many are on the left. */
static size_t separate(struct set *set)
{
    struct member *right = NEW(&set->arena, struct member, set->count);
    size_t lefts = 0, rights = 0;
    for (size_t i = 0; i < set->count; i++)
        *(set->members[i].is_right ? &right[rights++] : &set->members[lefts++]) = set->members[i];
    memcpy(set->members + lefts, right, rights * sizeof *right);
    return lefts;
}

static size_t split(struct set *set)
{
    for (size_t i = 0; i < set->count; i++) {
        struct member *member = &set->members[i];
        member->is_right = i >= (set->count + 1) / 2;
        set->kins[member->kin].arrived += member->is_right;
    }
    struct mover *movers = NEW(&set->arena, struct mover, set->count);
    struct twister twister;
    twister_seed(&twister, set->id);
    for (size_t round = 0; round < ROUNDS && play_round(set, &twister, movers);)
        round++;
    return separate(set);
}

/* Without utilities no member would move, here or below. */
static void bisect(void *sets, size_t index)
{
    struct set set = ((const struct set *)sets)[index];
    if (set.count < 2 || set.id >> DEEPEST)
        return;
    set.arena = (struct arena){0};
    prune(&set, set.count - 1);
    if (set.utility_count) {
        const size_t lefts = split(&set);
        struct set halves[] = {set, set};
        for (uint32_t side = 0; side < 2; side++) {
            halves[side].members += side ? lefts : 0;
            halves[side].count = side ? set.count - lefts : lefts;
            halves[side].id = 2 * set.id + side;
        }
        if (set.id < THREADS)
            in_parallel(2, bisect, halves);
        for (size_t side = 0; set.id >= THREADS && side < 2; side++)
            bisect(halves, side);
    }
    arena_release(&set.arena);
}

static int compare_members(const void *a, const void *b)
{
    const struct member *x = a, *y = b;
    return x->earliest != y->earliest ? COMPARE(x->earliest, y->earliest) : COMPARE(x->ref, y->ref);
}

/* Each function starts as a kin of its own. */
static struct set whole_set(struct arena *arena, const struct evidence *evidence)
{
    struct arena brief = {0};
    float *terms = NEW(arena, float, evidence->count + 1);
    struct set set = {.members = NEW(arena, struct member, evidence->count),
                      .kins = NEW(&brief, struct kin, evidence->count),
                      .count = evidence->count,
                      .kin_count = evidence->count,
                      .id = 1,
                      .terms = terms};
    for (uint32_t i = 0; i < set.count; i++) {
        set.members[i] = (struct member){i, UINT32_MAX, evidence->functions[i].ref, .kin = i};
        terms[i + 1] = (float)(i + 1) * (float)log2(i + 2.0);
    }
    join_prefixes(&brief, evidence, &set);
    for (size_t i = 0; i < set.count; i++)
        set.kins[i] = (struct kin){.utilities = NEW(&brief, uint32_t, set.kins[i].utility_count)};
    set.utility_count = join_prefixes(&brief, evidence, &set);
    sort_items(set.members, set.count, sizeof *set.members, compare_members);
    prune(&set, set.count / 2);
    arena_release(&brief);
    return set;
}

void arrange_by_bisection(struct arena *arena, const struct evidence *evidence,
                          const struct search_options *search_options, uint32_t *order)
{
    (void)search_options;
    struct set whole = whole_set(arena, evidence);
    bisect(&whole, 0);
    for (size_t i = 0; i < whole.count; i++)
        order[i] = whole.members[i].function;
    arena_release(&whole.arena);
}
