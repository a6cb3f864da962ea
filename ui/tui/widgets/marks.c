#include "ui/tui/widgets/marks.h"

#include <string.h>

#include "src/analysis/compare/common_order.h"
#include "src/model/profile/profile_lookup.h"

/* The index of the mark; the number of marks if there is none such. */
static size_t find_mark(const struct marks *marks, const char *machine, const char *label)
{
    size_t i = 0;
    while (i < marks->count &&
           !(text_equal(marks->items[i].machine, machine) && text_equal(marks->items[i].label, label)))
        i++;
    return i;
}

static void toggle(struct marks *marks, const char *machine, const char *label)
{
    const size_t i = find_mark(marks, machine, label);
    if (i < marks->count) {
        memmove(&marks->items[i], &marks->items[i + 1], (--marks->count - i) * sizeof *marks->items);
        return;
    }
    const struct mark mark = {arena_copy(&marks->arena, machine),
                              label ? arena_copy(&marks->arena, label) : NULL};
    *PUSH(&marks->arena, marks) = mark;
}

void marks_toggle(struct marks *marks, struct run_set run_set)
{
    toggle(marks, run_set.order->machine->name, run_set_label(&marks->arena, run_set));
}

void marks_toggle_machine(struct marks *marks, const struct machine *machine)
{
    toggle(marks, machine->name, NULL);
}

bool marks_have_machine(const struct marks *marks, const struct machine *machine)
{
    return find_mark(marks, machine->name, NULL) < marks->count;
}

void marks_clear(struct marks *marks)
{
    arena_release(&marks->arena);
    *marks = (struct marks){0};
}

static int compare_run_sets_in_time(const void *a, const void *b)
{
    const struct run_set *left = a, *right = b;
    return left->order != right->order ? COMPARE(left->order, right->order) : COMPARE(left->run, right->run);
}

/* Lists a run set for each marked machine. False if there are several, and they have no order in common. */
static bool place_marked_machines(struct arena *arena, const struct marks *marks,
                                  const struct machines *machines, struct run_sets *run_sets)
{
    VEC(const struct machine *) marked = {0};
    for (size_t i = 0; i < marks->count; i++) {
        const struct machine *machine = machines_find(machines, marks->items[i].machine);
        if (machine && !marks->items[i].label)
            *PUSH(arena, &marked) = machine;
    }
    *run_sets = (struct run_sets){NEW(arena, struct run_set, marked.count), marked.count, marked.count};
    return find_common_order(marked.items, marked.count, run_sets->items) || marked.count < 2;
}

bool marks_lack_common_order(struct arena *arena, const struct marks *marks, const struct machines *machines)
{
    return !place_marked_machines(arena, marks, machines, &(struct run_sets){0});
}

/* The run set that the machine's own mark stands for, among `placed`; else empty. */
static struct run_set run_set_on_machine(const struct run_sets *placed, const char *machine)
{
    for (size_t i = 0; i < placed->count; i++)
        if (text_equal(placed->items[i].order->machine->name, machine))
            return placed->items[i];
    return (struct run_set){0};
}

struct run_sets marks_run_sets(struct arena *arena, const struct marks *marks,
                               const struct machines *machines)
{
    struct texts names = {0};
    struct run_sets run_sets = {0}, placed;
    place_marked_machines(arena, marks, machines, &placed);
    for (size_t i = 0; i < marks->count; i++)
        texts_add_once(arena, &names, marks->items[i].machine);
    for (size_t i = 0; i < names.count; i++) {
        const size_t first = run_sets.count;
        const struct run_set whole = run_set_on_machine(&placed, names.items[i]);
        if (whole.order)
            *PUSH(arena, &run_sets) = whole;
        for (const struct mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
            if (!mark->label || !text_equal(mark->machine, names.items[i]))
                continue;
            const struct run_set run_set = find_run_set(machines, mark->machine, mark->label);
            if (run_set.order && !run_sets_equal(run_set, whole))
                *PUSH(arena, &run_sets) = run_set;
        }
        if (run_sets.count > first)
            sort_items(run_sets.items + first, run_sets.count - first, sizeof *run_sets.items,
                       compare_run_sets_in_time);
    }
    return run_sets;
}
