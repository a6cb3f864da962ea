#include "src/import/csv/commit_columns.h"

#include "src/import/csv/labels.h"
#include "src/model/stated_commit.h"

/* Whether each cell that is filled has the row's order in it, as a link to a commit has the hash. */
static bool mentions_orders(const struct csv_table *table, const struct csv_column *column)
{
    for (uint32_t row = 0; row < table->row_count; row++) {
        const char *text = csv_text(table, row, column);
        if (*text && !strstr(text, csv_text(table, row, table->labels[LABEL_ORDER])))
            return false;
    }
    return true;
}

/* Whether the cells that are filled are dates. A "commit time" may be a database's measurement instead, so
 * only under another title is a number taken for seconds since 1970. */
static bool has_only_dates(const struct csv_table *table, const struct csv_column *column)
{
    const bool allows_seconds = has_word(column->title.words, "date|datetime|timestamp|at");
    int64_t unused;
    for (uint32_t row = 0; row < table->row_count; row++) {
        const char *text = csv_text(table, row, column);
        if (*text && !(allows_seconds && is_epoch_seconds(text)) &&
            date_parse(text, DATE_ORDER_UNKNOWN, &unused) == DATE_INVALID)
            return false;
    }
    return true;
}

/* The column's commit_field, or -1. A bare "subject" or "url" counts only beside orders that are hashes. */
static int32_t field_of(const struct csv_table *table, const struct csv_column *column)
{
    const char *title = column->title.words;
    const struct csv_column *orders = table->labels[LABEL_ORDER];
    const int32_t field = commit_field_named(title);
    if (field >= 0 || !is_one_of(title, "subject|url|link") || !orders || !holds_hashes(table, orders))
        return field != COMMIT_DATE || has_only_dates(table, column) ? field : -1;
    return is_one_of(title, "subject") ? COMMIT_SUBJECT : mentions_orders(table, column) ? COMMIT_URL : -1;
}

void commit_columns_assign(struct csv_table *table)
{
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_UNDECIDED || table->column_orders.count)
            continue;
        const int32_t field = column->cells.texts || column->cells.numbers ? field_of(table, column) : -1;
        if (field == COMMIT_DATE || (field >= 0 && column->cells.texts))
            column->use = USE_COMMIT;
    }
}

/* A date in ISO form, by the table's order of day and month; NULL if that is unclear. */
static const char *plain_date(const struct csv_table *table, const char *text, enum date_order order)
{
    int64_t time;
    return date_parse(text, order, &time) == DATE_OK ? arena_copy(table->arena, date_iso(time).text) : NULL;
}

static void read_column(const struct csv_table *table, const struct row_runs *runs,
                        const struct csv_column *column, const struct group_members *members)
{
    const enum commit_field field = (enum commit_field)field_of(table, column);
    enum date_order order = table->dialect.date_order;
    for (uint32_t i = 0; field == COMMIT_DATE && !order && i < runs->groups.count; i++)
        order = date_infer_order(csv_text(table, members->rows[members->starts[i]], column));
    for (uint32_t i = 0; i < runs->groups.count; i++) {
        const char *text = csv_name(table, members->rows[members->starts[i]], column);
        run_state_commit(table->arena, runs->runs[i], field,
                         field == COMMIT_DATE && !is_epoch_seconds(text) ? plain_date(table, text, order)
                                                                         : text);
    }
}

void commit_columns_read(const struct csv_table *table, const struct row_runs *runs)
{
    FOR_EACH_COLUMN(column, table) {
        if (column->use != USE_COMMIT)
            continue;
        struct arena scratch = {0};
        const struct group_members members = groups_members(&scratch, runs->groups);
        if (csv_group_by(&scratch, table, runs->groups, column).count == runs->groups.count)
            read_column(table, runs, column, &members);
        else
            SINK_NOTICE(table->sink, source_locate(table->source, column->at),
                        "the column \"%.60s\" is not used, since it differs between the rows of one run",
                        column->title.text);
        arena_release(&scratch);
    }
}
