#include "tests/support/known_values.h"

#include <math.h>
#include <string.h>

void check_known_values(const char *prefix,
                        bool (*check)(const struct known_value *known, const struct tsv *exported))
{
    const struct tsv rows = tsv_parse(output_of("cat \"$CORPUS\"/runs/expected.tsv"));
    struct tsv exported = {0};
    const char *last_file = NULL;
    for (size_t i = 0; i < rows.rows.count; i++) {
        const struct known_value known = {
            tsv_text(&rows, i, "file"),  tsv_text(&rows, i, "test"),    tsv_text(&rows, i, "metric"),
            tsv_text(&rows, i, "unit"),  tsv_text(&rows, i, "n"),       tsv_text(&rows, i, "statistic"),
            tsv_text(&rows, i, "value"), tsv_number(&rows, i, "value"),
        };
        if (!starts_with(known.file, prefix) || ends_with(known.file, ".out.txt"))
            continue;
        if (!text_equal(known.file, last_file))
            exported = tsv_parse(output_of("benchtop export --format tsv \"$CORPUS\"/runs/%s",
                                           shell_quote(&scratch, known.file)));
        last_file = known.file;
        cr_expect(check(&known, &exported), "not checked: %s, %s, %s, %s", known.file, known.test,
                  known.metric, known.statistic);
    }
    cr_assert(last_file, "no spot values for %s", prefix);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

struct exported_values find_exported_values(const struct tsv *exported, const char *machine, const char *test,
                                            const char *metric)
{
    struct exported_values result = {
        .first_row = SIZE_MAX, .median = NAN, .mean = NAN, .min = NAN, .max = NAN};
    for (size_t i = 0; i < exported->rows.count; i++) {
        if (!text_equal(tsv_text(exported, i, "test"), test) ||
            !text_equal(tsv_text(exported, i, "metric"), metric) ||
            !strstr(tsv_text(exported, i, "machine"), machine))
            continue;
        result.first_row = MIN(result.first_row, i);
        if (*tsv_text(exported, i, "value"))
            result.sum += *PUSH(&scratch, &result.values) = tsv_number(exported, i, "value");
    }
    const size_t count = result.values.count;
    if (!count)
        return result;
    double *sorted = memcpy(NEW(&scratch, double, count), result.values.items, count * sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, compare_numbers);
    result.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    result.mean = result.sum / (double)count;
    result.min = sorted[0];
    result.max = sorted[count - 1];
    return result;
}

void expect_known_value(const struct known_value *known, double ours, double tolerance)
{
    cr_expect(fabs(ours - known->value) <= fmax(tolerance, 1e-9) * fabs(known->value),
              "%s, %s, %s, %s: expected %s, found %.10g", known->file, known->test, known->metric,
              known->statistic, known->text, ours);
}
