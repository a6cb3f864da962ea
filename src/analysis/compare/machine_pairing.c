#include "src/analysis/compare/machine_pairing.h"

/* Machines of one column that count as one. */
struct party {
    const char *name; /* of the first */
    struct machines machines;
    size_t partner; /* the first column's party; SIZE_MAX for none */
};

struct parties VEC_OF(struct party);

static bool is_named_in(const struct paired_column *column, const char *name)
{
    for (size_t i = 0; i < column->machines.count; i++)
        if (text_equal(column->machines.items[i]->name, name))
            return true;
    return false;
}

/* Repeats from a CI service each have a host name of their own, which no other column knows. */
static bool are_repeats(const struct paired_column *columns, size_t count, size_t column)
{
    const struct machines *machines = &columns[column].machines;
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        if (machine->order_count > 1 ||
            (i && text_equal(machine->runs->source, machines->items[i - 1]->runs->source)))
            return false;
        for (size_t other = 0; other < count; other++)
            if (other != column && is_named_in(&columns[other], machine->name))
                return false;
    }
    return machines->count > 1 && !columns[column].pairs_only_by_name;
}

static struct parties parties_of(struct arena *arena, const struct paired_column *columns, size_t count,
                                 size_t column, struct texts *notices)
{
    const struct machines *machines = &columns[column].machines;
    const bool is_pooled = are_repeats(columns, count, column);
    struct parties parties = {0};
    for (size_t i = 0; i < (is_pooled ? 1 : machines->count); i++)
        *PUSH(arena, &parties) = (struct party){machines->items[i]->name,
                                                {machines->items + i, is_pooled ? machines->count : 1, 0},
                                                column ? SIZE_MAX : i};
    if (is_pooled)
        *PUSH(arena, notices) =
            arena_printf(arena, "%s: its runs are from %zu machines, and are taken as repeats",
                         columns[column].label, machines->count);
    return parties;
}

static const struct party *partner_of(const struct parties *parties, size_t first)
{
    for (size_t i = 0; i < parties->count; i++)
        if (parties->items[i].partner == first)
            return &parties->items[i];
    return NULL;
}

static void find_partners(struct parties *parties, const struct parties *firsts, bool by_name)
{
    for (size_t i = 0; i < parties->count; i++) {
        struct party *party = &parties->items[i];
        for (size_t first = 0; party->partner == SIZE_MAX && first < firsts->count; first++) {
            const bool fits = !by_name || text_equal(party->name, firsts->items[first].name);
            if (fits && !partner_of(parties, first))
                party->partner = first;
        }
    }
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
    joint->metric_count = all.count;
    for (size_t i = 0; i < all.count; i++) {
        joint->metrics[i] = all.items[i].metric;
        joint->metric_ids[i] = all.items[i].id;
        joint->metric_owners[i] = all.items[i].owner;
    }
}

static struct order order_of(struct arena *arena, const struct party *party, size_t column, const char *label)
{
    VEC(struct run_entry) runs = {0};
    for (size_t i = 0; i < party->machines.count; i++)
        for (size_t j = 0; j < party->machines.items[i]->run_count; j++)
            *PUSH(arena, &runs) = party->machines.items[i]->runs[j];
    return (struct order){.id = (int64_t)column, .label = label, .runs = runs.items, .run_count = runs.count};
}

static void adopt_earlier(struct arena *arena, struct machine *joint, const struct machines *candidates,
                          struct machines *members)
{
    for (size_t i = 0; i < candidates->count; i++) {
        struct machine *earlier = candidates->items[i];
        if (!text_equal(earlier->name, joint->name))
            continue;
        joint->earlier =
            (struct order){.runs = earlier->runs, .run_count = earlier->run_count, .machine = joint};
        for (size_t j = 0; j < earlier->run_count; j++)
            earlier->runs[j].order = &joint->earlier;
        *PUSH(arena, members) = earlier;
    }
}

/* NULL if no other column has a partner for it. */
static struct machine *join(struct arena *arena, const struct paired_column *columns,
                            const struct parties *parties, size_t count, size_t first)
{
    struct machine *joint = NEW(arena, struct machine, 1);
    struct machines members = {0};
    *joint = (struct machine){
        .name = parties->items[first].name, .orders = NEW(arena, struct order, count), .has_columns = true};
    for (size_t column = 0; column < count; column++) {
        const struct party *party = partner_of(&parties[column], first);
        if (party)
            joint->orders[joint->order_count++] = order_of(arena, party, column, columns[column].label);
        if (party && party->machines.count == 1 && text_equal(party->name, joint->name))
            joint->orders[joint->order_count - 1].stored_label =
                party->machines.items[0]->orders->stored_label;
        for (size_t i = 0; party && i < party->machines.count; i++)
            *PUSH(arena, &members) = party->machines.items[i];
    }
    if (joint->order_count < 2)
        return NULL;
    adopt_earlier(arena, joint, &columns->earlier, &members);
    join_metrics(arena, joint, &members);
    machine_arrange(joint, arena);
    return joint;
}

static void notice_left_over(struct arena *arena, struct texts *notices, const char *label,
                             const struct party *party)
{
    *PUSH(arena, notices) =
        arena_printf(arena, "%s: left out %s, which has nothing to be compared with", label, party->name);
}

static void notice_guesses(struct arena *arena, struct texts *notices, const char *label,
                           const struct parties *parties, const struct parties *firsts)
{
    for (size_t i = 0; i < parties->count; i++) {
        const struct party *party = &parties->items[i];
        if (party->partner >= firsts->count) {
            notice_left_over(arena, notices, label, party);
            continue;
        }
        const char *name = party->name, *other = firsts->items[party->partner].name;
        if (!text_equal(name, other) && parties->count + firsts->count > 2)
            *PUSH(arena, notices) =
                arena_printf(arena, "%s: %s is held against %s, by its position", label, name, other);
    }
}

/* Against files, a selector's other machines were not asked for. */
static const char *first_unpaired(const struct paired_column *columns, const struct parties *parties,
                                  size_t count)
{
    for (size_t column = 1; column < count; column++)
        for (size_t i = 0; i < parties[column].count; i++)
            if (parties[column].items[i].partner == SIZE_MAX &&
                (!columns[column].pairs_only_by_name || columns->is_from_cache))
                return parties[column].items[i].name;
    return NULL;
}

struct machines pair_columns(struct arena *arena, const struct paired_column *columns, size_t count,
                             struct texts *notices)
{
    struct parties *parties = NEW(arena, struct parties, count);
    for (size_t column = 0; column < count; column++) {
        parties[column] = parties_of(arena, columns, count, column, notices);
        find_partners(&parties[column], parties, true);
        if (!columns->pairs_only_by_name && !columns[column].pairs_only_by_name)
            find_partners(&parties[column], parties, false);
        notice_guesses(arena, notices, columns[column].label, &parties[column], parties);
    }
    struct machines machines = {0};
    for (size_t first = 0; first < parties->count; first++) {
        struct machine *joint = join(arena, columns, parties, count, first);
        if (joint)
            *PUSH(arena, &machines) = joint;
        else
            notice_left_over(arena, notices, columns->label, &parties->items[first]);
    }
    for (size_t i = 0; i < machines.count; i++)
        machines.items[i]->unpaired = first_unpaired(columns, parties, count);
    return machines;
}
