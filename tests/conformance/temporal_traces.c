/* The figures were worked out apart from benchtop, in Python, from sqlite-temporal.proftext.gz. */
#include <math.h>

#include "tests/support/tsv.h"

SUITE(temporal_corpus);

#define TEXT "\"$CORPUS\"/llvm/sqlite-temporal.proftext.gz"
#define INDEXED "\"$CORPUS\"/llvm/sqlite-temporal.profdata"

static double sum_of(const struct tsv *tsv, const char *column)
{
    double sum = 0;
    for (size_t row = 0; row < tsv->rows.count; row++)
        sum += *tsv_text(tsv, row, column) ? fabs(tsv_number(tsv, row, column)) : 0;
    return sum;
}

Test(temporal_corpus, positions_across_the_traces)
{
    static const struct {
        const char *column;
        double sum;
    } sums[] = {{"traces", 102538},       {"median_position", 2067226.5}, {"spread", 230891},
                {"q1_position", 1943750}, {"q3_position", 2174641},       {"earliest", 1737209},
                {"latest", 2447630}};
    const char *text = output_of("benchtop trace " TEXT " --format tsv");
    const struct tsv tsv = tsv_parse(text);
    cr_expect_eq(tsv.rows.count, 2579);
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        cr_expect_eq(sum_of(&tsv, sums[i].column), sums[i].sum, "%s", sums[i].column);
    expect_part(text, "\nsqlite3_step\t99\t510\t45\t466\t511\t268\t520\t");
    expect_part(text, "\nsqlite3.c;balance_nonroot\t10\t960\t206\t888\t1094\t859\t1356\t");
    expect_text(output_of("benchtop trace " INDEXED " --format tsv"), text);
}

Test(temporal_corpus, the_list_of_traces)
{
    static const char *const columns = "trace weight length unique";
    const struct tsv tsv = tsv_parse(output_of("benchtop trace " INDEXED " --list --format tsv"));
    cr_assert_eq(tsv.rows.count, 100);
    expect_text(tsv_row(&tsv, 1, columns), "2|1|1343|46");
    expect_text(tsv_row(&tsv, 99, columns), "100|1|1225|1");
    cr_expect_eq(sum_of(&tsv, "weight"), 100);
    cr_expect_eq(sum_of(&tsv, "unique"), 370);
    expect_text(columns_of(columns, "trace " TEXT " --list"),
                columns_of(columns, "trace " INDEXED " --list"));
}

Test(temporal_corpus, the_first_trace_beside_the_last)
{
    const char *command = "benchtop trace " TEXT " " INDEXED " --trace 1 --trace 100";
    const struct tsv tsv = tsv_parse(output_of("%s --format tsv", command));
    cr_expect_eq(sum_of(&tsv, "shift"), 80869);
    expect_part(output_of("%s", command), "1077 functions in both  - 217 only in A  + 148 only in B");
}

Test(temporal_corpus, llvms_own_example)
{
    expect_text(columns_of("function traces median_position spread",
                           "trace \"$CORPUS\"/llvm/public/show-order.proftext"),
                "a|4|1|0\nmain.c:b|4|2|0.5\nc|4|3|0.5\nx|2|3|2");
}
