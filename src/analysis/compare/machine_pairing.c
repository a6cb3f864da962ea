#include "src/analysis/compare/machine_pairing.h"

/* Machines of one column that count as one machine. */
struct machine_group {
    const char *name; /* of the first machine */
    struct machines machines;
    size_t partner; /* the index of the paired group in the first column; SIZE_MAX for none */
};

struct machine_groups VEC_OF(struct machine_group);

struct pairing {
    struct arena *arena;
    const struct paired_column *columns;
    size_t count;
    struct texts *notices;
    struct machine_groups *groups; /* by column */
};

static bool is_named_in_other_column(const struct pairing *pairing, size_t own_column, const char *name)
{
    for (size_t column = 0; column < pairing->count; column++)
        for (size_t i = 0; column != own_column && i < pairing->columns[column].machines.count; i++)
            if (text_equal(pairing->columns[column].machines.items[i]->name, name))
                return true;
    return false;
}

/* Whether a column has several machines that are repeats on a CI service: each has one order, a file of its
 * own, and a host name that no other column has. Never if the column `pairs_only_by_name`. */
static bool are_repeats(const struct pairing *pairing, size_t column)
{
    const struct machines *machines = &pairing->columns[column].machines;
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        if (machine->order_count > 1 || is_named_in_other_column(pairing, column, machine->name) ||
            (i && text_equal(machine->runs->source, machines->items[i - 1]->runs->source)))
            return false;
    }
    return machines->count > 1 && !pairing->columns[column].pairs_only_by_name;
}

/* Makes a group of each machine of a column; or, with a notice, one group of all if they are repeats. */
static void group_machines(struct pairing *pairing, size_t column)
{
    const struct machines *machines = &pairing->columns[column].machines;
    const bool is_pooled = are_repeats(pairing, column);
    const size_t size = is_pooled ? machines->count : 1;
    for (size_t i = 0; i < machines->count; i += size)
        *PUSH(pairing->arena, &pairing->groups[column]) = (struct machine_group){
            machines->items[i]->name, {machines->items + i, size, 0}, column ? SIZE_MAX : i};
    if (is_pooled)
        *PUSH(pairing->arena, pairing->notices) =
            arena_printf(pairing->arena, "%s: its runs are from %zu machines, and are taken as repeats",
                         pairing->columns[column].label, machines->count);
}

static const struct machine_group *find_group_paired_with(const struct machine_groups *groups, size_t first)
{
    for (size_t i = 0; i < groups->count; i++)
        if (groups->items[i].partner == first)
            return &groups->items[i];
    return NULL;
}

/* Pairs each unpaired group with the first free group of the first column; if `by_name`, of the same name. */
static void assign_partners(struct pairing *pairing, size_t column, bool by_name)
{
    const struct machine_groups *groups = &pairing->groups[column], *firsts = &pairing->groups[0];
    for (struct machine_group *group = groups->items; group < groups->items + groups->count; group++)
        for (size_t first = 0; group->partner == SIZE_MAX && first < firsts->count; first++)
            if ((!by_name || text_equal(group->name, firsts->items[first].name)) &&
                !find_group_paired_with(groups, first))
                group->partner = first;
}

struct numbered_metric {
    int64_t id;
    struct metric metric;
    const char *owner;
};

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(((const struct numbered_metric *)a)->id, ((const struct numbered_metric *)b)->id);
}

/* Gives the joint machine the metrics of all its members, by rising id. */
static void join_metrics(struct arena *arena, struct machine *joint, const struct machines *members)
{
    VEC(struct numbered_metric) all = {0};
    for (size_t i = 0; i < members->count; i++)
        for (size_t j = 0; j < members->items[i]->metric_count; j++)
            *PUSH(arena, &all) = (struct numbered_metric){
                members->items[i]->metric_ids[j], members->items[i]->metrics[j], members->items[i]->name};
    sort_items(all.items, all.count, sizeof *all.items, compare_ids);
    joint->metrics = NEW(arena, struct metric, all.count);
    joint->metric_ids = NEW(arena, int64_t, all.count);
    joint->metric_owners = NEW(arena, const char *, all.count);
    for (size_t i = 0; i < all.count; i++) {
        if (i && all.items[i].id == all.items[i - 1].id) /* a bundle's machine may be in several columns */
            continue;
        joint->metrics[joint->metric_count] = all.items[i].metric;
        joint->metric_ids[joint->metric_count] = all.items[i].id;
        joint->metric_owners[joint->metric_count++] = all.items[i].owner;
    }
}

