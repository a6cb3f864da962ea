/* Reading tables, against the sqlite3 shell. benchtop-benchmarks(7) has the method. */
#include <stdio.h>

#include "tests/bench/measure.h"

BENCH(tables);

enum { ROWS = 200000 };

static void write_long_row(FILE *file, uint32_t row, double time)
{
    fprintf(file, "%u,suite/test_%u,time,%.6g,ms\n", 1 + row / 10000, row / 10 % 1000, time);
}

static void write_single_row(FILE *file, uint32_t row, double time)
{
    fprintf(file, "%u,suite/test_%u,%.6g,ms\n", 1 + row / 1000, row % 1000, time);
}

static void write_wide_row(FILE *file, uint32_t row, double time)
{
    fprintf(file, "%u,suite/test_%u,%u,%.6g\n", 1 + row / 1000, row / 4 % 250, 1U << row % 4, time);
}

static void remove_databases(void)
{
    remove("ours.db");
    remove("theirs.db");
}

Test(tables, import_against_the_sqlite3_shell)
{
    static const struct {
        const char *what, *header;
        void (*write_row)(FILE *file, uint32_t row, double time);
    } shapes[] = {
        {"long, ten samples a test", "order,test,metric,value,unit", write_long_row},
        {"long, one sample a test", "order,test,value,unit", write_single_row},
        {"wide, with a parameter", "commit,benchmark,threads,time_ms", write_wide_row},
    };
    if (shell("sqlite3 -version").status)
        cr_skip_test("needs the sqlite3 shell");
    before_each_repeat = remove_databases;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        uint64_t seed = 1;
        FILE *file = fopen("simulated.csv", "w");
        cr_assert(file);
        fprintf(file, "%s\n", shapes[i].header);
        for (uint32_t row = 0; row < ROWS; row++)
            shapes[i].write_row(file, row, 1 + random_below(&seed, 1000000) * 1e-4);
        cr_assert_eq(fclose(file), 0);
        const struct cost_pair costs =
            compare_costs("benchtop --db ours.db import simulated.csv",
                          "sqlite3 theirs.db '.import --csv simulated.csv samples'");
        print_ratio(arena_printf(&scratch, "200,000 rows of CSV, %s", shapes[i].what), costs.ours.seconds,
                    costs.reference.seconds, "s");
    }
}
