#include "ui/tui/widgets/marks.h"

#include <string.h>

bool marks_toggle(struct marks *marks, struct pick pick)
{
    const char *machine = pick.order->machine->name, *label = pick_label(&marks->arena, pick);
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

static int compare_picks_in_time(const void *a, const void *b)
{
    const struct pick *left = a, *right = b;
    return left->order != right->order ? COMPARE(left->order, right->order) : COMPARE(left->run, right->run);
}

static void add_picks_of(struct arena *arena, struct picks *picks, const struct marks *marks,
                         const struct machine *machine)
{
    const size_t first = picks->count;
    for (size_t i = 0; i < marks->count; i++) {
        struct pick pick;
        struct diag unused;
        if (text_equal(marks->items[i].machine, machine->name) &&
            pick_parse(machine, marks->items[i].label, &pick, &unused) == MATCH_EXACT)
            *PUSH(arena, picks) = pick;
    }
    if (picks->count > first)
        sort_items(picks->items + first, picks->count - first, sizeof *picks->items, compare_picks_in_time);
}

struct picks marks_picks(struct arena *arena, const struct marks *marks, const struct machines *machines)
{
    struct texts names = {0};
    struct picks picks = {0};
    for (size_t i = 0; i < marks->count; i++)
        texts_add_once(arena, &names, marks->items[i].machine);
    for (size_t i = 0; i < names.count; i++)
        for (size_t j = 0; j < machines->count; j++)
            if (text_equal(machines->items[j]->name, names.items[i]))
                add_picks_of(arena, &picks, marks, machines->items[j]);
    return picks;
}
