/* What very many tests cost, on simulated data. benchtop-benchmarks(7) has the method. */
#include "tests/bench/measure.h"
#include "tests/support/noise.h"
#include "tests/support/simulate.h"

BENCH(width);

static void print_growth(const char *what, struct cost wide, struct cost narrow)
{
    print_ratio(arena_printf(&scratch, "%s, 100,000 tests against 10,000", what), wide.seconds,
                narrow.seconds, "s");
    print_ratio("  its memory", wide.mebibytes, narrow.mebibytes, "MiB");
}

Test(width, a_wide_suite)
{
    simulate_reports("wide", 3, 100000, 10);
    simulate_reports("narrow", 3, 10000, 10);
    print_growth("import", cost_of("rm -f wide.db", "benchtop --db wide.db import wide"),
                 cost_of("rm -f narrow.db", "benchtop --db narrow.db import narrow"));
    const struct cost_pair reports =
        compare_costs("benchtop --db wide.db report", "benchtop --db narrow.db report");
    print_growth("report", reports.ours, reports.reference);
    const struct cost_pair frames = compare_first_frames("--db wide.db", "--db narrow.db");
    print_growth("first frame", frames.ours, frames.reference);
}

Test(width, changes_in_a_wide_suite)
{
    simulate_history("wide.csv", (struct history_plan){10000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    simulate_history("narrow.csv", (struct history_plan){1000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    output_of("benchtop --db wide.db import wide.csv && benchtop --db narrow.db import narrow.csv");
    const struct cost_pair costs =
        compare_costs("benchtop --db wide.db changes", "benchtop --db narrow.db changes");
    print_ratio("changes, 10,000 tests against 1000", costs.ours.seconds, costs.reference.seconds, "s");

    const struct pty pty = pty_start(120, 40, "exec benchtop --db wide.db changes --explore");
    pty_read_until(pty, "Looking");
    const double answer = seconds_until(pty, "?", "the event's machines and tests");
    quit_explorer(pty);
    print_ratio("  a key meanwhile, against the search", answer, costs.ours.seconds, "s");
}
