#include "tests/support/team_history.h"

#include <stdio.h>

#include "tests/support/scratch.h"

enum { DAYS_IN_MARCH = 31, FOREVER = 1000 };

static const struct {
    const char *name;
    uint32_t last_day, skipped_day;
} machines[] = {
    {"x86", FOREVER, 0}, {"arm", FOREVER, 0}, {"ppc", FOREVER, 35}, {"s390", 45, 0}, {"old", 12, 0}};

static const char *const tests[] = {"parse", "render", "sort", "hash", "zip"};

static const struct {
    uint32_t first_day, end_day;
    const char *machines, *test;
    double factor;
} steps[] = {
    {8, FOREVER, "old", "parse", 1.5},
    {20, 30, "x86", "sort", 1.4},
    {25, FOREVER, "x86", "zip", 1.03},
    {28, FOREVER, "arm", "hash", 0.8},
    {35, FOREVER, "x86|arm|ppc", "parse", 1.2},
    {35, FOREVER, "x86|arm|ppc", "render", 1.15},
    {42, FOREVER, "x86", "hash", 1.3},
    {52, FOREVER, "arm", "sort", 1.25},
    {56, FOREVER, "ppc", "zip", 2},
};

static const char *team_commit(uint32_t day)
{
    return arena_printf(&scratch, "c0ffe%02u", day);
}

static double milliseconds(const char *machine, size_t test, uint32_t day)
{
    static const double wobble[] = {0, 0.2, -0.1, 0.1, -0.2};
    double value = 100 + wobble[(day + test) % COUNT_OF(wobble)];
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (day >= steps[i].first_day && day < steps[i].end_day && is_one_of(machine, steps[i].machines) &&
            text_equal(tests[test], steps[i].test))
            value *= steps[i].factor;
    return value;
}

static void write_run(FILE *file, const char *machine, uint32_t day)
{
    const bool is_april = day > DAYS_IN_MARCH;
    for (size_t test = 0; test < COUNT_OF(tests); test++)
        fprintf(file,
                "%s,%s,2025-%02d-%02uT02:00:00Z,Change number %u,https://example.org/commit/%s,%s,%.3f,ms\n",
                machine, team_commit(day), 3 + is_april, is_april ? day - DAYS_IN_MARCH : day, day,
                team_commit(day), tests[test], milliseconds(machine, test, day));
}

void write_team_history(const char *path, uint32_t first_day, uint32_t last_day)
{
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs("machine,commit,date,commit_subject,commit_url,test,value,unit\n", file);
    for (uint32_t day = first_day; day <= last_day; day++)
        for (size_t i = 0; i < COUNT_OF(machines); i++)
            if (day <= machines[i].last_day && day != machines[i].skipped_day)
                write_run(file, machines[i].name, day);
    cr_assert_eq(fclose(file), 0);
}
