#include "src/analysis/compare/report.h"

#include <math.h>
#include <string.h>

#include "src/analysis/compare/row_notes.h"
#include "src/analysis/rules/saved_pairs.h"
#include "src/base/parallel.h"

enum role other_reference(enum role reference)
{
    return reference == PREVIOUS ? BASELINE : PREVIOUS;
}

struct run_sets report_run_sets(struct arena *arena, const struct machine *machine,
                                const struct run_set stated[ROLE_COUNT], bool with_all_columns)
{
    struct run_sets run_sets = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        *PUSH(arena, &run_sets) = stated[role];
    run_sets_fill_roles(machine, run_sets.items);
    if (with_all_columns && machine->has_columns && machine->order_count > 2)
        for (size_t i = 0; i < machine->order_count; i++)
            *PUSH(arena, &run_sets) = machine_point(machine, i);
    return run_sets;
}

/* The work for one reference. Both references are judged at once, so each has an arena of its own. */
struct reference_job {
    struct comparison *report;
    enum role reference;
    struct arena arena;
};

static void judge_reference(void *jobs, size_t index)
{
    struct reference_job *job = (struct reference_job *)jobs + index;
    struct comparison *report = job->report;
    report->columns[job->reference].pair =
        judge_run_sets(&job->arena, &report->criteria, &report->series_table, CURRENT, job->reference);
}

static void build_reference_rows(void *jobs, size_t index)
{
    static const struct judgement elsewhere = {
        VERDICT_UNCHANGED, NAN, NAN, NAN, NAN, NAN, .why = "Only other columns have it."};
    struct reference_job *job = (struct reference_job *)jobs + index;
    const struct comparison *report = job->report;
    const enum role other = other_reference(job->reference);
    const size_t count = report->series_table.series.count;
    struct compared_column *column = &report->columns[job->reference];
    column->rows = (struct comparison_rows){NEW(&job->arena, struct comparison_row, count), 0, count};
    for (size_t i = 0; i < count; i++) {
        const struct judgement *own = &column->pair.judgements[i];
        struct comparison_row row =
            comparison_rank_series(report, &report->series_table.series.items[i], &column->pair);
        if (row.worst->verdict == VERDICT_ABSENT)
            continue;
        row.column = column;
        row.is_elsewhere = own->verdict == VERDICT_ABSENT;
        row.judgement = row.is_elsewhere ? &elsewhere : own;
        row.other = report->run_sets[other].order ? row_judgement(&row, other) : NULL;
        row.note = note_for_row(&row, own);
        column->rows.items[column->rows.count++] = row;
    }
}

static void for_each_reference(struct arena *arena, struct comparison *report,
                               void (*work)(void *jobs, size_t index))
{
    struct reference_job jobs[] = {{report, .reference = PREVIOUS}, {report, .reference = BASELINE}};
    const size_t count = report->run_sets[BASELINE].order ? 2 : 1;
    parallel_for(count, work, jobs);
    for (size_t i = 0; i < count; i++) {
        arena_adopt(arena, &jobs[i].arena);
        report->columns[jobs[i].reference].pair.arena = arena;
    }
}

struct comparison *report_judge(struct arena *arena, const struct series_table *table,
                                const struct criteria *criteria)
{
    const char **labels = NEW(arena, const char *, table->run_set_count);
    for (size_t i = 0; i < table->run_set_count; i++)
        labels[i] = run_set_label(arena, table->run_sets[i]);
    struct comparison *report = comparison_new(arena, table, criteria, labels);
    report->role_count = ROLE_COUNT;
    report->reference = PREVIOUS;
    report->profile_index = profile_index_at(arena, report->run_sets[CURRENT], HAS_PROFILE | HAS_TIMELINE);
    for (size_t i = 0; i < report->column_count; i++) {
        report->columns[i].is_judged = true;
        if (i >= ROLE_COUNT && report->run_sets[i].order != report->run_sets[PREVIOUS].order)
            report->columns[i].pair =
                judge_run_sets(arena, &report->criteria, &report->series_table, i, PREVIOUS);
    }
    for_each_reference(arena, report, judge_reference);
    return report;
}

void report_build_rows(struct arena *arena, struct comparison *report)
{
    for_each_reference(arena, report, build_reference_rows);
}
