#include "tests/support/tsv.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static struct texts split(char *text, const char *separator)
{
    struct texts parts = {0};
    do
        *PUSH(&scratch, &parts) = strsep(&text, separator);
    while (text);
    return parts;
}

struct tsv tsv_parse(const char *text)
{
    const struct texts lines = split(arena_copy(&scratch, text), "\n");
    struct tsv table = {.header = split((char *)lines.items[0], "\t")};
    for (size_t i = 1; i < lines.count; i++)
        if (*lines.items[i])
            *PUSH(&scratch, &table.rows) = split((char *)lines.items[i], "\t");
    return table;
}

const char *tsv_text(const struct tsv *table, size_t row, const char *column)
{
    size_t i = 0;
    while (i < table->header.count && !text_equal(table->header.items[i], column))
        i++;
    if (row >= table->rows.count || i >= table->rows.items[row].count)
        cr_assert_fail("no column %s in row %zu", column, row);
    return table->rows.items[row].items[i];
}

double tsv_number(const struct tsv *table, size_t row, const char *column)
{
    const char *text = tsv_text(table, row, column);
    return *text ? strtod(text, NULL) : NAN;
}

const char *tsv_row(const struct tsv *table, size_t row, const char *columns)
{
    struct texts cells = split(arena_copy(&scratch, columns), " ");
    for (size_t i = 0; i < cells.count; i++)
        cells.items[i] = tsv_text(table, row, cells.items[i]);
    return texts_join(&scratch, &cells, "|");
}

const char *columns_of(const char *columns, const char *arguments)
{
    const struct tsv table = tsv_parse(output_of("benchtop %s --format tsv", arguments));
    struct texts lines = {0};
    for (size_t i = 0; i < table.rows.count; i++)
        *PUSH(&scratch, &lines) = tsv_row(&table, i, columns);
    return texts_join(&scratch, &lines, "\n");
}

void expect_same_in_logs(const char *path)
{
    static const char *const filters[] = {
        "sed 's/$/\\r/'",
        "{ printf '\\357\\273\\277'; cat; }",
        "sed 's/.*/\033[32m&\033[0m/'",
        "{ echo 'Run the benchmarks'; cat; echo 'Done, with status 0'; }",
        "{ echo '##[group]Run'; cat; echo 'Cleaning up'; } | sed 's/^/2024-12-25T11:06:46.1234567Z /'",
    };
    static const char columns[] = "test metric unit status value statistic n stddev";
    const char *expected = columns_of(columns, arena_printf(&scratch, "export %s", path));
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        output_of("mkdir -p variant && cat %s | %s >variant/%s", path, filters[i], path);
        expect_text(columns_of(columns, arena_printf(&scratch, "export variant/%s", path)), expected);
    }
}
