#include "ui/workspace/change_search.h"

#include "src/stats/levels.h"

static const double reading_share = 0.1; /* of the time */

void survey_begin(struct survey *survey, struct db *db, const struct machine *machine,
                  const struct criteria *criteria, struct texts metrics)
{
    *survey = (struct survey){.machine = machine, .criteria = rule_defaults(rules[0])};
    survey->criteria.threshold = criteria->threshold;
    survey->is_done = machine->basis == BY_COLUMN || machine_point_count(machine) < 2;
    survey->history_scan = db_history_scan_begin(db, &survey->arena, machine, metrics, &survey->series_table);
}

bool survey_advance(struct survey *survey, struct diag *diag)
{
    if (survey->machine->run_count > MAX_FITTED) {
        survey->is_done = true;
        return FAIL(diag, NOWHERE, "%s has over %d runs, which is more than can be searched for changes",
                    survey->machine->name, MAX_FITTED);
    }
    if (db_history_scan_runs_left(survey->history_scan)) {
        survey->is_done = !db_history_scan_advance(survey->history_scan, diag);
        return !survey->is_done;
    }
    if (!survey->change_finder)
        survey->change_finder = change_finder_begin(&survey->arena, &survey->series_table, &survey->criteria);
    survey->is_done = !change_finder_advance(survey->change_finder);
    if (survey->is_done)
        survey->changes = change_finder_end(survey->change_finder);
    return true;
}

bool survey_finish(struct survey *survey, struct diag *diag)
{
    while (!survey->is_done)
        if (!survey_advance(survey, diag))
            return false;
    return true;
}

double survey_progress(const struct survey *survey)
{
    if (survey->change_finder)
        return reading_share + (1 - reading_share) * change_finder_progress(survey->change_finder);
    return reading_share *
           (1 - (double)db_history_scan_runs_left(survey->history_scan) / (double)survey->machine->run_count);
}

struct changes survey_changes_of(const struct survey *survey, const char *test, const struct metric *metric)
{
    struct changes own = {0};
    for (size_t i = 0; i < survey->changes.count; i++) {
        const struct series *series = survey->changes.items[i].series;
        if (text_equal(series->test, test) && text_equal(series->metric->name, metric->name) &&
            text_equal(series->metric->unit, metric->unit))
            own = (struct changes){own.count ? own.items : &survey->changes.items[i], own.count + 1, 0};
    }
    return own;
}

void survey_clear(struct survey *survey)
{
    if (survey->change_finder)
        change_finder_cancel(survey->change_finder);
    arena_release(&survey->arena);
    *survey = (struct survey){0};
}
