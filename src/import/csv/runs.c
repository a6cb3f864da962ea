#include "src/import/csv/runs.h"

#include <string.h>

/* Groups of rows whose time cells are equal, and the time of each group or NO_TIME. */
struct row_times {
    struct row_groups groups;
    int64_t *of_group;
};

/* Sets the dialect's date order from the first date that shows whether its day or its month comes first. */
static void learn_date_order(struct dialect *dialect, const struct interner *dates)
{
    for (size_t i = 0; !dialect->date_order && i < dates->keys.count; i++) {
        const char *date = dates->keys.items[i].text;
        if (strspn(date, DIGITS) <= 2 && strpbrk(date, "/-"))
            dialect->date_order = date_infer_order(date);
    }
}

/* Reads a row's time from its time column, or else from an order like 25/12/2024; else gives NO_TIME. */
static bool read_time(struct arena *arena, const struct csv_table *table, uint32_t row, int64_t *time,
                      struct diag *diag)
{
    const struct csv_column *column = table->labels[table->labels[LABEL_TIME] ? LABEL_TIME : LABEL_ORDER];
    const char *date = csv_text(table, row, column),
               *clock = csv_text(table, row, table->labels[LABEL_CLOCK]);
    *time = NO_TIME;
    if (!*date || (!table->labels[LABEL_TIME] && !date_has_year_last(date)))
        return true;
    const struct field field = {arena_printf(arena, "%s%s%s", date, *clock ? " " : "", clock),
                                csv_cell_start(table, row, column)};
    return cell_time_read(table->source, &table->dialect, field, time, diag);
}

static int64_t row_time(const struct row_times *times, uint32_t row)
{
    return times->of_group[times->groups.of_row[row]];
}

static bool days_are_orders(const struct csv_table *table)
{
    return !table->labels[LABEL_ORDER] && table->labels[LABEL_TIME] && !table->source->options->order;
}

static struct row_groups group_by_day(struct arena *arena, const struct row_times *times)
{
    struct interner days = {0};
    uint32_t *of_row = NEW(arena, uint32_t, times->groups.row_count);
    for (uint32_t row = 0; row < times->groups.row_count; row++) {
        const int64_t time = row_time(times, row),
                      day = time / SECONDS_PER_DAY - (time % SECONDS_PER_DAY < 0);
        of_row[row] = intern_bytes(arena, &days, &day, sizeof day);
    }
    return (struct row_groups){of_row, times->groups.row_count, (uint32_t)days.keys.count};
}

struct row_groups runs_group_by_machine_parameters(struct arena *arena, const struct csv_table *table,
                                                   struct row_groups groups)
{
    FOR_EACH_COLUMN(column, table)
        if (column->use == USE_RUN_PARAMETER &&
            title_is_among(&column->title, &table->source->options->machine_by))
            groups = csv_group_by(arena, table, groups, column);
    return groups;
}

/* Reads the rows' times into `times`, and groups the rows by machine and order into `orders`. */
static bool group_by_time_and_order(struct arena *arena, struct csv_table *table, struct row_times *times,
                                    struct row_groups *orders, struct diag *diag)
{
    const struct distinct_cells dates =
        csv_distinct(arena, table, table->labels[table->labels[LABEL_TIME] ? LABEL_TIME : LABEL_ORDER]);
    learn_date_order(&table->dialect, &dates.texts);
    times->groups = csv_group_by(arena, table, dates.groups, table->labels[LABEL_CLOCK]);
    times->of_group = NEW(arena, int64_t, times->groups.count);
    bool *is_read = NEW(arena, bool, times->groups.count);
    for (uint32_t row = 0; row < table->row_count; row++) {
        const uint32_t group = times->groups.of_row[row];
        if (!is_read[group] && !read_time(arena, table, row, &times->of_group[group], diag))
            return false;
        is_read[group] = true;
    }
    *orders = days_are_orders(table) ? group_by_day(arena, times)
                                     : csv_distinct(arena, table, table->labels[LABEL_ORDER]).groups;
    *orders = csv_group_by(arena, table, *orders, table->labels[LABEL_MACHINE]);
    *orders = runs_group_by_machine_parameters(arena, table, *orders);
    return true;
}

