#include "ui/workspace/command_columns.h"

#include "db/read/catalog.h"
#include "db/read/stored_run.h"
#include "src/analysis/compare/comparison.h"
#include "src/analysis/compare/machine_pairing.h"

struct commands VEC_OF(uint32_t); /* the numbers of a batch's tests */

static const struct run_entry *lone_hyperfine_run(const struct data *data)
{
    if (data->is_cache || data->is_read_only || data->machines.count != 1)
        return NULL;
    const struct machine *machine = data->machines.items[0];
    const bool fits = machine->run_count == 1 && text_equal(machine->runs->format, "hyperfine");
    return fits && machine->runs->test_count <= MAX_MATRIX_COLUMNS ? machine->runs : NULL;
}

static struct commands selected_commands(struct arena *arena, const struct batch *batch,
                                         const struct pattern *filter)
{
    struct commands chosen = {0};
    for (uint32_t test = 0; test < batch->tests.keys.count; test++)
        if (selection_holds(&(struct selection){.filter = filter}, batch->tests.keys.items[test].text, NULL))
            *PUSH(arena, &chosen) = test;
    return chosen;
}

static bool has_metric(const struct results *results, uint32_t test, const char *metric)
{
    for (size_t i = 0; i < results->measurements.count; i++) {
        const struct measurement *measurement = results->measurements.items[i];
        if (measurement->test == test && text_equal(measurement->metric->name, metric))
            return true;
    }
    return false;
}

/* The run's results for one command. Only the metrics that all commands have are kept. */
static struct run *run_of_command(struct arena *arena, const struct run *whole, const struct commands *chosen,
                                  size_t column)
{
    struct run *run = NEW(arena, struct run, 1);
    *run = (struct run){.machine = arena_printf(arena, "%zu:%s", column, whole->machine),
                        .order = whole->order,
                        .time = whole->time};
    for (size_t i = 0; i < whole->results.measurements.count; i++) {
        struct measurement *measurement = whole->results.measurements.items[i];
        bool is_kept = measurement->test == chosen->items[column];
        for (size_t j = 0; is_kept && j < chosen->count; j++)
            is_kept = has_metric(&whole->results, chosen->items[j], measurement->metric->name);
        if (is_kept)
            *PUSH(arena, &run->results.measurements) = measurement;
    }
    return run;
}

static struct machine **machine_named(const struct machines *machines, const char *name)
{
    size_t i = 0;
    while (i + 1 < machines->count && !text_equal(machines->items[i]->name, name))
        i++;
    return &machines->items[i];
}

bool commands_to_columns(struct data *data, const struct options *options, struct diag *diag)
{
    struct arena *arena = &data->arena;
    const struct run_entry *entry = lone_hyperfine_run(data);
    struct batch batch;
    if (!entry)
        return true;
    if (!db_copy_run(data->db, arena, entry, &batch, diag))
        return false;
    const struct commands chosen = selected_commands(arena, &batch, options->selection.filter);
    if (chosen.count < 2)
        return true;

    const struct run *whole = batch.runs.items[0];
    batch.runs.count = 0;
    for (size_t i = 0; i < chosen.count; i++)
        *PUSH(arena, &batch.runs) = run_of_command(arena, whole, &chosen, i);
    struct machines stored;
    if (!db_store(data->db, &(struct store){.merge = MERGE_ALWAYS}, &batch, diag) ||
        !db_read_machines(data->db, arena, &stored, diag))
        return false;

    struct paired_column *columns = NEW(arena, struct paired_column, chosen.count);
    for (size_t i = 0; i < chosen.count; i++) {
        struct machine **machine = machine_named(&stored, batch.runs.items[i]->machine);
        (*machine)->name = whole->machine;
        (*machine)->orders->own_label = whole->order;
        columns[i] =
            (struct paired_column){batch.tests.keys.items[chosen.items[i]].text, .machines = {machine, 1, 1}};
    }
    data->machines = pair_columns(arena, columns, chosen.count, &(struct texts){0});
    data_settle(data, options);
    return true;
}

bool subjects_split_commands(struct job *job, struct subjects *subjects, struct diag *diag)
{
    const char *const *run_sets = job->options->run_sets;
    if (!lone_hyperfine_run(&job->data) || run_sets[CURRENT] || run_sets[PREVIOUS] || run_sets[BASELINE])
        return true;
    if (!commands_to_columns(&job->data, job->options, diag))
        return false;
    subjects->items[0] = (struct subject){.machine = job->data.machines.items[0]};
    return true;
}

bool shows_commands_as_columns(const struct data *data, const struct origin *origin)
{
    return origin->kind == ORIGIN_HISTORY && data->machines.count &&
           data->machines.items[0]->basis == BY_COLUMN;
}
