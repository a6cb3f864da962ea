#include "src/import/csv/order_columns.h"

#include <string.h>

static bool holds_results(const struct csv_column *column)
{
    return column->use == USE_UNDECIDED && column->cells.numbers && column->title.side != SIDE_CHANGE &&
           column->title.aggregate < WORD_DEVIATION;
}

/* "v2", "1.2.3", "r1042", a commit's hash or a date. "1.5" could be anything. */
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

static void assign(struct csv_column *column, size_t order, const char *metric)
{
    column->title.topic = TOPIC_MEASURED;
    column->order = (uint32_t)order;
    column->metric = metric;
}

static void find_revisions(struct csv_table *table)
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
            assign(column, table->column_orders.count, "");
            *PUSH(table->arena, &table->column_orders) = column->title.name;
        }
    }
}

/* Whether every metric has one column on each side. Beside a time, "heap before" and "heap after" are no
 * orders. Nor are a collector's old and new generations. `words` gets what the table calls the sides. */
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

/* The orders carry the file's name, since another file's "before" is another revision. */
static void find_sides(struct csv_table *table)
{
    const char *words[SIDE_CHANGE] = {0};
    if (!has_both_sides(table, words))
        return;
    for (enum comparison_side side = SIDE_BEFORE; side <= SIDE_AFTER; side++)
        *PUSH(table->arena, &table->column_orders) = arena_printf(
            table->arena, "%s (%s)", words[side], name_without_extensions(table->arena, table->source->path));
    FOR_EACH_COLUMN(column, table)
        if (holds_results(column) && column->title.side)
            assign(column, column->title.side == SIDE_AFTER, column->title.name_without_side);
}

void column_orders_find(struct csv_table *table)
{
    if (table->labels[LABEL_VALUE] || table->labels[LABEL_ORDER] || table->labels[LABEL_TIME] ||
        table->source->options->order)
        return;
    find_sides(table);
    if (!table->column_orders.count)
        find_revisions(table);
    if (!table->column_orders.count)
        return;
    FOR_EACH_COLUMN(column, table) {
        const bool is_derived =
            column->title.side == SIDE_CHANGE || text_equal(column->title.unit, "%") || !*column->title.words;
        if (column->use == USE_UNDECIDED && !column->metric && is_derived && !column->title.aggregate)
            column->use = USE_NONE;
    }
}
