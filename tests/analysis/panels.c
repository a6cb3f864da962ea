/* The vectorised statistics of panels, against plain calculations on one series at a time. */
#include <math.h>
#include <stdlib.h>

#include "src/stats/panel/effects.h"
#include "src/stats/panel/spikes.h"
#include "src/stats/run_effect.h"
#include "tests/support/scratch.h"

enum { MAX_RUNS = 131, MAX_VALUES = 700 };

static int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static double median_by_qsort(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Values between -0.1 and 0.1, in so many steps: few steps give many ties. */
static struct panel random_panel(uint64_t *seed, size_t series_count, size_t run_count, uint32_t steps)
{
    const struct panel panel = panel_new(&scratch, series_count, run_count);
    for (size_t i = 0; i < series_count * run_count; i++)
        panel.values[i] = (float)(0.2 * random_below(seed, steps + 1) / steps - 0.1);
    return panel;
}

static double *series_of(struct panel panel, size_t series)
{
    double *values = NEW(&scratch, double, panel.run_count);
    for (size_t run = 0; run < panel.run_count; run++)
        values[run] = panel_run(panel, run)[series];
    return values;
}

Test(panels, each_series_has_its_median_for_every_number_of_runs)
{
    uint64_t seed = 1;
    for (size_t round = 2; round <= 2 * MAX_RUNS + 1; round++) {
        const size_t runs = round / 2;
        const struct panel panel =
            random_panel(&seed, 1 + round % 2 * 8 + runs % 7, runs, runs % 3 ? 100000 : 4);
        float medians[MAX_PANEL_SERIES];
        panel_medians(&scratch, panel, medians);
        for (size_t series = 0; series < panel.series_count; series++)
            cr_assert_eq(medians[series], (float)median_by_qsort(series_of(panel, series), runs), "%zu runs",
                         runs);
    }
}

Test(panels, a_run_effect_is_the_median_with_or_without_ties)
{
    uint64_t seed = 2;
    for (size_t count = MIN_RUN_EFFECT_TESTS; count < MAX_VALUES; count += 1 + count / 20)
        for (uint32_t steps = 1; steps < 1000000; steps *= 20) {
            const struct panel offsets = random_panel(&seed, 1, count, steps);
            cr_assert_eq(panel_run_effect(offsets.values, count),
                         (float)median_by_qsort(series_of(offsets, 0), count), "%zu in %u steps", count,
                         steps);
        }
    cr_expect(isnan(panel_run_effect((const float[MIN_RUN_EFFECT_TESTS]){0}, MIN_RUN_EFFECT_TESTS - 1)));
}

Test(panels, logarithms_have_six_digits_for_tiny_and_huge_ratios)
{
    static const double ratios[] = {1, 1 + 1e-11, 1 - 1e-7, 1.02, 0.61, 1.39, 0.59, 1.41, 50, 1e-60, 1e60};
    static const double bases[] = {3e-9, 1, 1e-240, 1e240};
    for (size_t i = 0; i < COUNT_OF(ratios) * COUNT_OF(bases); i++) {
        const double base = bases[i % COUNT_OF(bases)], ratio = ratios[i / COUNT_OF(bases)];
        const double values[] = {base * ratio, -1, base};
        const struct panel panel = panel_new(&scratch, 1, 2);
        panel_set_log_ratios(panel, (const double *[]){values}, (const size_t[]){2, 0}, 0);
        const double expected = (double)logl((long double)values[0] / base);
        cr_expect(panel.values[0] == 0 && fabs(panel.values[1] - expected) <= 1e-6 * fabs(expected),
                  "%g times %g gives %.9g", base, ratio, panel.values[1]);
    }
}

Test(panels, effects_are_removed_by_each_series_loading)
{
    enum { SERIES = 19, RUNS = 12, FITTED = 10, GAP = 4 };
    uint64_t seed = 3;
    const struct panel effects = random_panel(&seed, 1, RUNS, 1000),
                       panel = random_panel(&seed, SERIES, RUNS, 1000);
    for (size_t i = 0; i < (size_t)SERIES * RUNS; i++)
        panel.values[i] = panel.values[i] / 10 + effects.values[i / SERIES] * (float)(i % SERIES) / 8;
    double *before[SERIES];
    for (size_t series = 0; series < SERIES; series++)
        before[series] = series_of(panel, series);
    effects.values[GAP] = NAN;
    panel_remove_effects(&scratch, panel, effects.values, FITTED);
    for (size_t series = 0; series < SERIES; series++) {
        double own[FITTED - 1], shared[FITTED - 1];
        for (size_t i = 0; i < FITTED - 1; i++) {
            own[i] = before[series][i + (i >= GAP)];
            shared[i] = effects.values[i + (i >= GAP)];
        }
        const double loading = run_loading(&scratch, own, shared, FITTED - 1, 1);
        for (size_t run = 0; run < RUNS; run++)
            cr_assert_float_eq(panel_run(panel, run)[series],
                               before[series][run] - (run == GAP ? 0 : loading * effects.values[run]), 1e-6);
    }
}

/* Each series is flat but for two spikes of one height, so no cap applies. */
Test(panels, the_highest_spikes_of_many_panels_are_kept_down_to_their_rank)
{
    enum { PANELS = 9, RUNS = 12, FIRST = 3, SECOND = 8, MAX_RANK = 10, SERIES = PANELS * MAX_PANEL_SERIES };
    static const uint16_t runs[RUNS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    const double min_scale = 0.01;
    uint64_t seed = 4;
    struct spike_scores scores = spike_scores_new(&scratch, RUNS, 1, MAX_RANK);
    double expected[SERIES];
    for (size_t first = 0; first < SERIES; first += MAX_PANEL_SERIES) {
        const struct panel panel = panel_new(&scratch, MAX_PANEL_SERIES, RUNS);
        float min_scales[MAX_PANEL_SERIES], scales[MAX_PANEL_SERIES];
        for (size_t i = 0; i < MAX_PANEL_SERIES; i++) {
            const double height = 0.0002 * (1 + random_below(&seed, 200));
            panel_run(panel, FIRST)[i] = panel_run(panel, SECOND)[i] = (float)height;
            min_scales[i] = (float)min_scale;
            expected[first + i] = height / sqrt(height * height / (RUNS - 1) + min_scale * min_scale);
        }
        const struct spiky_panel spiky = spiky_panel_new(&scratch, panel, runs, min_scales);
        spike_scores_add(&scores, &spiky, scales);
        cr_assert_float_eq(scales[0], hypot(panel_run(panel, FIRST)[0] * sqrt(2.0 / RUNS), min_scale), 1e-7);
    }
    qsort(expected, SERIES, sizeof *expected, compare_doubles);
    for (size_t rank = 1; rank <= MAX_RANK; rank++) /* a run without spikes scores 1 */
        cr_expect_float_eq(usual_spike_score(&scores, rank), (2 * expected[SERIES - rank] + RUNS - 2) / RUNS,
                           1e-6, "rank %zu", rank);
}
