#include "src/model/machine.h"

#include <string.h>

#include "src/base/date.h"
#include "src/base/text.h"

const char *machine_basis_name(const struct machine *machine)
{
    static const char *const names[ORDER_BASIS_COUNT] = {"number", "run time", "import order", "ancestry",
                                                         "commit date"};
    return machine->has_columns ? "column" : names[machine->basis];
}

int64_t order_commit_time(const struct order *order)
{
    return order->commit ? order->commit->time : NO_TIME;
}

int64_t order_date(const struct order *order)
{
    return order_commit_time(order) != NO_TIME ? order_commit_time(order) : order->time;
}

bool machine_has_only_pairs(const struct machine *machine)
{
    for (size_t i = 0; i < machine->run_count; i++)
        if (!text_equal(machine->runs[i].format, PAIRS_FORMAT))
            return false;
    return machine->run_count > 0;
}

bool machine_is_history(const struct machine *machine)
{
    return !machine->has_columns && !machine_has_only_pairs(machine);
}

bool label_is_commit(const char *label, const char *format)
{
    return label_is_hash(label, MIN_COMMIT_DIGITS) && text_equal(format, "sycl");
}

/* The length of what stands before the first number. The r and v of r10 and v1.2 do not count. */
static size_t prefix_length(const char *label)
{
    const size_t length = strcspn(label, DIGITS);
    return length == 1 && strchr("rRvV", label[0]) ? 0 : length;
}

/* Whether the label is a number or version with the same prefix as `other`. False if a letter follows the
 * first number, as in 07bc, and for a date like 31/01/2024. */
static bool is_numbered_like(const char *label, const char *other)
{
    const char *number = label + strcspn(label, DIGITS);
    const size_t prefix = prefix_length(label);
    return *number && !is_letter(number[strspn(number, DIGITS)]) && prefix == prefix_length(other) &&
           strncmp(label, other, prefix) == 0 && !date_has_year_last(label);
}

/* Moves to the next number, and returns the rank of the text before the number, so that 1.0-dev < 1.0-alpha1
 * < 1.0-rc1 < 1.0 < 1.0.1. */
static size_t skip_to_next_number(const char **label)
{
    static const char *const stages[] = {"dev", "alpha", "beta", "pre", "rc"};
    if (is_digit(**label) || !**label)
        return COUNT_OF(stages) + (**label != '\0');
    const char *word = *label + strspn(*label, "-_.~");
    *label += strcspn(*label, DIGITS);
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (starts_with(word, stages[i]) && !is_letter(word[strlen(stages[i])]))
            return i;
    return COUNT_OF(stages) + (**label != '\0');
}

static int compare_by_import(const void *a, const void *b)
{
    return COMPARE(((const struct order *)a)->id, ((const struct order *)b)->id);
}

static int compare_by_time(const void *a, const void *b)
{
    const int sign = COMPARE(((const struct order *)a)->time, ((const struct order *)b)->time);
    return sign ? sign : compare_by_import(a, b);
}

static int compare_by_number(const void *a, const void *b)
{
    const char *left = ((const struct order *)a)->label, *right = ((const struct order *)b)->label;
    while (*left || *right) {
        const size_t left_rank = skip_to_next_number(&left), right_rank = skip_to_next_number(&right);
        const int sign =
            left_rank != right_rank ? COMPARE(left_rank, right_rank) : compare_digits(&left, &right);
        if (sign)
            return sign;
    }
    return compare_by_import(a, b);
}

static int64_t earliest_time(const struct order *order)
{
    int64_t earliest = NO_TIME;
    for (size_t i = 0; i < order->run_count; i++)
        if (earliest == NO_TIME || (order->runs[i].time != NO_TIME && order->runs[i].time < earliest))
            earliest = order->runs[i].time;
    return earliest;
}

/* Whether labels that look like numbers are really abbreviated commit hashes, which may be all digits, or
 * have letters only at the start. Build and revision numbers of that length lie close together, while hashes
 * are scattered over the whole range of their digits. */
static bool are_scattered_like_hashes(const struct machine *machine)
{
    enum { LEADING_DIGITS = 3, MAX_CLOSE_RANGE = 50 }; /* out of 1000 */
    const size_t length = strlen(machine->orders[0].label);
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t i = 0; i < machine->order_count; i++) {
        const char *label = machine->orders[i].label, *digits = label + strspn(label, "abcdef");
        if (length < MIN_COMMIT_DIGITS || strlen(label) != length || digits[strspn(digits, DIGITS)] ||
            ends_with(label, "000") || starts_with(machine->orders[i].runs->format, "lnt"))
            return false;
        uint32_t leading = 0;
        for (size_t position = 0; position < LEADING_DIGITS && digits[position]; position++)
            leading = 10 * leading + (uint32_t)(digits[position] - '0');
        lowest = MIN(lowest, leading);
        highest = MAX(highest, leading);
    }
    return highest - lowest > MAX_CLOSE_RANGE;
}