/* Moves the runs of the same-named candidate to `joint->earlier`, and adds that candidate to `members`. */
static void adopt_earlier_runs(struct arena *arena, struct machine *joint, const struct machines *candidates,
                               struct machines *members)
{
    for (size_t i = 0; i < candidates->count; i++) {
        struct machine *earlier = candidates->items[i];
        if (!text_equal(earlier->name, joint->name))
            continue;
        joint->earlier =
            (struct order){.runs = earlier->runs, .run_count = earlier->run_count, .machine = joint};
        for (size_t j = 0; j < earlier->run_count; j++) {
            earlier->runs[j].stored_order = earlier->runs[j].order;
            earlier->runs[j].order = &joint->earlier;
        }
        *PUSH(arena, members) = earlier;
    }
}

/* The joint machine for group number `first` of the first column; NULL if no other column has a partner. */
static struct machine *join_machines(const struct pairing *pairing, size_t first)
{
    struct arena *arena = pairing->arena;
    struct machine *joint = NEW(arena, struct machine, 1);
    struct machines members = {0};
    *joint = (struct machine){.name = pairing->groups[0].items[first].name, .has_columns = true};
    joint->orders = NEW(arena, struct order, pairing->count);
    for (size_t column = 0; column < pairing->count; column++) {
        const struct machine_group *group = find_group_paired_with(&pairing->groups[column], first);
        if (!group)
            continue;
        VEC(struct run_entry) runs = {0};
        for (size_t i = 0; i < group->machines.count; i++) {
            *PUSH(arena, &members) = group->machines.items[i];
            for (size_t j = 0; j < group->machines.items[i]->run_count; j++)
                *PUSH(arena, &runs) = group->machines.items[i]->runs[j];
        }
        struct order *order = &joint->orders[joint->order_count++];
        *order = (struct order){(int64_t)column, pairing->columns[column].label, .runs = runs.items,
                                .run_count = runs.count};
        if (group->machines.count == 1 && text_equal(group->name, joint->name))
            order->stored_label = group->machines.items[0]->orders->stored_label;
    }
    if (joint->order_count < 2)
        return NULL;
    adopt_earlier_runs(arena, joint, &pairing->columns[0].earlier, &members);
    join_metrics(arena, joint, &members);
    machine_sort_orders(joint, arena);
    return joint;
}

static const char *left_out_notice(struct arena *arena, const char *label, const char *machine)
{
    return arena_printf(arena, "%s: left out %s, which has nothing to be compared with", label, machine);
}

/* Adds a notice for each group of a column that has no partner, or got one by position among several. */
static void add_pairing_notices(struct pairing *pairing, size_t column)
{
    const struct machine_groups *groups = &pairing->groups[column], *firsts = &pairing->groups[0];
    const char *label = pairing->columns[column].label;
    for (const struct machine_group *group = groups->items; group < groups->items + groups->count; group++) {
        const char *other = group->partner < firsts->count ? firsts->items[group->partner].name : NULL;
        if (!other)
            *PUSH(pairing->arena, pairing->notices) = left_out_notice(pairing->arena, label, group->name);
        else if (!text_equal(group->name, other) && groups->count + firsts->count > 2)
            *PUSH(pairing->arena, pairing->notices) = arena_printf(
                pairing->arena, "%s: %s is held against %s, by its position", label, group->name, other);
    }
}

struct machines pair_columns(struct arena *arena, const struct paired_column *columns, size_t count,
                             struct texts *notices)
{
    struct pairing pairing = {arena, columns, count, notices, NEW(arena, struct machine_groups, count)};
    const struct machine_group *unpaired = NULL;
    for (size_t column = 0; column < count; column++) {
        group_machines(&pairing, column);
        assign_partners(&pairing, column, true);
        if (!columns[0].pairs_only_by_name && !columns[column].pairs_only_by_name)
            assign_partners(&pairing, column, false);
        add_pairing_notices(&pairing, column);
        /* When a selector is compared with files, its other machines were not asked for. */
        if (!unpaired && (!columns[column].pairs_only_by_name || columns[0].is_from_cache))
            unpaired = find_group_paired_with(&pairing.groups[column], SIZE_MAX);
    }
    struct machines machines = {0};
    for (size_t first = 0; first < pairing.groups[0].count; first++) {
        struct machine *joint = join_machines(&pairing, first);
        if (joint)
            *PUSH(arena, &machines) = joint;
        else
            *PUSH(arena, notices) =
                left_out_notice(arena, columns[0].label, pairing.groups[0].items[first].name);
    }
    for (size_t i = 0; i < machines.count; i++)
        machines.items[i]->unpaired_machine = unpaired ? unpaired->name : NULL;
    return machines;
}
