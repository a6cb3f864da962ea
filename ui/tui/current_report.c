#include "ui/tui/current_report.h"

#include <string.h>

#include "src/base/clock.h"
#include "ui/term/signals.h"
#include "ui/term/terminal.h"

/* Series. Fewer are read in no time, and more would keep a key waiting for over a fifth of a second. */
enum { MIN_FORESEEN = 500, MAX_FORESEEN = 15000 };

/* No key is answered while it reads ahead, and an import may hold the cache's lock for much longer. */
enum { LONGEST_LOOK_AHEAD_MS = 500 };

static bool keep_reading(void *context)
{
    (void)context;
    return !terminal_is_interrupted();
}

/* Ctrl-C is then meant for the screen, and is left for that. */
static bool keep_looking_ahead(void *deadline)
{
    return !signals_peek(NEWS_INTERRUPT) && !signals_peek(NEWS_END) && now_ms() < *(const int64_t *)deadline;
}

static const struct report *read_report(const struct explorer *explorer, struct arena *arena,
                                        const struct machine *machine,
                                        const struct run_set stated[ROLE_COUNT], struct diag *diag)
{
    struct run_set run_sets[ROLE_COUNT] = {stated[CURRENT], stated[PREVIOUS], stated[BASELINE]};
    if (explorer->against == BASELINE)
        run_sets_require_baseline(machine, run_sets);
    return report_read(explorer->supply.db, arena, machine, run_sets, &explorer->criteria, true, diag);
}

static void forget_foresight(struct explorer *explorer)
{
    arena_release(&explorer->foresight.arena);
    explorer->foresight = (struct foresight){0};
}

/* Empties the arena, which holds the report. */
static void show_report(struct explorer *explorer, const struct report *report, struct arena *arena,
                        const struct run_set stated[ROLE_COUNT])
{
    if (report->machine != explorer->survey.machine)
        survey_clear(&explorer->survey);
    arena_release(&explorer->report_arena);
    arena_adopt(&explorer->report_arena, arena);
    explorer->report = report;
    memmove(explorer->stated, stated, sizeof explorer->stated);
    explorer_invalidate(explorer);
}

bool focus_on(struct explorer *explorer, const struct machine *machine,
              const struct run_set stated[ROLE_COUNT])
{
    struct arena arena = {0};
    forget_foresight(explorer);
    const struct report *report = read_report(explorer, &arena, machine, stated, &explorer->message);
    if (report)
        show_report(explorer, report, &arena, stated);
    arena_release(&arena);
    return report != NULL;
}

/* False beyond the ends. */
static bool run_sets_after_step(const struct explorer *explorer, int32_t step,
                                struct run_set stated[ROLE_COUNT])
{
    const struct machine *machine = explorer->report->machine;
    const size_t stop = run_set_point(explorer->report->run_sets[CURRENT]) + (size_t)step;
    if (stop >= machine_point_count(machine))
        return false;
    const struct run_set run_set = machine_point(machine, stop);
    const bool is_usual =
        machine->basis != BY_COLUMN && run_sets_equal(run_set, machine_newest_point(machine));
    stated[CURRENT] = is_usual ? (struct run_set){0} : run_set; /* so that a reload moves on to a newer one */
    stated[PREVIOUS] = (struct run_set){0};
    stated[BASELINE] = explorer->stated[BASELINE];
    return true;
}

void focus_step(struct explorer *explorer, int32_t step)
{
    struct foresight *foresight = &explorer->foresight;
    struct run_set stated[ROLE_COUNT];
    if (!run_sets_after_step(explorer, step, stated)) {
        explorer_message(explorer, "This is the %s order.", step < 0 ? "oldest" : "newest");
        return;
    }
    if (foresight->report && foresight->step == step)
        show_report(explorer, foresight->report, &foresight->arena, stated);
    else if (!focus_on(explorer, explorer->report->machine, stated))
        return;
    focus_expect_step(explorer, step);
}

void focus_expect_step(struct explorer *explorer, int32_t step)
{
    const size_t series = explorer->report ? explorer->report->series_table.series.count : 0;
    forget_foresight(explorer);
    explorer->foresight.step = step;
    explorer->foresight.is_due = series >= MIN_FORESEEN && series <= MAX_FORESEEN;
}

void focus_look_ahead(struct explorer *explorer)
{
    struct foresight *foresight = &explorer->foresight;
    struct run_set stated[ROLE_COUNT];
    struct diag unused; /* the step then reads for itself, and says what fails */
    int64_t deadline = now_ms() + LONGEST_LOOK_AHEAD_MS;
    foresight->is_due = false;
    db_watch(explorer->supply.db, keep_looking_ahead, &deadline);
    if (run_sets_after_step(explorer, foresight->step, stated))
        foresight->report =
            read_report(explorer, &foresight->arena, explorer->report->machine, stated, &unused);
    db_watch(explorer->supply.db, keep_reading, NULL);
}

bool current_report_assign_role(struct explorer *explorer, enum role role, struct run_set run_set)
{
    const struct machine *machine = run_set.order->machine;
    struct run_set stated[ROLE_COUNT] = {0};
    if (machine == explorer->report->machine)
        memcpy(stated, explorer->stated, sizeof stated);
    stated[role] = role != CURRENT && run_sets_equal(stated[role], run_set) ? (struct run_set){0} : run_set;
    if (role == CURRENT && run_sets_equal(stated[PREVIOUS], run_set))
        stated[PREVIOUS] = (struct run_set){0};
    return focus_on(explorer, machine, stated);
}

enum role focus_against(const struct explorer *explorer)
{
    return explorer->report->run_sets[BASELINE].order ? explorer->against : PREVIOUS;
}

struct target focus_target(const struct explorer *explorer, const struct report_row *row)
{
    return row ? (struct target){.run_set = explorer->report->run_sets[CURRENT],
                                 .series = row->series,
                                 .earlier = explorer->report->run_sets[focus_against(explorer)]}
               : (struct target){0};
}

void focus_watch(struct explorer *explorer)
{
    db_watch(explorer->supply.db, keep_reading, NULL);
    if (db_path(explorer->supply.db))
        signals_watch(db_path(explorer->supply.db));
}

void focus_clear(struct explorer *explorer)
{
    explorer->report = NULL;
    arena_release(&explorer->report_arena);
    memset(explorer->stated, 0, sizeof explorer->stated);
    forget_foresight(explorer);
    survey_clear(&explorer->survey);
}
