#include "ui/workspace/change_search.h"

#include "src/stats/levels.h"

static const double reading_share = 0.1; /* of the time */

void survey_begin(struct survey *survey, struct db *db, const struct machine *machine,
                  const struct criteria *criteria, struct texts metrics)
{
    *survey = (struct survey){.machine = machine, .criteria = rule_defaults(rules[0])};
    survey->criteria.threshold = criteria->threshold;
    survey->is_done = machine->basis == BY_COLUMN || machine_stop_count(machine) < 2;
    survey->sweep = db_sweep_begin(db, &survey->arena, machine, metrics, &survey->lineup);
}

bool survey_advance(struct survey *survey, struct diag *diag)
{
    if (survey->machine->run_count > MOST_FITTED) {
        survey->is_done = true;
        return FAIL(diag, NOWHERE, "%s has over %d runs, which is more than can be searched for changes",
                    survey->machine->name, MOST_FITTED);
    }
    if (db_sweep_runs_left(survey->sweep)) {
        survey->is_done = !db_sweep_advance(survey->sweep, diag);
        return !survey->is_done;
    }
    if (!survey->search)
        survey->search = search_begin(&survey->arena, &survey->lineup, &survey->criteria);
    survey->is_done = !search_advance(survey->search);
    if (survey->is_done)
        survey->changes = search_end(survey->search);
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
    if (survey->search)
        return reading_share + (1 - reading_share) * search_progress(survey->search);
    return reading_share *
           (1 - (double)db_sweep_runs_left(survey->sweep) / (double)survey->machine->run_count);
}

struct changes survey_changes_of(const struct survey *survey, const char *test,
                                 const struct quantity *quantity)
{
    struct changes own = {0};
    for (size_t i = 0; i < survey->changes.count; i++) {
        const struct series *series = survey->changes.items[i].series;
        if (text_equal(series->test, test) && text_equal(series->quantity->metric, quantity->metric) &&
            text_equal(series->quantity->unit, quantity->unit))
            own = (struct changes){own.count ? own.items : &survey->changes.items[i], own.count + 1, 0};
    }
    return own;
}

void survey_clear(struct survey *survey)
{
    if (survey->search)
        search_cancel(survey->search);
    arena_release(&survey->arena);
    *survey = (struct survey){0};
}
