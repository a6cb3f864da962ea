#include "ui/workspace/command_columns.h"

#include "db/read/stored_run.h"
#include "db/write/columns.h"
#include "db/write/write.h"
#include "src/analysis/compare/comparison.h"
#include "src/analysis/compare/machine_pairing.h"
#include "src/model/selection.h"

struct test_numbers VEC_OF(uint32_t); /* of tests in a batch; hyperfine has a test for each command */

/* The workspace's only run, if it is a hyperfine file whose commands can all be columns; else NULL. */
static const struct run_entry *lone_hyperfine_run(const struct workspace *workspace)
{
    if (workspace->is_cache || workspace->is_bundle || workspace->machines.count != 1)
        return NULL;
    const struct machine *machine = workspace->machines.items[0];
    const bool is_lone = machine->run_count == 1 && starts_with(machine->runs->format, "hyperfine");
    return is_lone && machine->runs->test_count <= MAX_COMPARED_COLUMNS ? machine->runs : NULL;
}

static struct test_numbers commands_passing_filter(struct arena *arena, const struct batch *batch,
                                                   const struct pattern *filter)
{
    struct test_numbers chosen = {0};
    for (uint32_t test = 0; test < batch->tests.keys.count; test++)
        if (selection_matches(&(struct selection){.filter = filter}, batch->tests.keys.items[test].text,
                              NULL))
            *PUSH(arena, &chosen) = test;
    return chosen;
}

static bool test_has_metric(const struct results *results, uint32_t test, const char *metric)
{
    for (size_t i = 0; i < results->measurements.count; i++) {
        const struct measurement *measurement = results->measurements.items[i];
        if (measurement->test == test && text_equal(measurement->metric->name, metric))
            return true;
    }
    return false;
}

/* A run with the results of the command in `column`, for the metrics that all chosen commands have. */
static struct run *run_of_command(struct arena *arena, const struct run *full_run,
                                  const struct test_numbers *chosen, size_t column)
{
    struct run *run = NEW(arena, struct run, 1);
    *run = (struct run){.machine = full_run->machine, .order = full_run->order, .time = full_run->time};
    for (size_t i = 0; i < full_run->results.measurements.count; i++) {
        struct measurement *measurement = full_run->results.measurements.items[i];
        bool is_kept = measurement->test == chosen->items[column];
        for (size_t j = 0; is_kept && j < chosen->count; j++)
            is_kept = test_has_metric(&full_run->results, chosen->items[j], measurement->metric->name);
        if (is_kept)
            *PUSH(arena, &run->results.measurements) = measurement;
    }
    return run;
}

/* Stores each chosen command as a column, and returns the machines of each column; NULL on failure. The full
 * run, which is stored already, becomes an unused column before them. */
static struct machines *store_commands(struct workspace *workspace, struct batch batch,
                                       const struct test_numbers *chosen, struct diag *diag)
{
    struct arena *arena = &workspace->arena;
    const struct run *full_run = batch.runs.items[0];
    struct stored_columns stored = {0};
    bool ok = db_end_column(workspace->db, arena, &stored, diag);
    for (size_t i = 0; ok && i < chosen->count; i++) {
        struct run *run = run_of_command(arena, full_run, chosen, i);
        batch.runs.items = &run;
        ok = db_store(workspace->db, &(struct import_state){.merge = MERGE_ALWAYS}, &batch, diag) &&
             db_end_column(workspace->db, arena, &stored, diag);
    }
    struct machines *machines = ok ? db_read_columns(workspace->db, arena, &stored, diag) : NULL;
    return machines ? machines + 1 : NULL;
}

bool commands_to_columns(struct workspace *workspace, struct diag *diag)
{
    struct arena *arena = &workspace->arena;
    const struct run_entry *entry = lone_hyperfine_run(workspace);
    struct batch batch;
    if (!entry)
        return true;
    if (!db_copy_run(workspace->db, arena, entry, &batch, diag))
        return false;
    const struct test_numbers chosen = commands_passing_filter(arena, &batch, workspace->options.filter);
    if (chosen.count < 2)
        return true;
    const struct machines *stored = store_commands(workspace, batch, &chosen, diag);
    if (!stored)
        return false;
    struct paired_column *columns = NEW(arena, struct paired_column, chosen.count);
    for (size_t i = 0; i < chosen.count; i++)
        columns[i] =
            (struct paired_column){batch.tests.keys.items[chosen.items[i]].text, .machines = stored[i]};
    workspace->machines = pair_columns(arena, columns, chosen.count, &(struct texts){0});
    workspace->columns = COLUMNS_OF_COMMANDS;
    workspace_apply_settings(workspace);
    return true;
}
