#include "ui/tui/bookmarks.h"

#include "src/model/profile/profile_lookup.h"
#include "ui/tui/current_report.h"

void bookmark_set_report(struct bookmark *bookmark, struct arena *arena, const struct explorer *explorer)
{
    bookmark->machine = explorer->report ? arena_copy(arena, explorer->report->machine->name) : NULL;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const char *label = run_set_label(arena, explorer->stated[role]);
        bookmark->run_sets[role] = label ? arena_copy(arena, label) : NULL;
    }
    bookmark->is_against_baseline = explorer->against == BASELINE;
}

void place_set_report(struct place *place, const struct explorer *explorer, const struct series *series)
{
    const struct run_set *run_sets = explorer->report->run_sets;
    bookmark_set_report(&place->bookmark, place->arena, explorer);
    place->bookmark.test = series ? series->test : NULL;
    place->bookmark.metric = series ? series->metric->name : NULL;
    *PUSH(place->arena, &place->reviewed) = run_sets[CURRENT];
    if (run_sets[PREVIOUS].order)
        *PUSH(place->arena, &place->references) = run_sets[PREVIOUS];
    if (explorer->stated[BASELINE].order || (run_sets[BASELINE].order && explorer->against == BASELINE))
        *PUSH(place->arena, &place->references) = run_sets[BASELINE];
}

/* Asks the screens below this one, and then the screen itself. */
static void add_screens(struct explorer *explorer, struct screen *screen, struct place *place)
{
    if (screen->below)
        add_screens(explorer, screen->below, place);
    else
        place->bookmark.tab = screen->kind->title;
    screen_ensure_fresh(explorer, screen);
    if (screen->kind->bookmark)
        screen->kind->bookmark(explorer, screen, place);
}

struct place explorer_place(struct explorer *explorer, struct arena *arena)
{
    struct place place = {.arena = arena};
    add_screens(explorer, explorer->top, &place);
    if (!place.reviewed.count)
        place_set_report(&place, explorer, NULL);
    if (!place.bookmark.machine)
        place.bookmark.machine = place.reviewed.items[0].order->machine->name;
    return place;
}

static bool load_bookmarked_report(struct explorer *explorer, const struct bookmark *bookmark)
{
    const struct machines *machines = &explorer->workspace->machines;
    const struct machine *machine = bookmark->machine ? machines_find(machines, bookmark->machine) : NULL;
    struct run_set stated[ROLE_COUNT] = {0};
    for (enum role role = 0; machine && role < ROLE_COUNT; role++) {
        if (!bookmark->run_sets[role])
            continue;
        stated[role] = find_run_set(machines, machine->name, bookmark->run_sets[role]);
        if (!stated[role].order)
            return false;
    }
    if (machine && bookmark->is_against_baseline)
        explorer->against = BASELINE;
    return machine && load_report(explorer, machine, stated);
}

bool explorer_go_to(struct explorer *explorer, const struct bookmark *bookmark)
{
    if (!load_bookmarked_report(explorer, bookmark))
        return false;
    int32_t tab = TAB_COUNT - 1;
    while (tab != REPORT_TAB && !text_equal(explorer->tabs[tab]->kind->title, bookmark->tab))
        tab--;
    explorer_show_tab(explorer, tab);
    if (explorer->top->kind->go_to)
        explorer->top->kind->go_to(explorer, explorer->top, bookmark);
    return true;
}

bool go_to_compared_row(struct explorer *explorer, struct screen *screen, const struct bookmark *bookmark)
{
    screen_ensure_fresh(explorer, screen);
    for (size_t i = 0; i < screen->list.table.rows.count; i++) {
        const struct series *series =
            ((const struct comparison_row *)screen->list.table.rows.items[i])->series;
        if (bookmark_names_series(bookmark, series->test, series->metric)) {
            list_go_to(&screen->list, i);
            return true;
        }
    }
    return false;
}
