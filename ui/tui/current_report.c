#include "ui/tui/current_report.h"

#include <string.h>

#include "src/base/clock.h"
#include "ui/term/signals.h"
#include "ui/term/terminal.h"
#include "ui/tui/background_search.h"
#include "ui/workspace/comparisons.h"

/* A smaller report needs no prefetch, and a larger one would delay a key by over a fifth of a second. */
enum { MIN_PREFETCHED_SERIES = 500, MAX_PREFETCHED_SERIES = 15000 };

/* A prefetch gives up after this, since it blocks keys and an import may lock the cache for much longer. */
enum { MAX_PREFETCH_MS = 500 };

/* False after Ctrl-C, SIGHUP or SIGTERM. Uses the Ctrl-C up, unlike may_keep_prefetching(). */
static bool is_not_interrupted(void *context)
{
    (void)context;
    return !terminal_take_interrupt();
}

void let_interrupt_cancel_reads(struct explorer *explorer)
{
    db_set_cancel_check(explorer->workspace->db, is_not_interrupted, NULL);
}

/* False after the deadline or a signal. A Ctrl-C is not used up, since it is meant for the screen. */
static bool may_keep_prefetching(void *deadline)
{
    return !signals_peek(SIGNAL_INTERRUPT) && !signals_peek(SIGNAL_END) &&
           now_ms() < *(const int64_t *)deadline;
}

/* Reads a report by the explorer's criteria, with a baseline if the user wants one. NULL on failure. */
static const struct comparison *read_report_for(const struct explorer *explorer, struct arena *arena,
                                                const struct machine *machine,
                                                const struct run_set stated[ROLE_COUNT], struct diag *diag)
{
    struct run_set run_sets[ROLE_COUNT] = {stated[CURRENT], stated[PREVIOUS], stated[BASELINE]};
    if (explorer->against == BASELINE)
        run_sets_require_baseline(machine, run_sets);
    return read_report(explorer->workspace->db, arena, machine, run_sets, &explorer->criteria,
                       (struct texts){0}, true, diag);
}

static void drop_prefetch(struct explorer *explorer)
{
    task_cancel(&explorer->prefetch.task);
    arena_release(&explorer->prefetch.ahead.arena);
    arena_release(&explorer->prefetch.behind.arena);
    explorer->prefetch = (struct prefetch){0};
}

/* Adopts `report`, its `arena` and `stated`, and invalidates the screens. */
static void show_report(struct explorer *explorer, const struct comparison *report, struct arena *arena,
                        const struct run_set stated[ROLE_COUNT])
{
    arena_release(&explorer->report_arena);
    arena_adopt(&explorer->report_arena, arena);
    explorer->report = report;
    memmove(explorer->stated, stated, sizeof explorer->stated);
    explorer_invalidate(explorer);
}

bool load_report(struct explorer *explorer, const struct machine *machine,
                 const struct run_set stated[ROLE_COUNT])
{
    struct arena arena = {0};
    drop_prefetch(explorer);
    const struct comparison *report = read_report_for(explorer, &arena, machine, stated, &explorer->message);
    if (report)
        show_report(explorer, report, &arena, stated);
    arena_release(&arena);
    return report != NULL;
}

/* Fills `stated` to make the point `step` away current, keeping only the baseline. False past the ends. The
 * newest order is left unstated, so that a reload finds a newer one. */
static bool run_sets_after_step(const struct explorer *explorer, int32_t step,
                                struct run_set stated[ROLE_COUNT])
{
    const struct machine *machine = explorer->report->machine;
    const size_t point = run_set_point_index(explorer->report->run_sets[CURRENT]) + (size_t)step;
    if (point >= machine_point_count(machine))
        return false;
    const struct run_set run_set = machine_point(machine, point);
    const bool is_newest = !machine->has_columns && run_sets_equal(run_set, machine_newest_point(machine));
    stated[CURRENT] = is_newest ? (struct run_set){0} : run_set; /* so that a reload finds a newer order */
    stated[PREVIOUS] = (struct run_set){0};
    stated[BASELINE] = explorer->stated[BASELINE];
    return true;
}

static bool is_worth_prefetching(const struct comparison *report)
{
    return report && report->series_table.series.count >= MIN_PREFETCHED_SERIES &&
           report->series_table.series.count <= MAX_PREFETCHED_SERIES;
}

