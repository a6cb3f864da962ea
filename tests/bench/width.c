/* What very many tests cost, on simulated data. benchtop-benchmarks(7) has the method. */
#include "tests/bench/measure.h"
#include "tests/support/noise.h"
#include "tests/support/simulate.h"

BENCH(width);

static void show_growth(const char *what, struct cost wide, struct cost narrow)
{
    show(arena_printf(&scratch, "%s, 100,000 tests against 10,000", what), wide.seconds, narrow.seconds, "s");
    show("  its memory", wide.mebibytes, narrow.mebibytes, "MiB");
}

Test(width, a_wide_suite)
{
    simulate_reports("wide", 3, 100000, 10);
    simulate_reports("narrow", 3, 10000, 10);
    show_growth("import", cost_of("rm -f wide.db", "benchtop --db wide.db import wide"),
                cost_of("rm -f narrow.db", "benchtop --db narrow.db import narrow"));
    const struct race reports = race("benchtop --db wide.db report", "benchtop --db narrow.db report");
    show_growth("report", reports.ours, reports.yardstick);
    const struct race frames = race_to_first_frame("--db wide.db", "--db narrow.db");
    show_growth("first frame", frames.ours, frames.yardstick);
}

Test(width, changes_in_a_wide_suite)
{
    simulate_history("wide.csv", (struct history_plan){10000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    simulate_history("narrow.csv", (struct history_plan){1000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    output_of("benchtop --db wide.db import wide.csv && benchtop --db narrow.db import narrow.csv");
    const struct race costs = race("benchtop --db wide.db changes", "benchtop --db narrow.db changes");
    show("changes, 10,000 tests against 1000", costs.ours.seconds, costs.yardstick.seconds, "s");

    const struct pty pty = pty_start(120, 40, "exec benchtop --db wide.db changes --explore");
    pty_read_until(pty, "Looking");
    const double answer = seconds_until(pty, "?", "the event's tests");
    quit_explorer(pty);
    show("  a key meanwhile, against the search", answer, costs.ours.seconds, "s");
}
