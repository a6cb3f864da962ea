#include "tests/support/forms.h"

#include <math.h>

void expect_forms_agree(const char *json, const char *other, size_t rows, double percent)
{
    const struct tsv table =
        tsv_parse(output_of("benchtop compare " FORMS "%s " FORMS "%s --format tsv", json, other));
    size_t count = 0;
    for (size_t i = 0; i < table.rows.count; i++) {
        const char *metric = tsv_text(&table, i, "metric");
        if (!*tsv_text(&table, i, "current") || ends_with(metric, "_low") || ends_with(metric, "_high"))
            continue;
        const char *name = tsv_row(&table, i, "test metric");
        cr_assert(*tsv_text(&table, i, "reference"), "%s of %s has no partner", name, other);
        const double reference = tsv_number(&table, i, "reference");
        cr_expect_leq(fabs(tsv_number(&table, i, "current") - reference), reference * percent / 100,
                      "%s of %s", name, other);
        count++;
    }
    cr_expect_eq(count, rows, "%s has %zu rows", other, count);
}

void expect_same_run(const char *json, const char *other, size_t rows, double percent)
{
    expect_forms_agree(json, other, rows, percent);
    for (int32_t is_swapped = 0; is_swapped < 2; is_swapped++) {
        const struct tsv table = tsv_parse(output_of("benchtop compare " FORMS "%s " FORMS "%s --format tsv",
                                                     is_swapped ? other : json, is_swapped ? json : other));
        for (size_t i = 0; i < table.rows.count; i++) {
            const bool is_primary = is_one_of(tsv_text(&table, i, "metric"), "time|real_time|throughput");
            if (*tsv_text(&table, i, "current") && *tsv_text(&table, i, "reference"))
                cr_expect(
                    is_one_of(tsv_text(&table, i, "verdict"), is_primary ? "unchanged" : "unchanged|unsure"),
                    "%s in %s", tsv_row(&table, i, "test metric verdict"), other);
        }
    }
}

const char *exported_columns(const char *columns, const char *text)
{
    write_file("r", text);
    return columns_of(columns, "export r");
}
