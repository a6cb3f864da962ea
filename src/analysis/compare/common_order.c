#include "src/analysis/compare/common_order.h"

#include "src/base/text.h"

/* Whether the orders have one label, or abbreviate one commit's hash differently. */
static bool is_same_revision(const struct order *a, const struct order *b)
{
    if (text_equal(a->label, b->label))
        return true;
    return a->machine->basis != BY_NUMBER && label_is_hash(a->label, MIN_COMMIT_DIGITS) &&
           label_is_hash(b->label, MIN_COMMIT_DIGITS) &&
           (starts_with(a->label, b->label) || starts_with(b->label, a->label));
}

/* The machine's order for the revision of `wanted`; empty if it has none, or has excluded it. */
static struct run_set find_revision(const struct machine *machine, const struct order *wanted)
{
    for (size_t i = machine->order_count; i-- > 0;) {
        const struct run_set run_set = {&machine->orders[i], 0};
        if (is_same_revision(wanted, run_set.order) && !run_set_is_excluded(run_set))
            return run_set;
    }
    return (struct run_set){0};
}

bool find_common_order(const struct machine *const *machines, size_t count, struct run_set *run_sets)
{
    for (size_t order = count ? machines[0]->order_count : 0; order-- > 0;) {
        size_t found = 0;
        while (found < count &&
               (run_sets[found] = find_revision(machines[found], &machines[0]->orders[order])).order)
            found++;
        if (found == count)
            return true;
    }
    for (size_t i = 0; i < count; i++)
        run_sets[i] = machine_newest_point(machines[i]);
    return false;
}
