/* Verdicts, against the tools that give them today. benchtop-benchmarks(7) has the method. */
#include <stdio.h>
#include <stdlib.h>

#include "src/base/text.h"
#include "tests/bench/measure.h"
#include "tests/support/noise.h"

BENCH(peers);

enum { TESTS = 1000, REPETITIONS = 10 };

static const char *const google_aggregates[] = {"mean", "median", "stddev", "cv"};

static void write_google_row(FILE *file, uint32_t test, uint32_t row, double time)
{
    const char *aggregate = row < REPETITIONS ? NULL : google_aggregates[row - REPETITIONS];
    fprintf(file,
            "%s    {\n      \"name\": \"BM_simulated/%u%s%s\",\n      \"family_index\": 0,\n"
            "      \"per_family_instance_index\": %u,\n      \"run_name\": \"BM_simulated/%u\",\n"
            "      \"run_type\": \"%s\",\n      \"repetitions\": %d,\n      \"threads\": 1,\n",
            test || row ? ",\n" : "", test, aggregate ? "_" : "", aggregate ? aggregate : "", test, test,
            aggregate ? "aggregate" : "iteration", REPETITIONS);
    if (aggregate)
        fprintf(file, "      \"aggregate_name\": \"%s\",\n      \"aggregate_unit\": \"%s\",\n", aggregate,
                text_equal(aggregate, "cv") ? "percentage" : "time");
    else
        fprintf(file, "      \"repetition_index\": %u,\n", row);
    fprintf(file,
            "      \"iterations\": %d,\n      \"real_time\": %.16e,\n      \"cpu_time\": %.16e,\n"
            "      \"time_unit\": \"ns\"\n    }",
            aggregate ? REPETITIONS : 100000, time, time * 0.999);
}

/* Laid out as the library writes it. Samples scatter by 2%, and one test in 50 is `slowdown` times slower. */
static void simulate_google_file(const char *path, uint64_t seed, double slowdown)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs("{\n  \"context\": {\n    \"date\": \"2026-01-01T00:00:00+00:00\",\n    \"host_name\": "
          "\"simulated\",\n"
          "    \"num_cpus\": 2,\n    \"library_build_type\": \"release\"\n  },\n  \"benchmarks\": [\n",
          file);
    for (uint32_t test = 0; test < TESTS; test++) {
        const double level = (100 + test) * (test % 50 ? 1 : slowdown);
        const double aggregates[] = {level, level, level * 0.006, 0.006};
        for (uint32_t row = 0; row < REPETITIONS + COUNT_OF(aggregates); row++)
            write_google_row(file, test, row,
                             row < REPETITIONS ? level * (0.99 + random_below(&seed, 1000000) * 2e-8)
                                               : aggregates[row - REPETITIONS]);
    }
    fputs("\n  ]\n}\n", file);
    cr_assert_eq(fclose(file), 0);
}

Test(peers, compare_against_its_script)
{
    static const char script[] = "/usr/bin/python3 /usr/share/benchmark/compare.py";
    if (shell("%s --help", script).status)
        cr_skip_test("needs Debian's libbenchmark-tools and python3-scipy");
    simulate_google_file("old.json", 1, 1);
    simulate_google_file("new.json", 2, 1.2);
    print_ratio("Google Benchmark's compare.py, against compare",
                cost_of_long(":", arena_printf(&scratch, "%s benchmarks old.json new.json", script)).seconds,
                cost_of(":", "benchtop compare old.json new.json").seconds, "s");
}

/* Prints the lowest CPU time of the detector alone. */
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

Test(peers, changes_against_asv)
{
    if (shell("test -d \"$CORPUS\" && ${PYTHON:-python3} -c 'import asv._rangemedian'").status)
        cr_skip_test("needs the corpus, and a PYTHON that has asv");
    import_histories("steps");
    write_file("peer.py", asv_script);
    print_ratio("CPU time of changes, against asv's step detector",
                cost_of(":", "benchtop --db steps.db changes --format tsv").cpu_seconds,
                strtod(output_of("${PYTHON:-python3} peer.py"), NULL), "s");
}