static enum order_basis choose_basis(const struct machine *machine)
{
    bool numbered = true, timed = true, has_commit_date = false;
    for (size_t i = 0; i < machine->order_count; i++) {
        const struct order *order = &machine->orders[i];
        numbered = numbered && is_numbered_like(order->label, machine->orders[0].label) &&
                   !label_is_commit(order->label, order->runs->format);
        timed = timed && order_date(order) != NO_TIME;
        has_commit_date = has_commit_date || order_commit_time(order) != NO_TIME;
    }
    if (numbered && !(timed && are_scattered_like_hashes(machine)))
        return BY_NUMBER;
    return !timed ? BY_IMPORT : has_commit_date ? BY_COMMIT_DATE : BY_RUN_TIME;
}

static int64_t commit_depth(const struct order *order)
{
    return order->commit ? order->commit->depth : 0;
}

/* Whether git knows all of the orders, or at least two. Two are not enough if the labels sort as numbers,
 * since a build's number may look like a hash. */
static bool can_sort_by_ancestry(const struct machine *machine)
{
    size_t known = 0;
    for (size_t i = 0; i < machine->order_count; i++)
        known += commit_depth(&machine->orders[i]) > 0;
    return known == machine->order_count || (known > 1 && machine->basis != BY_NUMBER);
}

struct sort_entry {
    struct order order;
    int64_t key;
    size_t position; /* of the order before this sort, which settles ties */
};

static int compare_by_key(const void *a, const void *b)
{
    const struct sort_entry *left = a, *right = b;
    return left->key != right->key ? COMPARE(left->key, right->key)
                                   : COMPARE(left->position, right->position);
}

static void sort_by_keys(struct machine *machine, struct sort_entry *all)
{
    sort_items(all, machine->order_count, sizeof *all, compare_by_key);
    for (size_t i = 0; i < machine->order_count; i++)
        machine->orders[i] = all[i].order;
}

/* Sorts orders that are in the sequence of their runs by commit date. An order without one goes by the time
 * of its run. Since that is later than its commit, it also stays before each later run of a fresh commit;
 * only a commit that was measured long after its date can pass it. */
static void sort_by_commit_date(struct machine *machine, struct arena *arena)
{
    enum { MAX_FRESH_SECONDS = 3 * 24 * 60 * 60 }; /* a weekend */
    struct sort_entry *all = NEW(arena, struct sort_entry, machine->order_count);
    int64_t next_fresh = INT64_MAX;
    for (size_t i = machine->order_count; i-- > 0;) {
        const struct order *order = &machine->orders[i];
        const int64_t date = order_commit_time(order);
        if (date != NO_TIME && order->time != NO_TIME && date >= order->time - MAX_FRESH_SECONDS)
            next_fresh = MIN(next_fresh, date);
        all[i] = (struct sort_entry){*order, date != NO_TIME ? date : MIN(order->time, next_fresh), i};
    }
    sort_by_keys(machine, all);
}

/* Sorts by commit depth, and sets the basis. An order unknown to git stays after all that preceded it. */
static void sort_by_ancestry(struct machine *machine, struct arena *arena)
{
    struct sort_entry *all = NEW(arena, struct sort_entry, machine->order_count);
    int64_t deepest = 0;
    for (size_t i = 0; i < machine->order_count; i++) {
        const int64_t depth = commit_depth(&machine->orders[i]);
        deepest = MAX(deepest, depth);
        all[i] = (struct sort_entry){machine->orders[i], depth > 0 ? depth : deepest, i};
    }
    sort_by_keys(machine, all);
    machine->basis = BY_ANCESTRY;
}

/* Gathers the runs into one array by order, numbers them, and links runs to orders and orders to machine. */
static void link_runs(struct machine *machine, struct arena *arena)
{
    struct run_entry *next = machine->runs = NEW(arena, struct run_entry, machine->run_count);
    for (struct order *order = machine->orders; order < machine->orders + machine->order_count; order++) {
        order->machine = machine;
        order->runs = memcpy(next, order->runs, order->run_count * sizeof *next);
        for (uint32_t number = 1; number <= order->run_count; number++, next++) {
            next->order = order;
            next->number = number;
        }
    }
}

void machine_sort_orders(struct machine *machine, struct arena *arena)
{
    static int (*const comparisons[ORDER_BASIS_COUNT])(const void *,
                                                       const void *) = {[BY_NUMBER] = compare_by_number,
                                                                        [BY_RUN_TIME] = compare_by_time,
                                                                        [BY_IMPORT] = compare_by_import,
                                                                        [BY_COMMIT_DATE] = compare_by_time};
    machine->run_count = 0;
    for (size_t i = 0; i < machine->order_count; i++) {
        machine->orders[i].time = earliest_time(&machine->orders[i]);
        machine->run_count += machine->orders[i].run_count;
    }
    machine->basis = machine->has_columns ? BY_IMPORT : choose_basis(machine);
    sort_items(machine->orders, machine->order_count, sizeof *machine->orders, comparisons[machine->basis]);
    if (machine->basis == BY_COMMIT_DATE)
        sort_by_commit_date(machine, arena);
    if (!machine->has_columns && can_sort_by_ancestry(machine))
        sort_by_ancestry(machine, arena);
    link_runs(machine, arena);
}
