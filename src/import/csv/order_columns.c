#include "src/import/csv/order_columns.h"

#include <string.h>

static bool holds_results(const struct csv_column *column)
{
    return column->use == USE_UNDECIDED && column->cells.numbers && column->title.side != SIDE_CHANGE &&
           column->title.aggregate < WORD_DEVIATION;
}

/* True for "v2", "1.2.3", "r1042", a commit's hash or a date. "1.5" could be anything, so it is false. */
static bool names_a_revision(const char *name)
{
    int64_t unused;
    const size_t version = strspn(name, DIGITS ".");
    return (*name == 'v' && is_digit(name[1])) || (*name == 'r' && strspn(name + 1, DIGITS) >= 3) ||
           (is_digit(*name) && !name[version] && strchr(name, '.') != strrchr(name, '.')) ||
           (is_like_hash(name) && name[strspn(name, DIGITS)]) ||
           (!strpbrk(name, "/") && name[strspn(name, DIGITS)] &&
            date_parse(name, DATE_ORDER_UNKNOWN, &unused) == DATE_OK);
}

static void set_order_and_metric(struct csv_column *column, size_t order, const char *metric)
{
    column->title.topic = TOPIC_MEASURED;
    column->order = (uint32_t)order;
    column->metric = metric;
}

/* Makes orders of columns named after revisions, if there are several and no other column is measured. */
static void assign_revision_columns(struct csv_table *table)
{
    size_t revisions = 0;
    FOR_EACH_COLUMN(column, table) {
        const bool is_revision = holds_results(column) && names_a_revision(column->title.name);
        if (holds_results(column) && !is_revision && column->title.topic == TOPIC_MEASURED)
            return;
        revisions += is_revision;
    }
    FOR_EACH_COLUMN(column, table) {
        if (revisions > 1 && holds_results(column) && names_a_revision(column->title.name)) {
            set_order_and_metric(column, table->column_orders.count, "");
            *PUSH(table->arena, &table->column_orders) = column->title.name;
        }
    }
}

/* Whether every metric has one column on each side; sets `words` to what the table calls the sides. False for
 * "heap before" and "heap after" beside a time, and for a garbage collector's old and new generations. */
static bool has_both_sides(const struct csv_table *table, const char *words[SIDE_CHANGE])
{
    struct interner metrics = {0};
    size_t counts[SIDE_CHANGE] = {0};
    FOR_EACH_COLUMN(column, table) {
        const struct title *title = &column->title;
        if (!holds_results(column) || (!title->side && title->topic != TOPIC_MEASURED))
            continue;
        if (!title->side || has_word(title->words, "gen|generation|space") ||
            (words[title->side] && !text_equal(words[title->side], title->side_word)))
            return false;
        words[title->side] = title->side_word;
        counts[title->side]++;
        intern(table->arena, &metrics, title->name_without_side);
    }
    return metrics.keys.count && counts[SIDE_BEFORE] == metrics.keys.count &&
           counts[SIDE_AFTER] == metrics.keys.count;
}

/* Makes orders of the two sides, if any, as "old (FILE)": another file's "old" is another revision. */
static void assign_before_and_after(struct csv_table *table)
{
    const char *words[SIDE_CHANGE] = {0};
    if (!has_both_sides(table, words))
        return;
    for (enum comparison_side side = SIDE_BEFORE; side <= SIDE_AFTER; side++)
        *PUSH(table->arena, &table->column_orders) = arena_printf(
            table->arena, "%s (%s)", words[side], name_without_extensions(table->arena, table->source->path));
    FOR_EACH_COLUMN(column, table)
        if (holds_results(column) && column->title.side)
            set_order_and_metric(column, column->title.side == SIDE_AFTER, column->title.name_without_side);
}

void order_columns_assign(struct csv_table *table)
{
    if (table->labels[LABEL_VALUE] || table->labels[LABEL_ORDER] || table->labels[LABEL_TIME] ||
        table->source->options->order)
        return;
    assign_before_and_after(table);
    if (!table->column_orders.count)
        assign_revision_columns(table);
    if (!table->column_orders.count)
        return;
    FOR_EACH_COLUMN(column, table) {
        const bool is_derived =
            column->title.side == SIDE_CHANGE || text_equal(column->title.unit, "%") || !*column->title.words;
        if (column->use == USE_UNDECIDED && !column->metric && is_derived && !column->title.aggregate)
            column->use = USE_NONE;
    }
}