bool runs_group_by_order(struct arena *arena, struct csv_table *table, struct row_groups *orders,
                         struct diag *diag)
{
    return group_by_time_and_order(arena, table, &(struct row_times){0}, orders, diag);
}

static const char *row_order_label(const struct csv_table *table, uint32_t row, int64_t time)
{
    if (!days_are_orders(table) || time == NO_TIME)
        return csv_name(table, row, table->labels[LABEL_ORDER]);
    const struct short_text day = date_iso(time);
    return arena_copy_part(table->arena, day.text, strcspn(day.text, "T"));
}

/* Adds the runs of the group whose first row is `row`. Fails if only some groups have an order. */
static bool add_group_runs(const struct csv_table *table, uint32_t row, int64_t time, struct run **runs,
                           struct diag *diag)
{
    const char *machine = csv_name(table, row, table->labels[LABEL_MACHINE]);
    for (size_t i = 0; i < table->column_orders.count; i++)
        runs[i] = sink_add_run(table->sink, machine, table->column_orders.items[i]);
    if (table->column_orders.count)
        return true;
    *runs = sink_add_run(table->sink, machine, row_order_label(table, row, time));
    const struct csv_column *column = table->labels[table->labels[LABEL_ORDER] ? LABEL_ORDER : LABEL_TIME];
    return !*(*runs)->order == !*table->sink->batch.runs.items[0]->order ||
           FAIL(diag, csv_locate(table, row, column),
                "the column \"%.60s\" is empty in some rows only; fill it in every row", column->title.text);
}

/* Makes the column a parameter of the runs; or gives a notice if it is measured or varies within a run. */
static void add_parameter(const struct csv_table *table, const struct row_runs *runs,
                          const struct csv_column *column)
{
    struct arena scratch = {0};
    if (csv_group_by(&scratch, table, runs->groups, column).count == runs->groups.count &&
        column->title.topic != TOPIC_MEASURED) {
        const struct group_members members = groups_members(&scratch, runs->groups);
        for (size_t i = 0; i < runs->groups.count * runs->per_group; i++) {
            const char *value = csv_name(table, members.rows[members.starts[i / runs->per_group]], column);
            sink_add_parameter(table->sink, runs->runs[i], SCOPE_RUN, column->title.name,
                               *value ? value : NULL);
        }
    } else {
        SINK_NOTICE(table->sink, source_locate(table->source, column->at),
                    "the column \"%.60s\" is not used; --key %s makes it part of the tests' names",
                    column->title.text, shell_quote(table->arena, column->title.text));
    }
    arena_release(&scratch);
}

/* Adds the runs of every group. A run's time is the earliest time among its rows. */
static bool add_all_runs(const struct csv_table *table, const struct row_times *times,
                         const struct row_runs *runs, struct diag *diag)
{
    for (uint32_t row = 0; row < table->row_count; row++) {
        struct run **own = &runs->runs[runs->groups.of_row[row] * runs->per_group];
        const int64_t time = row_time(times, row);
        if (!*own && !add_group_runs(table, row, time, own, diag))
            return false;
        if (time != NO_TIME && ((*own)->time == NO_TIME || time < (*own)->time))
            (*own)->time = time;
    }
    return true;
}

bool runs_create(struct csv_table *table, struct row_runs *runs, struct diag *diag)
{
    struct arena *arena = table->arena;
    struct row_times times;
    if (!group_by_time_and_order(arena, table, &times, &runs->groups, diag))
        return false;
    runs->groups = csv_group_by(arena, table, runs->groups, table->labels[LABEL_RUN]);
    runs->per_group = MAX(table->column_orders.count, 1);
    runs->runs = NEW(arena, struct run *, runs->groups.count * runs->per_group);
    if (!add_all_runs(table, &times, runs, diag))
        return false;
    FOR_EACH_COLUMN(column, table)
        if (column->use == USE_RUN_PARAMETER && (column->cells.numbers || column->cells.texts))
            add_parameter(table, runs, column);
    return true;
}
