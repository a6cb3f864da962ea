#include "ui/workspace/bookmarked_columns.h"

#include "db/write/bookmark.h"
#include "src/analysis/compare/comparison.h"
#include "src/analysis/compare/machine_pairing.h"

/* The column's copy of the run's machine, which starts with no runs, and has one order for all that it gets.
 */
static struct machine *machine_in_column(struct arena *arena, struct paired_column *column,
                                         const struct run_entry *run)
{
    const struct machine *original = run->order->machine;
    for (size_t i = 0; i < column->machines.count; i++)
        if (column->machines.items[i]->id == original->id)
            return column->machines.items[i];
    struct machine *copy = *PUSH(arena, &column->machines) = NEW(arena, struct machine, 1);
    *copy = *original;
    copy->runs = NEW(arena, struct run_entry, original->run_count);
    copy->run_count = 0;
    copy->orders = NEW(arena, struct order, 1);
    copy->order_count = 1;
    copy->orders->stored_label = run->order->label;
    return copy;
}

/* False if the column has the run already. */
static bool add_run(struct arena *arena, struct paired_column *column, const struct run_entry *run)
{
    struct machine *machine = machine_in_column(arena, column, run);
    for (size_t i = 0; i < machine->run_count; i++)
        if (machine->runs[i].id == run->id)
            return false;
    if (!text_equal(machine->orders->stored_label, run->order->label))
        machine->orders->stored_label = NULL;
    machine->runs[machine->run_count] = *run;
    machine->runs[machine->run_count++].stored_order = run->order;
    return true;
}

bool restore_bookmarked_columns(struct workspace *workspace, struct diag *diag)
{
    struct arena *arena = &workspace->arena;
    struct bookmark bookmark;
    VEC(struct paired_column) columns = {0};
    if (!db_read_bookmark(workspace->db, arena, &bookmark, diag))
        return false;
    for (size_t i = 0; i < bookmark.column_runs.count; i++) {
        const struct column_run *entry = &bookmark.column_runs.items[i];
        const struct run_set found = find_run_set(&workspace->machines, entry->run.machine, entry->run.label);
        if (!i || !text_equal(entry->column, entry[-1].column))
            PUSH(arena, &columns)->label = entry->column;
        if (!found.order || !add_run(arena, &columns.items[columns.count - 1], run_set_runs(found).first))
            return true;
    }
    if (columns.count < 2 || columns.count > MAX_COMPARED_COLUMNS)
        return true;
    struct texts notices = {0};
    workspace->machines = pair_columns(arena, columns.items, columns.count, &notices);
    workspace->columns = COLUMNS_OF_BUNDLE;
    for (size_t i = 0; i < notices.count; i++)
        workspace_notice(workspace, "%s", notices.items[i]);
    return true;
}
