/* `sql`: prints the answer to a read-only query, a batch of rows at a time. */
#include <math.h>
#include <string.h>

#include "db/query/query.h"
#include "ui/cli/messages.h"
#include "ui/cli/output.h"
#include "ui/workspace/open.h"

enum { BATCH_ROWS = 10000 }; /* in memory at once; people get a table for each batch */

static struct cell read_for_programs(struct cell_context context)
{
    const struct datum *datum = (const struct datum *)context.row + context.variant;
    if (datum->kind == DATUM_INTEGER || datum->kind == DATUM_FLAG)
        return (struct cell){datum->kind == DATUM_FLAG ? CELL_FLAG : CELL_COUNT, .integer = datum->integer};
    if (datum->kind == DATUM_REAL && isinf(datum->real))
        return text_cell(datum->real > 0 ? "Inf" : "-Inf");
    if (datum->kind == DATUM_REAL)
        return value_cell(datum->real, "");
    return text_cell(datum->kind == DATUM_TEXT ? datum->text : NULL);
}

/* The cell for people: it rounds nothing, and spells out NULL and the empty text. */
static struct cell read_for_people(struct cell_context context)
{
    const struct cell cell = read_for_programs(context);
    if (!cell.kind || (cell.kind == CELL_TEXT && !*cell.text))
        return styled_cell(text_cell(cell.kind ? "''" : "NULL"), STYLE_FAINT);
    return cell.kind == CELL_COUNT ? cell : text_cell(cell_raw(context.arena, cell));
}

static struct table empty_table(struct arena *arena, struct texts names, bool is_human_readable)
{
    struct column *columns = NEW(arena, struct column, names.count);
    for (size_t i = 0; i < names.count; i++)
        columns[i] = (struct column){names.items[i], names.items[i],
                                     is_human_readable ? read_for_people : read_for_programs, .variant = i,
                                     .is_always_drawn = true};
    return (struct table){.columns = columns, .column_count = names.count};
}

static bool begin_document(struct job *job, const struct table *table, struct diag *diag)
{
    struct printer *printer = &job->printer;
    if (!output_open(job, diag))
        return false;
    printer->width = printer->format->is_human_readable ? 0 : printer->width; /* so that nothing is cut */
    printer->quotes_empty_text = true;
    print_begin(printer, &(struct preface){.table = table, .notices = job->workspace.notices});
    return true;
}

/* Fetches and prints the next rows, and opens the output once the first fetch has succeeded. */
static bool print_batch(struct job *job, struct user_query *query, struct table table, bool *has_more,
                        struct diag *diag)
{
    struct arena arena = {0};
    struct datum_rows rows;
    const bool ok = db_query_fetch(query, &arena, BATCH_ROWS, &rows, diag) &&
                    (job->printer.rows || begin_document(job, &table, diag));
    for (size_t i = 0; i < rows.count; i++)
        *PUSH(&arena, &table.rows) = rows.items[i];
    if (ok && rows.count && job->printer.rows)
        print_gap(&job->printer);
    if (ok)
        print_rows(&job->printer, &table);
    job->is_output_partial = !ok;
    *has_more = ok && rows.count == BATCH_ROWS && !ferror(job->printer.out);
    arena_release(&arena);
    return ok;
}

static bool print_answer(struct job *job, struct user_query *query, struct diag *diag)
{
    const bool is_human_readable = output_is_human_readable(job);
    const struct table table = empty_table(job->arena, db_query_columns(query), is_human_readable);
    for (bool has_more = true; has_more;)
        if (!print_batch(job, query, table, &has_more, diag))
            return false;
    print_end(&job->printer);
    if (is_human_readable && !job->printer.rows)
        message_print("no rows%s", job->workspace.machines.count ? "" : "; the cache holds no runs");
    return true;
}

static bool run(struct job *job, struct diag *diag)
{
    if (!job->words.count)
        return FAIL(diag, NOWHERE, "sql needs a query, as in `benchtop sql 'SELECT count(*) FROM samples'`");
    const struct input_spec input = {.paths = {job->words.items + 1, job->words.count - 1, 0}};
    if (input.paths.count && !job->words.items[0][strcspn(job->words.items[0], BLANKS "(*")])
        return FAIL(diag, NOWHERE, "the query comes first, and is one word for the shell: put it in quotes");
    if (!workspace_open(&job->workspace, &input, diag))
        return false;
    struct user_query *query = /* Ctrl-C needs no handler, as nothing is ever half written */
        db_query_open(job->workspace.db, job->arena, &job->workspace.machines, job->words.items[0], diag);
    if (!query)
        return false;
    const bool ok = print_answer(job, query, diag);
    db_query_close(query);
    return ok;
}

static void print_tables(void)
{
    puts("\nTables:\n"
         "  samples    machine \"order\" run time test metric unit better exact status hash\n"
         "             value statistic n stddev standing, as in `export`; and by name,\n"
         "             position (of the order in its history), sample (1, 2...),\n"
         "             run_id and excluded\n"
         "  run        id order_id digest time source format tests samples\n"
         "  parameter  run_id scope key value\n"
         "  orders     id machine_id label\n"
         "  machine    id name\n"
         "  note       machine orders test metric state text link time\n"
         "  setting    key machine orders test metric digest value\n"
         "  commits    label hash depth line time subject\n"
         "  run_commit run_id hash time subject url\n"
         "benchtop-cache(5) has the rest. `=` and IN on the machine, \"order\", test and\n"
         "metric of samples read only what they need.");
}

const struct command sql_command = {
    .name = "sql",
    .arguments = "QUERY [PATH...]",
    .summary = "Query the results with read-only SQL",
    .topic = TOPIC_STORE,
    .label = "query the samples",
    .manual = "benchtop-import",
    .details = "QUERY is one statement in SQLite's dialect. Values are in base units, such as\n"
               "seconds and bytes.\n"
               "With PATHs, it reads those files or folders and stores nothing. Without any, it\n"
               "reads the cache, which `benchtop import` fills.\n",
    .examples = "  benchtop sql 'SELECT test, metric, avg(value) FROM samples GROUP BY 1, 2' ./ci\n"
                "  benchtop sql \"SELECT [order], min(value) FROM samples WHERE test = 'crc/32'\n"
                "    AND metric = 'execution_time' GROUP BY machine, position\"\n"
                "  benchtop sql \"SELECT DISTINCT machine, test FROM samples WHERE status='fail'\"\n"
                "  benchtop sql \"SELECT p.value AS kernel, test, metric, avg(s.value)\n"
                "    FROM parameter p JOIN samples s USING (run_id) WHERE key = 'kernel'\n"
                "    GROUP BY 1, 2, 3\" -o by-kernel.csv\n",
    .flag_groups = FLAGS_CACHE | FLAGS_READING | FLAGS_PRINTING,
    .run = run,
    .print_more_help = print_tables,
};
