/* Reads CSV, TSV and Markdown tables. A long table has a "value" column and a row for each sample; a wide
 * table has a column for each metric. All is loaded first, since only all its cells show what a column is. */
#include "src/import/csv/commit_columns.h"
#include "src/import/csv/keys.h"
#include "src/import/csv/labels.h"
#include "src/import/csv/load.h"
#include "src/import/csv/metrics.h"
#include "src/import/csv/order_columns.h"
#include "src/import/csv/rows.h"
#include "src/import/csv/summary_rows.h"
#include "src/import/format.h"

/* Decides the use of every column, and drops the rows that only sum up or describe other rows. */
static bool analyse_table(struct csv_table *table, struct diag *diag)
{
    if (!labels_assign(table, diag))
        return false;
    summary_rows_drop_unnamed(table);
    order_columns_assign(table);
    if (!keys_choose(table, diag))
        return false;
    commit_columns_assign(table);
    return metrics_assign(table, diag) && summary_rows_drop_named(table, diag);
}

static bool has_measurements(const struct batch *batch)
{
    for (size_t i = 0; i < batch->runs.count; i++)
        if (batch->runs.items[i]->results.measurements.count)
            return true;
    return false;
}

/* The remark that the header has more fields than any row, which shifts values to the wrong column if a field
 * is missing before them; NULL if some row is as long as the header. */
static const char *describe_short_rows(const struct csv_table *table)
{
    size_t longest = 0;
    for (size_t i = 0; i < table->row_count; i++)
        longest = MAX(longest, table->rows[i].cell_count);
    if (longest == table->columns.count)
        return NULL;
    return arena_printf(table->arena,
                        "the header has %zu fields, but no row has more than %zu, so \"%.60s\" is empty; "
                        "is a column missing from the rows?",
                        table->columns.count, longest, table->columns.items[longest].title.text);
}

static bool read_rows(struct csv_table *table, struct diag *diag)
{
    const char *remark = describe_short_rows(table);
    const bool ok = analyse_table(table, diag) && rows_read(table, diag);
    if (remark && ok && !table->labels[LABEL_VALUE]) /* check_width() has seen to a column called value */
        SINK_NOTICE(table->sink, source_locate(table->source, table->columns.items->at), "%s", remark);
    else if (remark && !ok)
        diag_set(diag, NOWHERE, "%s; %s", arena_copy(table->arena, diag->text), remark);
    return ok;
}

static bool read_table(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct csv_table table = {.source = source, .sink = sink, .arena = sink->arena};
    if (!csv_load(&table, diag) || (table.row_count && !read_rows(&table, diag)))
        return false;
    return (table.row_count && (has_measurements(&sink->batch) || !sink->unusable)) ||
           FAIL(diag, source_locate(source, table.first_row), "the table has no values below its header");
}

const struct format csv_format = {
    .name = "csv",
    .summary = "CSV, TSV or a Markdown table, long or wide",
    .kind = FORMAT_GENERIC,
    .recognise = csv_has_header,
    .read = read_table,
};
