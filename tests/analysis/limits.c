/* The limits that the rules of other tools give their rows. */
#include <math.h>
#include <stdio.h>

#include "tests/support/noise.h"

SUITE(rule_limits);

/* Two simulated runs of one to eight samples a test, with changes of about the size of the rules' limits. */
static void write_random_runs(uint64_t seed)
{
    static const char *const metrics[] = {"time", "score", "code_size"};
    FILE *file = fopen("runs.csv", "w");
    cr_assert(file);
    fputs("order,test,metric,value\n", file);
    for (uint32_t test = 0; test < 600; test++) {
        const double level = pow(10, random_normal(&seed)), change = exp(0.06 * random_normal(&seed));
        const double noise = test % 3 == 2 ? 0 : 0.005 * (1 + random_below(&seed, 8));
        for (uint32_t order = 1; order <= 2; order++)
            for (uint32_t samples = 1 + random_below(&seed, 8); samples; samples--)
                fprintf(file, "%u,t%u,%s,%.17g\n", order, test, metrics[test % 3],
                        level * (order == 2 ? change : 1) * exp(noise * random_normal(&seed)));
    }
    cr_assert_eq(fclose(file), 0);
}

static void expect_limits_to_separate_verdicts(const char *flags)
{
    const struct tsv table = tsv_parse(output_of("benchtop report runs.csv --format tsv %s", flags));
    size_t within = 0, beyond = 0;
    for (size_t row = 0; row < table.rows.count; row++) {
        const bool is_unchanged = text_equal(tsv_text(&table, row, "verdict"), "unchanged");
        const double limit =
            *tsv_text(&table, row, "limit_pct") ? tsv_number(&table, row, "limit_pct") : INFINITY;
        const bool is_within = fabs(tsv_number(&table, row, "change_pct")) <= limit;
        cr_expect_eq(is_unchanged, is_within, "%s: %s", flags,
                     tsv_row(&table, row, "test verdict change_pct limit_pct"));
        within += is_within && isfinite(limit);
        beyond += !is_within;
    }
    cr_expect(within >= 20 && beyond >= 20, "%s: %zu within, %zu beyond", flags, within, beyond);
}

Test(rule_limits, a_row_is_unchanged_exactly_if_its_change_is_within_its_limit)
{
    static const char *const rules[] = {"lnt", "nvbench", "sycl", "sycl-ewma"};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        write_random_runs(seed);
        for (size_t i = 0; i < COUNT_OF(rules); i++) {
            expect_limits_to_separate_verdicts(arena_printf(&scratch, "--rule %s", rules[i]));
            expect_limits_to_separate_verdicts(arena_printf(&scratch, "--rule %s --threshold 2.9", rules[i]));
        }
    }
}

Test(rule_limits, a_limit_without_bound_is_empty_for_programs_and_any_for_people)
{
    write_file("a.csv", "order,test,time\n1,zero,0\n2,zero,3\n1,gone,1\n1,b,64\n2,b,64\n");
    write_file("1.json",
               "{\"machine\": {\"name\": \"m\"}, \"run\": {\"llvm_project_revision\": 1}, \"tests\": "
               "[{\"name\": \"t\", \"execution_time\": 8, \"hash\": \"a\"}]}");
    output_of("sed 's/: 1}/: 2}/; s/: 8/: 16/' 1.json >2.json");
    expect_text(columns_of("verdict change_pct limit_pct", "report --rule lnt 1.json 2.json"),
                "unchanged|100|");
    expect_part(output_of("benchtop report --rule lnt --all 1.json 2.json"), " any");
    expect_text(columns_of("test limit_pct", "report --rule lnt a.csv --sort test"), "b|1\ngone|\nzero|");
}

Test(rule_limits, the_column_is_the_last)
{
    write_series("a.csv", "8 | 9");
    expect_part(output_of("benchtop report a.csv --format csv"), ",link,profile,limit_pct");
    expect_part(output_of("benchtop compare --last 2 a.csv --format csv"), ",link,profile,limit_pct");
}
