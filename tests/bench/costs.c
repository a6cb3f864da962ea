/* Speed and memory on simulated data, as ratios within one run. benchtop-benchmarks(7) has the method.
 * These print figures; they fail only if the program does. */
#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/measure.h"
#include "tests/support/noise.h"
#include "tests/support/pty.h"
#include "tests/support/simulate.h"

BENCH(costs);

static double first_frame(const char *arguments)
{
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = seconds_now();
        const struct pty pty = pty_start(120, 40, arena_printf(&scratch, "exec benchtop %s", arguments));
        pty_read_until(pty, "quit");
        least = fmin(least, seconds_now() - start);
        pty_send(pty, "Q");
        pty_read_until(pty, NULL);
        cr_assert_eq(pty_wait(pty), 0);
        close(pty.master);
    }
    return least;
}

static double size_of(const char *paths)
{
    return strtod(output_of("cat %s | wc -c", paths), NULL) / 1e6;
}

Test(costs, importing)
{
    enum { RUNS = 100 };
    simulate_reports("d", RUNS, 2000, 10);
    const struct cost import = cost_of("rm -f c.db", "benchtop --db c.db import d");
    double parsing = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = seconds_now();
        for (int run = 1; run <= RUNS; run++)
            cJSON_Delete(cJSON_Parse(read_file(arena_printf(&scratch, "d/%d.json", run), NULL)));
        parsing = fmin(parsing, seconds_now() - start);
    }
    show("import, against only parsing the JSON", import.seconds, parsing, "s");
    show("size of the cache, against the JSON", size_of("c.db"), size_of("d/*"), "MB");
}

Test(costs, a_long_history)
{
    simulate_reports("d", 1000, 1000, 5);
    output_of(
        "benchtop --db long.db import d && benchtop --db short.db import d/?.json d/[1-3]?.json d/40.json");
    const struct cost longer = cost_of(":", "benchtop --db long.db report"),
                      shorter = cost_of(":", "benchtop --db short.db report");
    show("first frame with 1000 runs, against 40", first_frame("--db long.db"), first_frame("--db short.db"),
         "s");
    show("memory of a report with 1000 runs, against 40", longer.mebibytes, shorter.mebibytes, "MiB");
}

Test(costs, a_wide_suite)
{
    simulate_reports("wide", 3, 100000, 10);
    simulate_reports("narrow", 3, 10000, 10);
    output_of("benchtop --db wide.db import wide && benchtop --db narrow.db import narrow");
    const struct cost wide = cost_of(":", "benchtop --db wide.db report"),
                      narrow = cost_of(":", "benchtop --db narrow.db report");
    show("first frame with 100,000 tests, against 10,000", first_frame("--db wide.db"),
         first_frame("--db narrow.db"), "s");
    show("memory of a report with 100,000 tests, against 10,000", wide.mebibytes, narrow.mebibytes, "MiB");
}

Test(costs, changes_in_a_wide_suite)
{
    simulate_history("wide.csv", (struct history_plan){10000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    simulate_history("narrow.csv", (struct history_plan){1000, 150, 1, 0, 0.01, 0.02, .seed = 1});
    output_of("benchtop --db wide.db import wide.csv && benchtop --db narrow.db import narrow.csv");
    show("changes in 10,000 tests, against 1000", cost_of(":", "benchtop --db wide.db changes").seconds,
         cost_of(":", "benchtop --db narrow.db changes").seconds, "s");

    const struct pty pty = pty_start(120, 40, "exec benchtop --db wide.db changes --explore");
    pty_read_until(pty, "Looking");
    const double start = seconds_now();
    pty_send(pty, "?");
    pty_read_until(pty, "Everywhere");
    const double answer = seconds_now() - start;
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
    show("a key during that search, against the first frame", answer, first_frame("--db wide.db"), "s");
}

/* Prints the least CPU time of the detector alone. */
static const char asv_script[] = "import csv, time\n"
                                 "from asv.step_detect import detect_steps\n"
                                 "series: dict[str, list[float]] = {}\n"
                                 "for row in csv.DictReader(open('steps.csv')):\n"
                                 "    series.setdefault(row['test'], []).append(float(row['value']))\n"
                                 "def once() -> float:\n"
                                 "    start = time.process_time()\n"
                                 "    for values in series.values():\n"
                                 "        detect_steps(values)\n"
                                 "    return time.process_time() - start\n"
                                 "print(min(once() for _ in range(5)))\n";

Test(costs, changes_against_asv)
{
    if (shell("test -d \"$CORPUS\" && ${PYTHON:-python3} -c 'import asv._rangemedian'").status)
        cr_skip_test("needs the corpus, and a PYTHON that has asv");
    import_histories("steps");
    write_file("peer.py", asv_script);
    show("CPU time of changes, against asv's step detector",
         cost_of(":", "benchtop --db steps.db changes --format tsv").cpu_seconds,
         strtod(output_of("${PYTHON:-python3} peer.py"), NULL), "s");
}
