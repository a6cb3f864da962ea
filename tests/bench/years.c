/* What years of simulated nightly results cost, in P: the time that cJSON alone takes to parse and free one
 * of the reports. benchtop-benchmarks(7) has the method. */
#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

#include "src/base/parallel.h"
#include "tests/bench/measure.h"
#include "tests/bench/nightlies.h"

BENCH(years);

enum { RUNS = 1000, FEW_RUNS = 100, READING_MS = 500 };

static const char *report_text;

static void parse(void *context, size_t index)
{
    (void)context, (void)index;
    cJSON_Delete(cJSON_Parse(report_text));
}

static double seconds_to_parse(size_t copies)
{
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const double start = seconds_now();
        in_parallel(copies, parse, NULL);
        least = fmin(least, seconds_now() - start);
    }
    return least;
}

static double least_p = INFINITY; /* since the last row */

static void take_p(void)
{
    least_p = fmin(least_p, seconds_to_parse(1));
}

/* P is taken between the tries of each figure, so that both meet the same load. */
static void show_in_p(const char *what, double seconds)
{
    take_p();
    show(arena_printf(&scratch, "%s, against P", what), 1e3 * seconds, 1e3 * least_p, "ms");
    least_p = INFINITY;
}

static void show_importing(void)
{
    const double samples = (double)RUNS * NIGHTLY_TESTS * NIGHTLY_METRICS * NIGHTLY_SAMPLES;
    show_in_p("import, a run of 1000",
              cost_of_long("rm -f long.db && sync", "benchtop --db long.db import d").seconds / RUNS);
    show_in_p("import of one more run",
              cost_of("cp long.db more.db && sync", "benchtop --db more.db import next.json").seconds);
    show("bytes of the cache, against samples", strtod(output_of("wc -c <long.db"), NULL) / 1e6,
         samples / 1e6, "million");
}

static void show_opening(const char *what, struct race costs)
{
    show_in_p(what, costs.ours.seconds);
    show("  against 100 runs", 1e3 * costs.ours.seconds, 1e3 * costs.yardstick.seconds, "ms");
    show("  its memory, against 100 runs", costs.ours.mebibytes, costs.yardstick.mebibytes, "MiB");
}

/* Each is tried with every row shown. `before` leads up to the key, and `after` undoes it. */
static const struct gesture {
    const char *what, *before, *key, *after;
} gestures[] = {
    {"sort by change", "", "]", "["},          {"sort by name", "hhhhh", "]", "["},
    {"sort by history", "llll", "]", "["},     {"a filter's key", "&", "1", "\x7f\r"},
    {"step to the order before", "", "<", ""}, {"turn back, which is not foreseen", "<", ">", ""},
    {"open a test's history", "", "\r", "q"},
};

static void show_gesture(const struct gesture *gesture)
{
    double least = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        const struct pty pty = pty_start(120, 40, "exec benchtop --db long.db report --all --explore");
        pty_read_until(pty, "quit");
        pty_drain(pty, READING_MS);
        pty_send(pty, gesture->before);
        pty_drain(pty, READING_MS);
        least = fmin(least, seconds_to_answer(pty, gesture->key));
        pty_send(pty, gesture->after);
        quit_explorer(pty);
    }
    show_in_p(gesture->what, least);
}

Test(years, a_thousand_nights)
{
    simulate_nightlies("d", RUNS + 1);
    output_of("mv d/%d.json next.json && benchtop --db short.db import d/?.json d/??.json d/%d.json",
              RUNS + 1, FEW_RUNS);
    report_text = read_file("next.json", NULL);
    before_each_try = take_p;
    show_in_p("two parses at once", seconds_to_parse(2));
    show_importing();
    show_opening("first frame", race_to_first_frame("--db long.db", "--db short.db"));
    show_opening("report", race("benchtop --db long.db report", "benchtop --db short.db report"));
    for (size_t i = 0; i < COUNT_OF(gestures); i++)
        show_gesture(&gestures[i]);
    show_opening("changes", (struct race){cost_of_long(":", "benchtop --db long.db changes"),
                                          cost_of(":", "benchtop --db short.db changes")});
}