/* Takes over the shown report's memory, if stepping back after `step` would load the same report again. */
static struct adjacent_report keep_shown_report(struct explorer *explorer, int32_t step)
{
    const struct comparison *report = explorer->report;
    const struct run_set current = report->run_sets[CURRENT];
    struct adjacent_report kept = {.step = -step};
    if (is_worth_prefetching(report) && !explorer->stated[PREVIOUS].order &&
        run_sets_equal(current, machine_point(report->machine, run_set_point_index(current)))) {
        kept.report = report;
        arena_adopt(&kept.arena, &explorer->report_arena);
    }
    return kept;
}

void step_current_order(struct explorer *explorer, int32_t step)
{
    struct prefetch *prefetch = &explorer->prefetch;
    struct run_set stated[ROLE_COUNT];
    if (!explorer->report)
        return;
    if (!run_sets_after_step(explorer, step, stated)) {
        explorer_message(explorer, "This is the %s order.", step < 0 ? "oldest" : "newest");
        return;
    }
    struct adjacent_report *next = prefetch->behind.step == step ? &prefetch->behind : &prefetch->ahead;
    struct adjacent_report unforeseen = {0};
    if (!next->report || next->step != step) {
        next = &unforeseen;
        next->report =
            read_report_for(explorer, &next->arena, explorer->report->machine, stated, &explorer->message);
    }
    if (next->report) {
        const struct adjacent_report left = keep_shown_report(explorer, step);
        show_report(explorer, next->report, &next->arena, stated);
        prefetch_report(explorer, step);
        prefetch->behind = left;
    }
    arena_release(&unforeseen.arena);
}

/* Reads the prefetched report and ends its task. A failure is silent: step_current_order() meets it again. */
static bool run_prefetch(void *context)
{
    struct explorer *explorer = context;
    struct adjacent_report *ahead = &explorer->prefetch.ahead;
    struct run_set stated[ROLE_COUNT];
    struct diag unused;
    int64_t deadline = now_ms() + MAX_PREFETCH_MS;
    db_set_cancel_check(explorer->workspace->db, may_keep_prefetching, &deadline);
    if (run_sets_after_step(explorer, ahead->step, stated))
        ahead->report = read_report_for(explorer, &ahead->arena, explorer->report->machine, stated, &unused);
    let_interrupt_cancel_reads(explorer);
    return false;
}

void prefetch_report(struct explorer *explorer, int32_t step)
{
    drop_prefetch(explorer);
    explorer->prefetch =
        (struct prefetch){{run_prefetch, .context = explorer, .rank = RANK_OF_PREFETCH}, .ahead.step = step};
    if (is_worth_prefetching(explorer->report))
        task_start(&explorer->tasks, &explorer->prefetch.task);
}

bool assign_role(struct explorer *explorer, enum role role, struct run_set run_set)
{
    const struct machine *machine = run_set.order->machine;
    struct run_set stated[ROLE_COUNT] = {0};
    if (machine == explorer->report->machine)
        memcpy(stated, explorer->stated, sizeof stated);
    stated[role] = role != CURRENT && run_sets_equal(stated[role], run_set) ? (struct run_set){0} : run_set;
    if (role == CURRENT && run_sets_equal(stated[PREVIOUS], run_set))
        stated[PREVIOUS] = (struct run_set){0};
    return load_report(explorer, machine, stated);
}

enum role shown_reference(const struct explorer *explorer)
{
    return explorer->report->run_sets[BASELINE].order ? explorer->against : PREVIOUS;
}

struct cursor_item report_cursor_item(const struct explorer *explorer, const struct comparison_row *row)
{
    return row ? (struct cursor_item){.run_set = explorer->report->run_sets[CURRENT],
                                      .series = row->series,
                                      .reference = row_reference_runs(row),
                                      .judgement = row->judgement}
               : (struct cursor_item){0};
}

void clear_report(struct explorer *explorer)
{
    explorer->report = NULL;
    arena_release(&explorer->report_arena);
    memset(explorer->stated, 0, sizeof explorer->stated);
    drop_prefetch(explorer);
    explorer_drop_changes(explorer);
    visit_clear(&explorer->visit);
}
