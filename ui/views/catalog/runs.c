#include "ui/views/catalog/runs.h"

#include "src/base/text.h"
#include "ui/views/catalog/notes.h"
#include "ui/views/history/commits.h"
#include "ui/views/rows.h"

enum { FIRST, LAST };

struct listed_run {
    struct run_row row; /* must be first: the cell readers cast a row to this, or to its `run` */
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

struct cell run_set_time_cell(struct run_set run_set)
{
    return time_cell(run_set.run ? run_set_runs(run_set).first->time : order_date(run_set.order));
}

struct cell read_run_machine(struct cell_context at)
{
    return text_cell(run_at(at)->order->machine->name);
}

struct cell read_run_order(struct cell_context at)
{
    return order_cell(run_at(at)->order);
}

static struct cell read_brief_order(struct cell_context at)
{
    struct cell cell = read_run_order(at);
    cell.text = brief_label(at.arena, (struct run_set){run_at(at)->order, 0});
    return cell;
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
    return styled_cell(text_cell(roles.count ? texts_join(at.arena, &roles, ", ") : NULL), STYLE_BOLD);
}

/* The variants of these two are offsets in struct run_entry. */
static struct cell read_count_in_run(struct cell_context at)
{
    return count_cell((size_t)MEMBER_AT(int64_t, run_at(at), at.variant));
}

static struct cell read_run_text(struct cell_context at)
{
    return text_cell(MEMBER_AT(const char *, run_at(at), at.variant));
}

/* "excluded", or else "pinned" for the baseline, or else the state of the note on the order's event. */
static struct cell read_state(struct cell_context at)
{
    const struct order *order = run_at(at)->order;
    if (run_at(at)->is_excluded)
        return styled_cell(ranked_cell("excluded", STATE_COUNT), STYLE_ODD);
    if (order == order->machine->pinned_baseline)
        return styled_cell(ranked_cell("pinned", STATE_COUNT), STYLE_BOLD);
    return note_cell(notes_find_for_series(&order->machine->notes, order->label, "", NULL), NOTE_STATE);
}

static struct cell read_commit_subject(struct cell_context at)
{
    const struct commit *commit = run_at(at)->order->commit;
    return text_cell(commit && *commit->subject ? commit->subject : NULL);
}

struct cell read_commit_time(struct cell_context at)
{
    return time_cell(order_commit_time(run_at(at)->order));
}

static const struct column run_columns[] = {
    {"mark", "", read_mark, .is_display_only = true},
    {"role", "Role", read_roles, .is_display_only = true, .is_always_drawn = true},
    {"machine", "Machine", read_run_machine, .drop_order = 1, .min_width = 12, .grouping = GROUP_BY_TEXT},
    {"order", .read = read_run_order},
    {"brief_order", "Order", read_brief_order, .is_display_only = true, .min_width = 14,
     .is_always_drawn = true},
    {"run", "Run", read_run_number, .drop_order = 2},
    {"time", "Time (UTC)", read_run_time, .drop_order = 3},
    {"tests", "Tests", read_count_in_run, offsetof(struct run_entry, test_count), .drop_order = 4},
    {"samples", "Samples", read_count_in_run, offsetof(struct run_entry, sample_count), .drop_order = 5},
    {"format", "Format", read_run_text, offsetof(struct run_entry, format), .drop_order = 7},
    {"source", "Source", read_run_text, offsetof(struct run_entry, source), .drops_first = true,
     .drop_order = 6, .min_width = 16},
    {"state", "State", .read = read_state},
    {"commit_time", "Committed", read_commit_time, .drop_order = 3},
    {"subject", "Commit", read_commit_subject, .drop_order = 1, .min_width = 20},
};

static uint64_t identify_run(const void *row)
{
    return (uint64_t)((const struct run_row *)row)->run->id;
}

struct table runs_table(void)
{
    return IDENTIFIED_TABLE_OF(run_columns, identify_run);
}

void runs_add(struct arena *arena, struct table *table, struct run_row row)
{
    ADD_ROW(arena, table, struct listed_run, row, .is_marked = false);
}

void runs_add_marked(struct arena *arena, struct table *table, struct run_row row)
{
    ADD_ROW(arena, table, struct listed_run, row, .is_marked = true);
}

static struct cell read_first_or_last_order(struct cell_context at)
{
    const struct machine *machine = at.row;
    return text_cell(machine->orders[at.variant == FIRST ? 0 : machine->order_count - 1].label);
}

static struct cell read_sorted_by(struct cell_context at)
{
    return text_cell(machine_basis_name(at.row));
}

static const struct column machine_columns[] = {
    {"machine", "Machine", READ_MEMBER(machine, name), .min_width = 20},
    {"orders", "Orders", READ_MEMBER(machine, order_count)},
    {"runs", "Runs", READ_MEMBER(machine, run_count)},
    {"first_order", "First", read_first_or_last_order, FIRST, .drop_order = 2, .min_width = 12},
    {"last_order", "Last", read_first_or_last_order, LAST, .drop_order = 1, .min_width = 12},
    {"sorted_by", "Sorted by", read_sorted_by, .drop_order = 3},
};

struct table machines_table(void)
{
    return TABLE_OF(machine_columns);
}
