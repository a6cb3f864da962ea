/* The program against LNT's own answers, in the corpus that $CORPUS names. */
#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "tests/support/tsv.h"

SUITE(lnt);

static const char *const groups[] = {"Performance Regressions", "Performance Improvements", "New Failures",
                                     "New Passes"};
static const char *const verdicts[] = {"regressed", "improved", "failed", "fixed"};

/* Indexes our rows by the text of some columns. A key's number is its row. */
static struct interner index_by(const struct tsv *tsv, const char *columns)
{
    struct interner index = {0};
    for (size_t i = 0; i < tsv->rows.count; i++)
        cr_assert_eq(intern(&scratch, &index, tsv_row(tsv, i, columns)), i);
    return index;
}

static size_t count_listed(const struct tsv *tsv, const char *column, const char *const *words)
{
    size_t count = 0;
    for (size_t i = 0; i < tsv->rows.count; i++)
        count += find_word(tsv_text(tsv, i, column), words, COUNT_OF(groups)) >= 0;
    return count;
}

static void expect_same_value(const char *key, double ours, double theirs, double tolerance)
{
    cr_expect(isnan(theirs) ? isnan(ours) : fabs(ours - theirs) <= tolerance,
              "%s: LNT has %.17g, we have %.17g", key, theirs, ours);
}

static void check_oracle(const char *aggregate, const char *answers)
{
    const struct tsv theirs = tsv_parse(output_of("gzip -dcf \"$CORPUS\"/lnt/oracle/%s", answers));
    const struct tsv ours = tsv_parse(
        output_of("benchtop report --rule lnt %s --format tsv \"$CORPUS\"/lnt/oracle/*.json", aggregate));
    struct interner index = index_by(&ours, "test metric");
    for (size_t i = 0; i < theirs.rows.count; i++) {
        const int32_t group = find_word(tsv_text(&theirs, i, "group"), groups, COUNT_OF(groups));
        if (group < 0)
            continue;
        const char *key = tsv_row(&theirs, i, "test metric");
        const size_t row = intern(&scratch, &index, key);
        cr_assert_lt(row, ours.rows.count, "%s has no row", key);
        cr_expect_str_eq(tsv_text(&ours, row, "verdict"), verdicts[group], "%s %s", key, aggregate);
        expect_same_value(key, tsv_number(&ours, row, "reference"), tsv_number(&theirs, i, "reference"), 0);
        expect_same_value(key, tsv_number(&ours, row, "current"), tsv_number(&theirs, i, "current"), 0);
    }
    cr_expect_gt(count_listed(&theirs, "group", groups), 0);
    cr_expect_eq(count_listed(&ours, "verdict", verdicts), count_listed(&theirs, "group", groups));
    cr_log_info("%s: %zu of %zu rows are listed", answers, count_listed(&theirs, "group", groups),
                theirs.rows.count);
}

Test(lnt, oracle_by_default)
{
    check_oracle("", "expected.tsv");
}
Test(lnt, oracle_by_min)
{
    check_oracle("--aggregate min", "expected.tsv");
}
Test(lnt, oracle_by_max)
{
    check_oracle("--aggregate max", "expected-max.tsv.gz");
}
Test(lnt, oracle_by_mean)
{
    check_oracle("--aggregate mean", "expected-mean.tsv.gz");
}
Test(lnt, oracle_by_median)
{
    check_oracle("--aggregate median", "expected-median.tsv.gz");
}

static const char *metric_shown_as(const struct tsv *metrics, const char *title)
{
    for (size_t i = 0; i < metrics->rows.count; i++)
        if (text_equal(tsv_text(metrics, i, "title"), title))
            return tsv_text(metrics, i, "metric");
    return title;
}

/* The published report rounds values to three decimals and percentages to two. */
Test(lnt, spec2006_gives_the_published_report)
{
    const struct tsv theirs = tsv_parse(output_of("cat \"$CORPUS\"/lnt/spec2006-answers/expected.tsv"));
    const struct tsv ours =
        tsv_parse(output_of("benchtop report --rule lnt --format tsv \"$CORPUS\"/lnt/spec2006"));
    const struct tsv metrics =
        tsv_parse(output_of("benchtop list metrics --format tsv \"$CORPUS\"/lnt/spec2006"));
    struct interner index = index_by(&ours, "against test metric");
    size_t counts[2][2] = {0};
    for (size_t i = 0; i < theirs.rows.count; i++) {
        const int32_t group = find_word(tsv_text(&theirs, i, "group"), groups, 2);
        if (group < 0)
            continue;
        const char *key = arena_printf(&scratch, "%s|%s", tsv_row(&theirs, i, "against test"),
                                       metric_shown_as(&metrics, tsv_text(&theirs, i, "metric")));
        const size_t row = intern(&scratch, &index, key);
        cr_assert_lt(row, ours.rows.count, "%s has no row", key);
        cr_expect_str_eq(tsv_text(&ours, row, "verdict"), verdicts[group], "%s", key);
        expect_same_value(key, tsv_number(&ours, row, "reference"), tsv_number(&theirs, i, "reference"),
                          0.0005);
        expect_same_value(key, tsv_number(&ours, row, "current"), tsv_number(&theirs, i, "current"), 0.0005);
        expect_same_value(key, tsv_number(&ours, row, "change_pct"), tsv_number(&theirs, i, "pct"), 0.005001);
        counts[starts_with(key, "baseline")][group]++;
    }
    cr_expect(counts[0][0] == 49 && counts[0][1] == 78 && counts[1][0] == 7 && counts[1][1] == 19);
    cr_expect_eq(count_listed(&ours, "verdict", verdicts), 49 + 78 + 7 + 19);
}

static void check_public_report(const char *name)
{
    const char *path = arena_printf(&scratch, "\"$CORPUS\"/lnt/public/reports/%s", name);
    if (ends_with(name, ".plist")) {
        expect_refusal(arena_printf(&scratch, "benchtop import %s", path), "lnt convert");
        return;
    }
    output_of("benchtop import %s", path);
    output_of("rm -f a.db b.db && benchtop --db a.db import \"$CORPUS\"/lnt/public/schemas/my_suite.yaml %s",
              path);
    cr_expect_eq(tsv_parse(output_of("benchtop --db a.db list runs --format tsv")).rows.count, 1, "%s", name);
    const char *exported = output_of("benchtop --db a.db export | tee a.csv");
    expect_text(output_of("benchtop --db b.db import a.csv && benchtop --db b.db export"), exported);
}

Test(lnt, every_public_report_imports_and_survives_export)
{
    DIR *folder = opendir(arena_printf(&scratch, "%s/lnt/public/reports", getenv("CORPUS")));
    cr_assert(folder);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        check_public_report(entry->d_name);
        count++;
    }
    closedir(folder);
    cr_expect_gt(count, 20);
}

Test(lnt, every_public_schema_imports)
{
    expect_no_part(shell("benchtop import \"$CORPUS\"/lnt/public/schemas").err, "not imported");
    expect_part(shell("benchtop --db new.db import \"$CORPUS\"/lnt/public/schemas").err, "schemas stored");
}
