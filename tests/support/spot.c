#include "tests/support/spot.h"

#include <math.h>
#include <string.h>

void check_spots(const char *prefix, bool (*check)(const struct spot *spot, const struct sheet *exported))
{
    const struct sheet spots = sheet_of(output_of("cat \"$CORPUS\"/runs/expected.tsv"));
    struct sheet exported = {0};
    const char *last_file = NULL;
    for (size_t i = 0; i < spots.rows.count; i++) {
        const struct spot spot = {
            sheet_text(&spots, i, "file"),   sheet_text(&spots, i, "test"),
            sheet_text(&spots, i, "metric"), sheet_text(&spots, i, "unit"),
            sheet_text(&spots, i, "n"),      sheet_text(&spots, i, "statistic"),
            sheet_text(&spots, i, "value"),  sheet_number(&spots, i, "value"),
        };
        if (!starts_with(spot.file, prefix) || ends_with(spot.file, ".out.txt"))
            continue;
        if (!text_equal(spot.file, last_file))
            exported = sheet_of(output_of("benchtop export --format tsv \"$CORPUS\"/runs/%s",
                                          shell_quote(&scratch, spot.file)));
        last_file = spot.file;
        cr_expect(check(&spot, &exported), "not checked: %s, %s, %s, %s", spot.file, spot.test, spot.metric,
                  spot.statistic);
    }
    cr_assert(last_file, "no spot values for %s", prefix);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

struct found spot_find(const struct sheet *exported, const char *machine, const char *test,
                       const char *metric)
{
    struct found found = {.first_row = SIZE_MAX, .median = NAN, .mean = NAN, .min = NAN, .max = NAN};
    for (size_t i = 0; i < exported->rows.count; i++) {
        if (!text_equal(sheet_text(exported, i, "test"), test) ||
            !text_equal(sheet_text(exported, i, "metric"), metric) ||
            !strstr(sheet_text(exported, i, "machine"), machine))
            continue;
        found.first_row = MIN(found.first_row, i);
        if (*sheet_text(exported, i, "value"))
            found.sum += *PUSH(&scratch, &found.values) = sheet_number(exported, i, "value");
    }
    const size_t count = found.values.count;
    if (!count)
        return found;
    double *sorted = memcpy(NEW(&scratch, double, count), found.values.items, count * sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, compare_numbers);
    found.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    found.mean = found.sum / (double)count;
    found.min = sorted[0];
    found.max = sorted[count - 1];
    return found;
}

void expect_spot(const struct spot *spot, double ours, double tolerance)
{
    cr_expect(fabs(ours - spot->value) <= fmax(tolerance, 1e-9) * fabs(spot->value),
              "%s, %s, %s, %s: expected %s, found %.10g", spot->file, spot->test, spot->metric,
              spot->statistic, spot->text, ours);
}
