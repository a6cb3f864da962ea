#include "ui/views/report/parameters.h"

#include "db/read/catalog.h"
#include "ui/views/catalog/runs.h"

struct parameter_row {
    const struct run_entry *run; /* first, for the columns of runs.h */
    const struct parameter *parameter;
};

static const struct parameter *parameter_at(struct cell_context at)
{
    return ((const struct parameter_row *)at.row)->parameter;
}

static struct cell read_scope(struct cell_context at)
{
    return text_cell(parameter_at(at)->scope == SCOPE_MACHINE ? "machine" : "run");
}

static struct cell read_key(struct cell_context at)
{
    return text_cell(parameter_at(at)->key);
}

static struct cell read_value(struct cell_context at)
{
    return text_cell(parameter_at(at)->value);
}

static const struct column columns[] = {
    {"machine", "Machine", read_run_machine, .drop_order = 1, .min_width = 12},
    {"order", "Order", read_run_order, .min_width = 12},
    {"run", "Run", read_run_number, .drop_order = 2},
    {"scope", "Of", read_scope, .drop_order = 3},
    {"key", "Parameter", read_key, .min_width = 16},
    {"value", "Value", read_value, .min_width = 16},
};

struct table parameters_table(void)
{
    return TABLE_OF(columns);
}

bool parameters_add(struct db *db, struct arena *arena, struct table *table, const struct run_entry *run,
                    struct diag *diag)
{
    struct parameters parameters;
    if (!db_read_parameters(db, arena, run, &parameters, diag))
        return false;
    struct parameter_row *rows = NEW(arena, struct parameter_row, parameters.count);
    for (size_t i = 0; i < parameters.count; i++) {
        rows[i] = (struct parameter_row){run, &parameters.items[i]};
        *PUSH(arena, &table->rows) = &rows[i];
    }
    return true;
}
