#include "ui/views/report/parameters.h"

#include <string.h>

#include "db/read/catalog.h"
#include "ui/views/catalog/runs.h"

struct parameter_row {
    const struct run_entry *run; /* first, for the columns of runs.h */
    const struct parameter *parameter;
};

/* As the cache sorts them; NULL is past the end. */
static int compare_keys(const struct parameter *a, const struct parameter *b)
{
    if (!a || !b)
        return a ? -1 : 1;
    return a->scope != b->scope ? COMPARE(a->scope, b->scope) : strcmp(a->key, b->key);
}

static void add_difference(struct arena *arena, struct texts *differences, const char *key,
                           const struct parameter *before, const struct parameter *after)
{
    if ((before && after && text_equal(before->value, after->value)) ||
        is_one_of(key, "start_time|end_time|id|order_id|order_by"))
        return;
    *PUSH(arena, differences) = arena_printf(arena, "%s %s → %s", key, before ? before->value : "(none)",
                                             after ? after->value : "(none)");
}

bool read_differences(struct db *db, struct arena *arena, struct run_set from, struct run_set to,
                      struct texts *differences, struct diag *diag)
{
    struct parameters old, new;
    if (!from.order || !to.order)
        return true;
    if (!db_read_parameters(db, arena, run_set_runs(from).end - 1, &old, diag) ||
        !db_read_parameters(db, arena, run_set_runs(to).end - 1, &new, diag))
        return false;
    for (size_t i = 0, j = 0; i < old.count || j < new.count;) {
        const int order =
            compare_keys(i < old.count ? &old.items[i] : NULL, j < new.count ? &new.items[j] : NULL);
        const struct parameter *before = order <= 0 ? &old.items[i++] : NULL,
                               *after = order >= 0 ? &new.items[j++] : NULL;
        if (after ? !text_equal(after->value, to.order->label) : before != NULL)
            add_difference(arena, differences, (after ? after : before)->key, before, after);
    }
    return true;
}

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
