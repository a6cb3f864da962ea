#include "tests/support/noise.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

double random_normal(uint64_t *seed)
{
    enum { STEPS = 1 << 24 };
    const double radius = sqrt(-2 * log((random_below(seed, STEPS) + 1.0) / STEPS));
    return radius * cos(2 * M_PI * random_below(seed, STEPS) / STEPS);
}

void simulate_history(const char *path, struct history_plan plan)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs("order,test,time,unit\n", file);
    for (uint32_t order = 1; order <= plan.orders; order++) {
        const double shared = plan.shared_noise * random_normal(&plan.seed);
        for (uint32_t test = 0; test < plan.tests; test++) {
            const double level = (plan.scale ? plan.scale : 1) * (1 + test % 13) *
                                 (plan.factor ? plan.factor(test, order) : 1) *
                                 exp(shared + plan.test_noise * random_normal(&plan.seed));
            for (uint32_t i = 0; i < plan.samples && !isnan(level); i++)
                fprintf(file, "%u,t%u,%.17g,s\n", order, plan.is_reversed ? plan.tests - 1 - test : test,
                        level * exp(plan.sample_noise * random_normal(&plan.seed)));
        }
    }
    cr_assert(fclose(file) == 0);
}

void write_series(const char *path, const char *values)
{
    struct texts rows = {0};
    char *orders = arena_copy(&scratch, values);
    for (int order = 1; orders; order++) {
        char *runs = strsep(&orders, "|");
        for (int run = 1; runs; run++)
            for (char *samples = strsep(&runs, ","); samples;) {
                const char *sample = strsep(&samples, " ");
                if (*sample)
                    *PUSH(&scratch, &rows) = arena_printf(&scratch, "%d,%d,a,%s,s\n", order, run, sample);
            }
    }
    write_file(path, arena_printf(&scratch, "order,run,test,time,unit\n%s", texts_join(&scratch, &rows, "")));
}

size_t count_lines(const char *text, const char *line)
{
    size_t count = 0;
    for (char *rest = arena_copy(&scratch, text); rest;)
        count += text_equal(strsep(&rest, "\n"), line);
    return count;
}

void import_histories(const char *name)
{
    output_of("gzip -dc \"$CORPUS\"/history/%s.csv.gz | awk -F/ '{ print (NR > 1 ? $1 : \"machine\") \",\" "
              "$0 }' >%s.csv && "
              "benchtop --db %s.db import %s.csv",
              name, name, name, name);
}
