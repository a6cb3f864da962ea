#include "ui/workspace/change_search.h"

#include "src/analysis/rules/rules.h"
#include "src/stats/levels.h"

static const double reading_share = 0.1; /* of the time */

void change_search_begin(struct change_search *change_search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics)
{
    *change_search = (struct change_search){.machine = machine, .criteria = rule_defaults(rules[0])};
    change_search->criteria.threshold = criteria->threshold;
    change_search->is_done = machine->has_columns || machine_point_count(machine) < 2;
    change_search->history_scan =
        db_history_scan_begin(db, &change_search->arena, machine, metrics, &change_search->series_table);
}

bool change_search_advance(struct change_search *change_search, struct diag *diag)
{
    if (change_search->machine->run_count > MAX_FITTED) {
        change_search->is_done = true;
        return FAIL(diag, NOWHERE, "%s has over %d runs, which is more than can be searched for changes",
                    change_search->machine->name, MAX_FITTED);
    }
    if (db_history_scan_runs_left(change_search->history_scan)) {
        change_search->is_done = !db_history_scan_advance(change_search->history_scan, diag);
        return !change_search->is_done;
    }
    if (!change_search->change_finder)
        change_search->change_finder = change_finder_begin(
            &change_search->arena, &change_search->series_table, &change_search->criteria);
    change_search->is_done = !change_finder_advance(change_search->change_finder);
    if (change_search->is_done)
        change_search->changes = change_finder_end(change_search->change_finder);
    return true;
}

bool change_search_finish(struct change_search *change_search, struct diag *diag)
{
    while (!change_search->is_done)
        if (!change_search_advance(change_search, diag))
            return false;
    return true;
}

double change_search_progress(const struct change_search *change_search)
{
    if (change_search->change_finder)
        return reading_share + (1 - reading_share) * change_finder_progress(change_search->change_finder);
    return reading_share * (1 - (double)db_history_scan_runs_left(change_search->history_scan) /
                                    (double)change_search->machine->run_count);
}

struct changes change_search_changes_of(const struct change_search *change_search, const char *test,
                                        const struct metric *metric)
{
    struct changes own = {0};
    for (size_t i = 0; i < change_search->changes.count; i++) {
        const struct series *series = change_search->changes.items[i].series;
        if (text_equal(series->test, test) && text_equal(series->metric->name, metric->name) &&
            text_equal(series->metric->unit, metric->unit))
            own =
                (struct changes){own.count ? own.items : &change_search->changes.items[i], own.count + 1, 0};
    }
    return own;
}

void change_search_clear(struct change_search *change_search)
{
    if (change_search->change_finder)
        change_finder_cancel(change_search->change_finder);
    arena_release(&change_search->arena);
    *change_search = (struct change_search){0};
}
