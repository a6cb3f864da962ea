#include "ui/cli/commands/trace/part.h"

enum { MAX_ROWS = 15 }; /* of a table, until --all */

void print_trace_part(struct job *job, struct table table)
{
    const size_t count = table.rows.count;
    if (!count)
        return;
    table.rows.count = job->options->wants_all ? count : MIN(count, MAX_ROWS);
    print_gap(&job->printer);
    print_rows(&job->printer, &table);
    if (table.rows.count < count)
        print_line(&job->printer, STYLE_FAINT, "  and %zu more; --all shows them", count - table.rows.count);
}
