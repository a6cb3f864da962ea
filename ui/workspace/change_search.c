#include "ui/workspace/change_search.h"

#include "db/read/stored_changes.h"
#include "src/analysis/rules/rules.h"
#include "src/stats/levels.h"

static const double scan_share = 0.1; /* the share of a pass's time that reading the runs takes */

void change_search_begin(struct change_search *search, struct db *db, const struct machine *machine,
                         const struct criteria *criteria, struct texts metrics)
{
    const size_t points = machine_point_count(machine);
    *search = (struct change_search){.machine = machine,
                                     .known_from = machine_is_history(machine) && points > 1 ? points : 0,
                                     .db = db,
                                     .criteria = rule_defaults(rules[0]),
                                     .metrics = metrics,
                                     .window = recent_window_of(machine)};
    search->criteria.threshold = criteria->threshold;
    search->is_stored = search->known_from && db_has_stored_changes(db, machine, criteria->threshold);
}

static bool is_window_done(const struct change_search *search)
{
    return search->known_from <= search->window.first_trusted;
}

static void clear_pass(struct search_pass *pass)
{
    if (pass->finder)
        change_finder_cancel(pass->finder);
    arena_release(&pass->arena);
    *pass = (struct search_pass){0};
}

/* Keeps the changes that the pass has found, and frees the histories that it has read. */
static void end_pass(struct change_search *search)
{
    const bool is_second = is_window_done(search);
    const struct changes found = change_finder_end(search->pass.finder);
    search->changes = combine_changes(&search->arena, search->window, is_second ? &search->changes : &found,
                                      is_second ? &found : &(struct changes){0}, &search->criteria);
    search->known_from = is_second ? 0 : search->window.first_trusted;
    clear_pass(&search->pass);
}

static bool advance_pass(struct change_search *search, struct diag *diag)
{
    struct search_pass *pass = &search->pass;
    const size_t first = is_window_done(search) ? 0 : search->window.first;
    if (!pass->scan)
        pass->scan = db_history_scan_begin(search->db, &pass->arena, machine_point(search->machine, first),
                                           search->metrics, &pass->series_table);
    if (db_history_scan_runs_left(pass->scan))
        return db_history_scan_read_next(pass->scan, diag);
    if (!pass->finder)
        pass->finder = change_finder_begin(&pass->arena, &pass->series_table, first, &search->criteria);
    if (!change_finder_advance(pass->finder))
        end_pass(search);
    return true;
}

bool change_search_advance(struct change_search *search, struct diag *diag)
{
    const struct machine *machine = search->machine;
    bool ok;
    if (search->is_stored)
        ok = db_read_stored_changes(search->db, &search->arena, machine, search->metrics, &search->changes,
                                    diag);
    else if (machine->run_count > MAX_FITTED_VALUES)
        ok = FAIL(diag, NOWHERE, "%s has over %d runs, which is more than can be searched for changes",
                  machine->name, MAX_FITTED_VALUES);
    else
        ok = advance_pass(search, diag);
    if (!ok || search->is_stored) {
        clear_pass(&search->pass);
        search->known_from = 0;
    }
    return ok;
}

bool change_search_finish(struct change_search *search, struct diag *diag)
{
    while (search->known_from)
        if (!change_search_advance(search, diag))
            return false;
    return true;
}

double change_search_progress(const struct change_search *search)
{
    const struct search_pass *pass = &search->pass;
    if (pass->finder)
        return scan_share + (1 - scan_share) * change_finder_progress(pass->finder);
    if (!pass->scan)
        return 0;
    const struct run_range runs = pass->series_table.recent;
    return scan_share * (1 - (double)db_history_scan_runs_left(pass->scan) / (double)(runs.end - runs.first));
}

bool change_search_for_history(struct change_search *search, struct db *db, const struct history *history,
                               const struct criteria *criteria, struct diag *diag)
{
    const struct machine *machine = history->machine;
    const bool is_exact = history->metric->exactness == EXACT;
    change_search_begin(search, db, machine, criteria, (struct texts){0});
    *PUSH(&search->arena, &search->metrics) = history->metric->name;
    if (!search->known_from || search->is_stored || machine->run_count > MAX_FITTED_VALUES ||
        (!is_exact && history_is_quick_to_search(machine)))
        return change_search_finish(search, diag);
    search->changes = changes_of_lone_history(&search->arena, history, &search->criteria);
    search->known_from = 0;
    search->may_differ = !is_exact;
    return true;
}

void change_search_clear(struct change_search *search)
{
    clear_pass(&search->pass);
    arena_release(&search->arena);
    *search = (struct change_search){0};
}
