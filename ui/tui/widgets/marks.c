#include "ui/tui/widgets/marks.h"

#include <string.h>

void marks_toggle(struct marks *marks, struct run_set run_set)
{
    const char *machine = run_set.order->machine->name, *label = run_set_label(&marks->arena, run_set);
    for (size_t i = 0; i < marks->count; i++)
        if (text_equal(marks->items[i].machine, machine) && text_equal(marks->items[i].label, label)) {
            memmove(&marks->items[i], &marks->items[i + 1], (--marks->count - i) * sizeof *marks->items);
            return;
        }
    const struct mark mark = {arena_copy(&marks->arena, machine), arena_copy(&marks->arena, label)};
    *PUSH(&marks->arena, marks) = mark;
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

struct run_sets marks_run_sets(struct arena *arena, const struct marks *marks,
                               const struct machines *machines)
{
    struct texts names = {0};
    struct run_sets run_sets = {0};
    for (size_t i = 0; i < marks->count; i++)
        texts_add_once(arena, &names, marks->items[i].machine);
    for (size_t i = 0; i < names.count; i++) {
        const size_t first = run_sets.count;
        for (const struct mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
            if (!text_equal(mark->machine, names.items[i]))
                continue;
            const struct run_set run_set = find_run_set(machines, mark->machine, mark->label);
            if (run_set.order)
                *PUSH(arena, &run_sets) = run_set;
        }
        if (run_sets.count > first)
            sort_items(run_sets.items + first, run_sets.count - first, sizeof *run_sets.items,
                       compare_run_sets_in_time);
    }
    return run_sets;
}
