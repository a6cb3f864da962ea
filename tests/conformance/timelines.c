/* Timelines and stacks. The times were worked out apart from benchtop, by painting each microsecond. */
#include "tests/support/tsv.h"

SUITE(timeline_corpus);

#define BEFORE "\"$CORPUS\"/llvm/time-trace-before.json"
#define AFTER "\"$CORPUS\"/llvm/time-trace-after.json.gz"

Test(timeline_corpus, regex_leads_the_included_files)
{
    const struct tsv tsv =
        tsv_parse(output_of("benchtop trace " BEFORE " " AFTER " --metric Source --format tsv"));
    cr_expect(ends_with(tsv_text(&tsv, 0, "detail"), "/regex"));
    expect_near(tsv_number(&tsv, 0, "total_change"), 3.10394);
}

Test(timeline_corpus, no_nested_span_counts_twice)
{
    const char *rows = columns_of("name reference_count reference_self reference_total count self total",
                                  "trace " BEFORE " " AFTER);
    expect_part(rows, "ExecuteCompiler|1|0.004816|1.191232|1|0.022411|9.356163\n");
    expect_part(rows, "Source|81|0.425146|1.025207|167|0.90048|4.345665\n");
    expect_part(rows, "InstantiateFunction|56|0.080862|0.131541|737|1.038046|1.507347\n");
    expect_part(rows, "ParseClass|61|0.339302|0.401634|195|1.482009|1.782168\n");
    expect_no_part(rows, "Total ");
}

Test(timeline_corpus, self_times_add_up_to_the_whole)
{
    const struct tsv tsv = tsv_parse(output_of("benchtop trace " AFTER " --format tsv"));
    double sum = 0;
    for (size_t row = 0; row < tsv.rows.count; row++)
        sum += text_equal(tsv_text(&tsv, row, "by"), "name") ? tsv_number(&tsv, row, "self") : 0;
    expect_near(sum, 9.356163);
}

Test(timeline_corpus, folded_stacks)
{
    static const struct {
        const char *name, *hottest;
        size_t functions;
        double self, inclusive;
    } files[] = {{"oltp", "sqlite3VdbeExec|48|312", 108, 318, 3949},
                 {"report", "sqlite3VdbeExec|92|283", 146, 291, 3630}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct tsv tsv = tsv_parse(
            output_of("benchtop profile \"$CORPUS\"/llvm/sqlite-%s.folded --format tsv", files[i].name));
        double self = 0, inclusive = 0;
        for (size_t row = 0; row < tsv.rows.count; row++) {
            self += tsv_number(&tsv, row, "count");
            inclusive += tsv_number(&tsv, row, "inclusive");
        }
        cr_expect_eq(tsv.rows.count, files[i].functions);
        expect_text(tsv_row(&tsv, 0, "function count inclusive"), files[i].hottest);
        expect_near(self, files[i].self);
        expect_near(inclusive, files[i].inclusive);
    }
}
