/* The spot values of the general-purpose harnesses. Each check turns a spot's terms into ours. */
#include <string.h>

#include "tests/support/spot.h"

SUITE(harness_spots);

static double base_units_in(const char *unit)
{
    static const struct {
        const char *units;
        double size;
    } sizes[] = {{"ns|ns/op|ns/iter", 1e-9}, {"us|us/op", 1e-6}, {"MB/s|Megabytes", 1e6}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (is_one_of(unit, sizes[i].units))
            return sizes[i].size;
    return 1;
}

static bool check_values(const struct spot *spot, const struct sheet *exported, const char *machine,
                         const char *test, const char *metric)
{
    const struct found found = spot_find(exported, machine, test, metric);
    if (found.first_row == SIZE_MAX)
        return false;
    if (text_equal(spot->statistic, "status")) {
        expect_text(sheet_text(exported, found.first_row, "status"), "fail");
        return is_one_of(spot->text, "error|failed") && !found.values.count;
    }
    const char *statistic = sheet_text(exported, found.first_row, "statistic");
    expect_text(*statistic ? sheet_text(exported, found.first_row, "n")
                           : arena_printf(&scratch, "%zu", found.values.count),
                spot->n);
    expect_spot(spot,
                (text_equal(spot->statistic, "mean") ? found.mean : found.median) / base_units_in(spot->unit),
                0);
    return *statistic ? text_equal(statistic, spot->statistic)
                      : is_one_of(spot->statistic, "mean|median|value");
}

/* The rows whose `column` starts with `prefix`. */
static struct sheet rows_with(const struct sheet *sheet, const char *column, const char *prefix)
{
    struct sheet chosen = {.header = sheet->header};
    for (size_t i = 0; i < sheet->rows.count; i++)
        if (starts_with(sheet_text(sheet, i, column), prefix))
            *PUSH(&scratch, &chosen.rows) = sheet->rows.items[i];
    return chosen;
}

/* The one test whose name matches from `head` to `tail`, or "". */
static const char *only_test(const struct sheet *sheet, const char *head, const char *tail)
{
    struct texts names = {0};
    for (size_t i = 0; i < sheet->rows.count; i++)
        if (starts_with(sheet_text(sheet, i, "test"), head) && ends_with(sheet_text(sheet, i, "test"), tail))
            texts_add_once(&scratch, &names, sheet_text(sheet, i, "test"));
    return names.count == 1 ? names.items[0] : "";
}

static bool check_google(const struct spot *spot, const struct sheet *exported)
{
    return check_values(spot, exported, "", spot->test, "real_time");
}

Test(harness_spots, google_benchmark)
{
    check_spots("google-benchmark/", check_google);
}

static bool check_hyperfine(const struct spot *spot, const struct sheet *exported)
{
    const char *parameters = strstr(spot->test, " {\"");
    const char *test =
        parameters ? arena_copy_part(&scratch, spot->test, (size_t)(parameters - spot->test)) : spot->test;
    return check_values(spot, exported, "", test,
                        text_equal(spot->metric, "wall time") ? "time" : spot->metric);
}

Test(harness_spots, hyperfine)
{
    check_spots("hyperfine/", check_hyperfine);
}

/* "PACKAGE NAME", "[note: ORDER] NAME", or a failure's bare name. */
static bool check_go(const struct spot *spot, const struct sheet *exported)
{
    const char *metric = is_one_of(spot->metric, "ns/op|status") ? "time"
                         : text_equal(spot->metric, "MB/s")      ? "throughput"
                         : text_equal(spot->metric, "allocs/op") ? "allocations"
                                                                 : "text_bytes";
    char *test = arena_copy(&scratch, spot->test), *space = strchr(test, ' ');
    if (!space)
        return check_values(spot, exported, "",
                            only_test(exported, "", arena_printf(&scratch, ".%s-2", test)), metric);
    if (*test != '[') {
        *space = '.';
        return check_values(spot, exported, "", test, metric);
    }
    char *name = space + 1;
    const struct sheet run = rows_with(exported, "order", strsep(&name, "]"));
    return check_values(spot, &run, "", name + 1, metric);
}

Test(harness_spots, go)
{
    check_spots("go/", check_go);
}

static bool check_python(const struct spot *spot, const struct sheet *exported)
{
    const bool has_mean = spot_find(exported, "", spot->test, "mean_time").values.count;
    return check_values(spot, exported, "", spot->test,
                        has_mean && text_equal(spot->statistic, "mean") ? "mean_time"
                        : text_equal(spot->unit, "byte")                ? "bytes"
                                                                        : "time");
}

Test(harness_spots, pytest_benchmark)
{
    check_spots("pytest-benchmark/", check_python);
}

Test(harness_spots, pyperf)
{
    check_spots("pyperf/", check_python);
}

/* From `NAME {"KEY": "VALUE", ...}`. */
static bool check_jmh(const struct spot *spot, const struct sheet *exported)
{
    char *head = arena_copy(&scratch, spot->test), *out = head;
    for (const char *at = spot->test; *at; at++)
        if (!strchr(" \"", *at))
            *out++ = (char)(strchr("{,}", *at) ? '/' : *at == ':' ? '=' : *at);
    *out = '\0';
    return check_values(spot, exported, "",
                        only_test(exported, arena_printf(&scratch, "%smode=%s", head, spot->metric), ""),
                        text_equal(spot->metric, "thrpt") ? "throughput" : "time");
}

Test(harness_spots, jmh)
{
    check_spots("jmh/", check_jmh);
}

static bool check_catch2(const struct spot *spot, const struct sheet *exported)
{
    return check_values(spot, exported, "",
                        only_test(exported, "", arena_printf(&scratch, "/%s", spot->test)), "time");
}

Test(harness_spots, catch2)
{
    check_spots("catch2/demo-v2.xml", check_catch2);
    expect_refusal("benchtop export \"$CORPUS\"/runs/catch2/demo-v2.txt", "--reporter xml");
    expect_refusal("benchtop export \"$CORPUS\"/runs/catch2/console-v3.txt", "--reporter xml");
}

/* "SUITE @ COMMIT :: NAME", a custom file's name, or the count of suites. */
static bool check_action(const struct spot *spot, const struct sheet *exported)
{
    const char *metric = ends_with(spot->unit, "/s")           ? "throughput"
                         : text_equal(spot->unit, "ns/iter")   ? "time"
                         : text_equal(spot->unit, "Megabytes") ? "bytes"
                                                               : "value";
    if (text_equal(spot->metric, "suites")) {
        struct texts machines = {0};
        for (size_t i = 0; i < exported->rows.count; i++)
            texts_add_once(&scratch, &machines, sheet_text(exported, i, "machine"));
        expect_spot(spot, (double)machines.count, 0);
        return true;
    }
    if (!strchr(spot->test, '@'))
        return check_values(spot, exported, "", spot->test, metric);
    char *rest = arena_copy(&scratch, spot->test);
    const char *suite = trim(strsep(&rest, "@"));
    const struct sheet run = rows_with(exported, "order", trim(strsep(&rest, ":")));
    return check_values(spot, &run, suite, trim(rest + 1), metric);
}

Test(harness_spots, github_action_benchmark)
{
    check_spots("github-action-benchmark/", check_action);
}
