#include "ui/workspace/change_search.h"

#include "db/read/stored_changes.h"
#include "src/analysis/rules/rules.h"
#include "src/stats/levels.h"

enum { MAX_QUICK_RESULTS = 250 * 1000 }; /* tests in all runs; a fifth of a second's search */

static const double scan_share = 0.1; /* the share of a search's time that reading the runs takes */

void change_search_begin(struct change_search *search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics)
{
    *search = (struct change_search){.machine = machine, .criteria = rule_defaults(rules[0])};
    search->criteria.threshold = criteria->threshold;
    search->is_done = machine->has_columns || machine_point_count(machine) < 2;
    search->scan = db_history_scan_begin(db, &search->arena, machine, metrics, &search->series_table);
    if (!search->is_done && db_has_stored_changes(db, machine, criteria->threshold))
        search->is_done =
            db_read_stored_changes(db, &search->arena, machine, metrics, &search->changes, &search->failure);
}

bool change_search_advance(struct change_search *search, struct diag *diag)
{
    if (*search->failure.text) {
        search->is_done = true;
        *diag = search->failure;
        return false;
    }
    if (search->machine->run_count > MAX_FITTED_VALUES) {
        search->is_done = true;
        return FAIL(diag, NOWHERE, "%s has over %d runs, which is more than can be searched for changes",
                    search->machine->name, MAX_FITTED_VALUES);
    }
    if (db_history_scan_runs_left(search->scan)) {
        search->is_done = !db_history_scan_read_next(search->scan, diag);
        return !search->is_done;
    }
    if (!search->finder)
        search->finder = change_finder_begin(&search->arena, &search->series_table, &search->criteria);
    search->is_done = !change_finder_advance(search->finder);
    if (search->is_done)
        search->changes = change_finder_end(search->finder);
    return true;
}

bool change_search_finish(struct change_search *search, struct diag *diag)
{
    while (!search->is_done)
        if (!change_search_advance(search, diag))
            return false;
    return true;
}

double change_search_progress(const struct change_search *search)
{
    if (search->finder)
        return scan_share + (1 - scan_share) * change_finder_progress(search->finder);
    return scan_share *
           (1 - (double)db_history_scan_runs_left(search->scan) / (double)search->machine->run_count);
}

struct changes change_search_series_changes(const struct change_search *search, const char *test,
                                            const struct metric *metric)
{
    return changes_of_series(&search->changes, test, metric);
}

struct events change_search_events(struct arena *arena, const struct change_search *search,
                                   const struct selection *selection, bool with_minor)
{
    return selected_events(arena, search->machine, &search->changes, selection, with_minor);
}

static size_t count_results(const struct machine *machine)
{
    size_t count = 0;
    for (size_t i = 0; i < machine->run_count; i++)
        count += (size_t)machine->runs[i].test_count;
    return count;
}

bool change_search_for_history(struct change_search *search, struct db *db, const struct history *history,
                               const struct criteria *criteria, struct diag *diag)
{
    const struct machine *machine = history->machine;
    const char *metric = history->metric->name;
    const bool is_exact = history->metric->exactness == EXACT;
    change_search_begin(search, db, machine, criteria, (struct texts){&metric, 1, 1});
    if (search->is_done || machine->run_count > MAX_FITTED_VALUES ||
        (!is_exact && count_results(machine) <= MAX_QUICK_RESULTS))
        return change_search_finish(search, diag);
    search->changes = changes_of_lone_history(&search->arena, history, &search->criteria);
    search->is_done = true;
    search->may_differ = !is_exact;
    return true;
}

void change_search_clear(struct change_search *search)
{
    if (search->finder)
        change_finder_cancel(search->finder);
    arena_release(&search->arena);
    *search = (struct change_search){0};
}
