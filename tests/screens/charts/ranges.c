/* What box plots and sample charts cover, and what a frame of them costs. */
#include <string.h>

#include "tests/support/pty.h"
#include "tests/support/simulate.h"
#include "ui/draw/thinning.h"
#include "ui/tui/widgets/box_plots.h"

SUITE(chart_ranges);

static const struct metric time_metric = {.name = "time", .unit = "s"};

Test(chart_ranges, the_whisker_of_a_positive_mean_stops_at_0)
{
    struct measurement measurement = {.metric = &time_metric, .statistic = STATISTIC_MEAN, .stddev = 5};
    *PUSH(&scratch, &measurement.samples) = 2;
    const struct spread spread = spread_of(&scratch, "current", &measurement);
    cr_expect(spread.low == 0 && spread.high == 7);
}

Test(chart_ranges, the_axis_covers_the_verdicts_limit)
{
    struct measurement sides[2] = {{.metric = &time_metric}, {.metric = &time_metric}};
    *PUSH(&scratch, &sides[0].samples) = 100;
    *PUSH(&scratch, &sides[1].samples) = 96;
    const struct box_plots boxes = {
        &time_metric,
        {spread_of(&scratch, "previous", &sides[0]), spread_of(&scratch, "current", &sides[1])},
        2,
        .reference = 100,
        .limit = 0.1};
    const struct axis axis = box_plots_axes(&boxes, false).items[0];
    expect_near(axis.low, 90);
    expect_near(axis.high, 110);
}

Test(chart_ranges, a_million_samples_thin_to_a_few_thousand_with_their_spikes)
{
    enum { COUNT = 1000000, SPIKE = 123457, DIP = 777778 };
    double *values = NEW(&scratch, double, COUNT);
    values[SPIKE] = 5;
    values[DIP] = -3;
    const struct thinned_samples kept = thin_samples(&scratch, values, COUNT);
    double moment = 0;
    for (size_t i = 0; i < kept.count; i++)
        moment += kept.items[i].x * kept.items[i].y;
    cr_expect(kept.count > 10000 && kept.count < 20000);
    expect_near(moment, 5.0 * (SPIKE + 1) - 3.0 * (DIP + 1));
    cr_expect_eq(thin_samples(&scratch, values, 16384).count, 16384);
}

Test(chart_ranges, scrolling_a_zoomed_history_costs_few_bytes)
{
    simulate_reports("d", 30, 3, 30);
    const struct pty pty = pty_start(120, 40, "exec benchtop --all ./d");
    pty_read_until(pty, "help");
    pty_drain(pty, 500);
    pty_press(pty, "\r");
    pty_press(pty, "+");
    size_t most = 0;
    for (int32_t i = 0; i < 20; i++) {
        const size_t size = strlen(pty_press(pty, "h"));
        most = MAX(most, size);
    }
    cr_expect(most > 500 && most < 2500, "%zu", most);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}
