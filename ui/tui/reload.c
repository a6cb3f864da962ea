#include "ui/tui/reload.h"

#include "ui/tui/current_report.h"
#include "ui/tui/screens/notices.h"

/* The focus by name, which outlasts the data. */
struct bookmark {
    const char *machine, *run_sets[ROLE_COUNT];
};

static struct bookmark bookmark_of(struct arena *arena, const struct explorer *explorer)
{
    struct bookmark bookmark = {explorer->report ? arena_copy(arena, explorer->report->machine->name) : NULL,
                                {0}};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (explorer->stated[role].order)
            bookmark.run_sets[role] = arena_copy(arena, run_set_label(arena, explorer->stated[role]));
    return bookmark;
}

static void return_to(struct explorer *explorer, const struct bookmark *bookmark)
{
    const struct machines *machines = &explorer->supply.machines;
    const struct machine *machine = machines->items[0];
    for (size_t i = 0; i < machines->count; i++)
        if (text_equal(machines->items[i]->name, bookmark->machine))
            machine = machines->items[i];
    struct run_set stated[ROLE_COUNT] = {0};
    struct diag unused;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (bookmark->run_sets[role] &&
            run_set_parse(machine, bookmark->run_sets[role], &stated[role], &unused) != MATCH_EXACT)
            stated[role] = (struct run_set){0};
    focus_on(explorer, machine, stated);
}

void reload_supply(struct explorer *explorer, int32_t unused)
{
    (void)unused;
    struct arena arena = {0};
    const struct bookmark bookmark = bookmark_of(&arena, explorer);
    if (explorer->outset->reloading.reload(explorer->outset->reloading.context, &explorer->supply,
                                           &explorer->message)) {
        focus_clear(explorer);
        explorer->is_behind = false;
        explorer_invalidate(explorer);
        explorer_message(explorer, "Reloaded.");
        notices_mention(explorer);
        if (explorer->supply.machines.count)
            return_to(explorer, &bookmark);
        focus_watch(explorer);
    }
    arena_release(&arena);
}
