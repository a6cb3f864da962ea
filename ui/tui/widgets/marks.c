#include "ui/tui/widgets/marks.h"

#include <string.h>

bool marks_toggle(struct marks *marks, struct run_set run_set)
{
    const char *machine = run_set.order->machine->name, *label = run_set_label(&marks->arena, run_set);
    for (size_t i = 0; i < marks->count; i++)
        if (text_equal(marks->items[i].machine, machine) && text_equal(marks->items[i].label, label)) {
            memmove(&marks->items[i], &marks->items[i + 1], (--marks->count - i) * sizeof *marks->items);
            return false;
        }
    const struct mark mark = {arena_copy(&marks->arena, machine), arena_copy(&marks->arena, label)};
    *PUSH(&marks->arena, marks) = mark;
    return true;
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

static void add_machine_marks(struct arena *arena, struct run_sets *run_sets, const struct marks *marks,
                              const struct machine *machine)
{
    const size_t first = run_sets->count;
    for (size_t i = 0; i < marks->count; i++) {
        struct run_set run_set;
        struct diag unused;
        if (text_equal(marks->items[i].machine, machine->name) &&
            run_set_parse(machine, marks->items[i].label, &run_set, &unused) == MATCH_EXACT)
            *PUSH(arena, run_sets) = run_set;
    }
    if (run_sets->count > first)
        sort_items(run_sets->items + first, run_sets->count - first, sizeof *run_sets->items,
                   compare_run_sets_in_time);
}

struct run_sets marks_run_sets(struct arena *arena, const struct marks *marks,
                               const struct machines *machines)
{
    struct texts names = {0};
    struct run_sets run_sets = {0};
    for (size_t i = 0; i < marks->count; i++)
        texts_add_once(arena, &names, marks->items[i].machine);
    for (size_t i = 0; i < names.count; i++)
        for (size_t j = 0; j < machines->count; j++)
            if (text_equal(machines->items[j]->name, names.items[i]))
                add_machine_marks(arena, &run_sets, marks, machines->items[j]);
    return run_sets;
}
