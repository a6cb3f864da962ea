#include "ui/views/catalog/runs.h"

#include <string.h>

#include "src/base/text.h"
#include "ui/views/catalog/notes.h"

enum { FIRST, LAST };

struct listed_run {
    struct run_row row;
    bool is_marked;
};

static const struct run_entry *run_at(struct cell_context at)
{
    return *(const struct run_entry *const *)at.row;
}

struct cell order_cell(const struct order *order)
{
    return ranked_cell(order->label, order - order->machine->orders);
}

struct cell read_run_machine(struct cell_context at)
{
    return text_cell(run_at(at)->order->machine->name);
}

struct cell read_run_order(struct cell_context at)
{
    return order_cell(run_at(at)->order);
}

struct cell read_run_number(struct cell_context at)
{
    return count_cell(run_at(at)->number);
}

struct cell read_run_time(struct cell_context at)
{
    return time_cell(run_at(at)->time);
}

static struct cell read_mark(struct cell_context at)
{
    return text_cell(((const struct listed_run *)at.row)->is_marked ? "●" : NULL);
}

static struct cell read_roles(struct cell_context at)
{
    const struct run_row *row = at.row;
    struct texts roles = {0};
    for (enum role role = 0; row->run_sets && role < ROLE_COUNT; role++)
        if (run_set_contains(row->run_sets[role], row->run))
            *PUSH(at.arena, &roles) = role_names[role];
    return styled(text_cell(roles.count ? texts_join(at.arena, &roles, ", ") : NULL), STYLE_BOLD);
}

static struct cell read_tests(struct cell_context at)
{
    return count_cell((size_t)run_at(at)->test_count);
}

static struct cell read_samples(struct cell_context at)
{
    return count_cell((size_t)run_at(at)->sample_count);
}

static struct cell read_format(struct cell_context at)
{
    return text_cell(run_at(at)->format);
}

static struct cell read_source(struct cell_context at)
{
    return text_cell(run_at(at)->source);
}

static struct cell read_state(struct cell_context at)
{
    const struct order *order = run_at(at)->order;
    if (run_at(at)->is_excluded)
        return styled(ranked_cell("excluded", STATE_COUNT), STYLE_ODD);
    if (order == order->machine->pinned)
        return styled(ranked_cell("pinned", STATE_COUNT), STYLE_ODD);
    return note_cell(notes_find(&order->machine->notes, order->label, "", NULL), NOTE_STATE);
}

static struct cell read_subject(struct cell_context at)
{
    return text_cell(run_at(at)->order->commit ? run_at(at)->order->commit->subject : NULL);
}

static struct cell read_commit_time(struct cell_context at)
{
    return time_cell(run_at(at)->order->commit ? run_at(at)->order->commit->time : NO_TIME);
}

static const struct column run_columns[] = {
    {"mark", "", read_mark, .is_display_only = true},
    {"role", "Role", read_roles, .is_display_only = true},
    {"machine", "Machine", read_run_machine, .drop_order = 1, .min_width = 12},
    {"order", "Order", read_run_order, .min_width = 14},
    {"run", "Run", read_run_number, .drop_order = 2},
    {"time", "Time (UTC)", read_run_time, .drop_order = 3},
    {"tests", "Tests", read_tests, .drop_order = 4},
    {"samples", "Samples", read_samples, .drop_order = 5},
    {"format", "Format", read_format, .drop_order = 7},
    {"source", "Source", read_source, .drop_order = 6, .min_width = 16},
    {"state", "State", .read = read_state},
    {"commit_time", "Committed", read_commit_time, .drop_order = 3},
    {"subject", "Commit", read_subject, .drop_order = 1, .min_width = 20},
};

static uint64_t identify_run(const void *row)
{
    return (uint64_t)((const struct run_row *)row)->run->id;
}

struct table runs_table(void)
{
    struct table table = TABLE_OF(run_columns);
    table.identify = identify_run;
    return table;
}

static void add_listed(struct arena *arena, struct table *table, struct listed_run run)
{
    *PUSH(arena, &table->rows) = memcpy(NEW(arena, struct listed_run, 1), &run, sizeof run);
}

void runs_add(struct arena *arena, struct table *table, struct run_row row)
{
    add_listed(arena, table, (struct listed_run){row, false});
}

void runs_add_marked(struct arena *arena, struct table *table, struct run_row row)
{
    add_listed(arena, table, (struct listed_run){row, true});
}

static const struct machine *machine_at(struct cell_context at)
{
    return at.row;
}

static struct cell read_name(struct cell_context at)
{
    return text_cell(machine_at(at)->name);
}

static struct cell read_order_count(struct cell_context at)
{
    return count_cell(machine_at(at)->order_count);
}

static struct cell read_run_count(struct cell_context at)
{
    return count_cell(machine_at(at)->run_count);
}

static struct cell read_end(struct cell_context at)
{
    const struct machine *machine = at.row;
    return text_cell(machine->orders[at.variant == FIRST ? 0 : machine->order_count - 1].label);
}

static struct cell read_basis(struct cell_context at)
{
    return text_cell(machine_basis_name(machine_at(at)));
}

static const struct column machine_columns[] = {
    {"machine", "Machine", read_name, .min_width = 20},
    {"orders", "Orders", .read = read_order_count},
    {"runs", "Runs", .read = read_run_count},
    {"first_order", "First", read_end, FIRST, .drop_order = 2, .min_width = 12},
    {"last_order", "Last", read_end, LAST, .drop_order = 1, .min_width = 12},
    {"sorted_by", "Sorted by", read_basis, .drop_order = 3},
};

struct table machines_table(void)
{
    return TABLE_OF(machine_columns);
}
