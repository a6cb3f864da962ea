/* What years of simulated nightly results cost, in P: the time that cJSON alone takes to parse and free one
 * of the reports. benchtop-benchmarks(7) has the method. */
#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

#include "src/base/parallel.h"
#include "tests/bench/measure.h"
#include "tests/bench/nightlies.h"

BENCH(years);

enum { RUNS = 1000, FEW_RUNS = 100, PAUSE_MS = 500 };

static const char *report_text;

static void parse(void *context, size_t index)
{
    (void)context, (void)index;
    cJSON_Delete(cJSON_Parse(report_text));
}

static double seconds_to_parse(size_t copies)
{
    double lowest = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = seconds_now();
        parallel_for(copies, parse, NULL);
        lowest = fmin(lowest, seconds_now() - start);
    }
    return lowest;
}

static double lowest_parse_seconds = INFINITY; /* P since the last row */

static void measure_parse(void)
{
    lowest_parse_seconds = fmin(lowest_parse_seconds, seconds_to_parse(1));
}

/* Prints a time in units of P, which is measured between its repeats so that both meet the same load. */
static void print_in_parses(const char *what, double seconds)
{
    measure_parse();
    print_ratio(arena_printf(&scratch, "%s, against P", what), 1e3 * seconds, 1e3 * lowest_parse_seconds,
                "ms");
    lowest_parse_seconds = INFINITY;
}

static void print_import_costs(void)
{
    const double samples = (double)RUNS * NIGHTLY_TESTS * NIGHTLY_METRICS * NIGHTLY_SAMPLES;
    print_in_parses("import, a run of 1000",
                    cost_of_long("rm -f long.db && sync", "benchtop --db long.db import d").seconds / RUNS);
    print_in_parses("import of one more run",
                    cost_of("cp long.db more.db && sync", "benchtop --db more.db import next.json").seconds);
    print_ratio("bytes of the cache, against samples", strtod(output_of("wc -c <long.db"), NULL) / 1e6,
                samples / 1e6, "million");
}

static void print_opening_costs(const char *what, struct cost_pair costs)
{
    print_in_parses(what, costs.ours.seconds);
    print_ratio("  against 100 runs", 1e3 * costs.ours.seconds, 1e3 * costs.reference.seconds, "ms");
    print_ratio("  its memory, against 100 runs", costs.ours.mebibytes, costs.reference.mebibytes, "MiB");
}

/* Each key is timed with every row shown. `before` leads up to the key, and `after` undoes it. The
 * history is reached by going round to the left, since the columns before it depend on the data. */
static const struct timed_key {
    const char *what, *before, *key, *after;
} timed_keys[] = {
    {"sort by change", "", "]", "["},          {"sort by name", "hhhhh", "]", "["},
    {"sort by history", "hhhhhh", "]", "["},   {"a filter's key", "&", "1", "\x7f\r"},
    {"step to the order before", "", "<", ""}, {"turn back", "<", ">", ""},
    {"open a test's history", "", "\r", "q"},
};

static void print_key_cost(const struct timed_key *timed)
{
    double lowest = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const struct pty pty = pty_start(120, 40, "exec benchtop --db long.db report --all --explore");
        pty_read_until(pty, "quit");
        pty_drain(pty, PAUSE_MS);
        pty_send(pty, timed->before);
        pty_drain(pty, PAUSE_MS);
        lowest = fmin(lowest, seconds_to_redraw(pty, timed->key));
        pty_send(pty, timed->after);
        quit_explorer(pty);
    }
    print_in_parses(timed->what, lowest);
}

/* more.db has just had its newest run imported. The search of the recent window is longest at 4 orders past a
 * multiple of five, so that length is timed too. */
static void print_review_costs(void)
{
    print_opening_costs("events of the last 30 orders",
                        compare_costs("benchtop --db more.db changes --since 972",
                                      "benchtop --db short.db changes --since 71"));
    print_in_parses("  as CSV",
                    cost_of(":", "benchtop --db more.db changes --since 972 --format csv").seconds);
    output_of("benchtop --db more.db remove -y @1000 @1001");
    print_in_parses("  with the longest window",
                    cost_of(":", "benchtop --db more.db changes --since 970").seconds);
}

Test(years, a_thousand_nights)
{
    simulate_nightlies("d", RUNS + 1);
    output_of("mv d/%d.json next.json && benchtop --db short.db import d/?.json d/??.json d/%d.json",
              RUNS + 1, FEW_RUNS);
    report_text = read_file("next.json", NULL);
    before_each_repeat = measure_parse;
    print_in_parses("two parses at once", seconds_to_parse(2));
    print_import_costs();
    print_opening_costs("first frame", compare_first_frames("--db long.db", "--db short.db"));
    print_opening_costs("report",
                        compare_costs("benchtop --db long.db report", "benchtop --db short.db report"));
    print_in_parses("report of one metric",
                    cost_of(":", "benchtop --db long.db report --metric score").seconds);
    print_in_parses("history of a test, one metric",
                    cost_of(":", "benchtop --db long.db history benchmark_1280 --metric score").seconds);
    print_in_parses("history of a test, three metrics",
                    cost_of(":", "benchtop --db long.db history benchmark_1280").seconds);
    print_in_parses("start and exit", cost_of(":", "benchtop --version").seconds);
    for (size_t i = 0; i < COUNT_OF(timed_keys); i++)
        print_key_cost(&timed_keys[i]);
    print_review_costs();
    print_opening_costs("changes", (struct cost_pair){cost_of_long(":", "benchtop --db long.db changes"),
                                                      cost_of(":", "benchtop --db short.db changes")});
}
