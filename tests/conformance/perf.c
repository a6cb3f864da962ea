/* perf.data against `perf report`, where perf and a C compiler are installed and perf may record. */
#include <math.h>
#include <stdlib.h>

#include "tests/support/tsv.h"

SUITE(real_perf);

static const char program[] = "volatile long sink;\n"
                              "void steady(void) { for (long i = 0; i < 40000000; i++) sink++; }\n"
                              "void grown(void) { for (long i = 0; i < 10000000L * TIMES; i++) sink++; }\n"
                              "int main(void) { steady(); grown(); return 0; }\n";

static void build_and_record(int times, const char *path)
{
    if (shell("cc -g -fno-omit-frame-pointer -DTIMES=%d a.c -o a && perf record -e cpu-clock:u -g -o %s ./a",
              times, path)
            .status)
        cr_skip_test("needs cc, and a perf that may record");
}

static void expect_as_in_report(const char *path, const char *function)
{
    char *row =
        output_of("perf report -i %s --stdio -g none --sort sym | grep -w %s | tr -d %%", path, function);
    const double children = strtod(row, &row), self = strtod(row, NULL);
    const struct tsv table = tsv_parse(output_of("benchtop profile %s --format tsv", path));
    double total = 0, count = NAN, inclusive = NAN;
    for (size_t i = 0; i < table.rows.count; i++) {
        total += tsv_number(&table, i, "count");
        if (text_equal(tsv_text(&table, i, "function"), function)) {
            count = tsv_number(&table, i, "count");
            inclusive = tsv_number(&table, i, "inclusive");
        }
    }
    cr_expect(fabs(100 * count / total - self) < 0.006 && fabs(100 * inclusive / total - children) < 0.006,
              "%s in %s", function, path);
}

/* The second build replaces the first, whose symbols are then only in perf's build-id cache. */
Test(real_perf, recordings_of_a_rebuilt_program_agree_with_perf_report)
{
    write_file("a.c", program);
    write_file(".perfconfig", output_of("printf '[buildid]\\ndir = %%s/ids\\n' \"$PWD\""));
    build_and_record(1, "before.perf.data");
    build_and_record(10, "after.perf.data");
    static const char *const functions[] = {"steady", "grown", "main"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        expect_as_in_report("before.perf.data", functions[i]);
        expect_as_in_report("after.perf.data", functions[i]);
    }
    expect_part(
        output_of("rm a && gzip after.perf.data && benchtop profile before.perf.data after.perf.data.gz"),
        "grown's share grew most");
}

Test(real_perf, a_run_of_a_short_program_leads_to_the_function_that_grew)
{
    write_file("a.c", program);
    build_and_record(1, "perf.data");
    output_of("sed -i 's/0000000/0000/' a.c && cc -DTIMES=10 a.c -o old && cc -DTIMES=100 a.c -o new");
    expect_part(output_of("benchtop run ./old ./new --metric cpu_time --profile"), "grown grew most");
}
