#include "src/analysis/change_selection.h"

struct changes changes_of_series(const struct changes *all, const char *test, const struct metric *metric)
{
    struct changes found = {0};
    for (size_t i = 0; i < all->count; i++) {
        const struct series *series = all->items[i].series;
        if (text_equal(series->test, test) && text_equal(series->metric->name, metric->name) &&
            text_equal(series->metric->unit, metric->unit))
            found = (struct changes){found.count ? found.items : &all->items[i], found.count + 1, 0};
    }
    return found;
}

struct events selected_events(struct arena *arena, const struct machine *machine, const struct changes *all,
                              const struct selection *selection, bool with_minor)
{
    VEC(const struct change *) chosen = {0};
    for (size_t i = 0; i < all->count; i++) {
        const struct series *series = all->items[i].series;
        if ((with_minor || !selection_hides_metric(selection, series->metric)) &&
            selection_matches(selection, series->test, series->metric))
            *PUSH(arena, &chosen) = &all->items[i];
    }
    return group_into_events(arena, machine, chosen.items, chosen.count);
}
