#include "ui/views/report/parameters.h"

#include "db/read/catalog.h"
#include "ui/views/catalog/runs.h"
#include "ui/views/rows.h"

struct parameter_row {
    const struct run_entry *run; /* must be first: the cell readers of runs.h cast a row to this */
    struct parameter parameter;
};

static struct cell read_scope(struct cell_context at)
{
    return text_cell(((const struct parameter_row *)at.row)->parameter.scope == SCOPE_MACHINE ? "machine"
                                                                                              : "run");
}

static const struct column columns[] = {
    {"machine", "Machine", read_run_machine, .drop_order = 1, .min_width = 12},
    {"order", "Order", read_run_order, .min_width = 12},
    {"run", "Run", read_run_number, .drop_order = 2},
    {"scope", "Of", read_scope, .drop_order = 3},
    {"key", "Parameter", READ_MEMBER(parameter_row, parameter.key), .min_width = 16},
    {"value", "Value", READ_MEMBER(parameter_row, parameter.value), .min_width = 16},
};

struct table parameters_table(void)
{
    return TABLE_OF(columns);
}

bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag)
{
    struct parameters parameters;
    if (!db_read_run_parameters(db, arena, run, &parameters, diag))
        return false;
    for (size_t i = 0; i < parameters.count; i++)
        ADD_ROW(arena, table, struct parameter_row, run, parameters.items[i]);
    return true;
}
