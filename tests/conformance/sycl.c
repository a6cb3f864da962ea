/* Published results of the SYCL benchmarks, and of the compute-benchmarks that they run. */
#include <math.h>
#include <string.h>

#include "tests/support/known_values.h"

SUITE(sycl_corpus);

#define HISTORY "\"$CORPUS\"/runs/sycl/history"

static double base_units_in(const char *unit)
{
    return is_one_of(unit, "us|\u03bcs") ? 1e-6
           : text_equal(unit, "GB/s")    ? 1e9
           : text_equal(unit, "count")   ? 1
                                         : NAN;
}

/* In a dashboard, a spot is "CONFIGURATION @ TIME :: TEST". */
static bool is_row_of(const struct tsv *exported, size_t row, const char *name)
{
    const char *at = strstr(name, " @ "), *test = tsv_text(exported, row, "test");
    if (!at)
        return text_equal(test, name);
    return text_equal(test, strstr(name, " :: ") + strlen(" :: ")) &&
           ends_with(tsv_text(exported, row, "machine"),
                     arena_printf(&scratch, "/%.*s", (int)(at - name), name)) &&
           strncmp(tsv_text(exported, row, "time"), at + strlen(" @ "), strlen("2025-01-01T00:00:00")) == 0;
}

static bool check_sycl(const struct known_value *known, const struct tsv *exported)
{
    const bool counts_results = text_equal(known->metric, "results");
    struct texts runs = {0};
    size_t found = 0;
    for (size_t row = 0; row < exported->rows.count; row++) {
        if (text_equal(known->metric, "runs")) {
            texts_add_once(&scratch, &runs, tsv_row(exported, row, "machine order run"));
        } else if (counts_results) {
            found += *tsv_text(exported, row, "value") != '\0';
        } else if (is_row_of(exported, row, known->test)) {
            expect_known_value(known, tsv_number(exported, row, "value") / base_units_in(known->unit), 0);
            found++;
        }
    }
    if (!text_equal(known->statistic, "count"))
        return found == 1;
    expect_known_value(known, (double)(counts_results ? found : runs.count), 0);
    return true;
}

Test(sycl_corpus, spot_values)
{
    check_known_values("sycl/", check_sycl);
}

Test(sycl_corpus, the_history_is_two_machines_in_date_order)
{
    const struct tsv runs = tsv_parse(output_of("benchtop list runs --format tsv " HISTORY));
    struct texts machines = {0};
    cr_assert_eq(runs.rows.count, 56);
    for (size_t i = 0; i < runs.rows.count; i++) {
        texts_add_once(&scratch, &machines, tsv_text(&runs, i, "machine"));
        if (i && text_equal(tsv_text(&runs, i, "machine"), tsv_text(&runs, i - 1, "machine")))
            cr_expect_lt(strcmp(tsv_text(&runs, i - 1, "time"), tsv_text(&runs, i, "time")), 0);
    }
    expect_text(texts_join(&scratch, &machines, " "),
                "dnp_intel_06_01/Baseline_PVC_L0v2 pc_bmg_809_02/Baseline_BMG_L0v2");
}

/* The counts were worked out in Python from the files, with compare.py's formulas. */
Test(sycl_corpus, the_rules_flag_what_compare_py_would)
{
    static const struct {
        const char *options;
        size_t regressed, improved;
    } cases[] = {
        {"--rule sycl --machine pc_ --current '1af67b1c3#3'", 3, 4},
        {"--rule sycl --machine dnp --current '1af67b1c3#1'", 53, 5},
        {"--rule sycl-ewma --machine pc_ --current '1af67b1c3#3'", 1, 3},
        {"--rule sycl-ewma --machine dnp --current '1af67b1c3#1'", 44, 10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct tsv report =
            tsv_parse(output_of("benchtop report --format tsv %s " HISTORY, cases[i].options));
        size_t regressed = 0, improved = 0;
        for (size_t row = 0; row < report.rows.count; row++) {
            regressed += text_equal(tsv_row(&report, row, "against verdict"), "previous|regressed");
            improved += text_equal(tsv_row(&report, row, "against verdict"), "previous|improved");
        }
        cr_expect(regressed == cases[i].regressed && improved == cases[i].improved, "%s: %zu and %zu",
                  cases[i].options, regressed, improved);
    }
}

static bool check_compute_benchmarks(const struct known_value *known, const struct tsv *exported)
{
    static const char *const metrics[][2] = {{"[CPU] [us]", "time"},
                                             {"[CPU] [GB/s]", "throughput"},
                                             {"[CPU] hw instructions [count]", "hw_instructions"}};
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        const struct exported_values found = find_exported_values(exported, "", known->test, metrics[i][1]);
        if (!text_equal(known->metric, metrics[i][0]) || found.values.count != 1)
            continue;
        expect_known_value(known, found.median / base_units_in(known->unit), 0);
        return text_equal(tsv_text(exported, found.first_row, "statistic"), known->statistic);
    }
    return false;
}

Test(sycl_corpus, spot_values_of_compute_benchmarks)
{
    check_known_values("compute-benchmarks/", check_compute_benchmarks);
}
