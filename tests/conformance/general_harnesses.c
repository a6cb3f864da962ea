/* The spot values of the general-purpose harnesses. Each check turns a spot's terms into ours. */
#include <string.h>

#include "tests/support/known_values.h"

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

static bool check_values(const struct known_value *known, const struct tsv *exported, const char *machine,
                         const char *test, const char *metric)
{
    const struct exported_values found = find_exported_values(exported, machine, test, metric);
    if (found.first_row == SIZE_MAX)
        return false;
    if (text_equal(known->statistic, "status")) {
        expect_text(tsv_text(exported, found.first_row, "status"), "fail");
        return is_one_of(known->text, "error|failed") && !found.values.count;
    }
    const char *statistic = tsv_text(exported, found.first_row, "statistic");
    expect_text(*statistic ? tsv_text(exported, found.first_row, "n")
                           : arena_printf(&scratch, "%zu", found.values.count),
                known->n);
    expect_known_value(
        known,
        (text_equal(known->statistic, "mean") ? found.mean : found.median) / base_units_in(known->unit), 0);
    return *statistic ? text_equal(statistic, known->statistic)
                      : is_one_of(known->statistic, "mean|median|value");
}

/* The rows whose `column` starts with `prefix`. */
static struct tsv rows_with(const struct tsv *tsv, const char *column, const char *prefix)
{
    struct tsv chosen = {.header = tsv->header};
    for (size_t i = 0; i < tsv->rows.count; i++)
        if (starts_with(tsv_text(tsv, i, column), prefix))
            *PUSH(&scratch, &chosen.rows) = tsv->rows.items[i];
    return chosen;
}

/* The one test whose name matches from `head` to `tail`, or "". */
static const char *only_test(const struct tsv *tsv, const char *head, const char *tail)
{
    struct texts names = {0};
    for (size_t i = 0; i < tsv->rows.count; i++)
        if (starts_with(tsv_text(tsv, i, "test"), head) && ends_with(tsv_text(tsv, i, "test"), tail))
            texts_add_once(&scratch, &names, tsv_text(tsv, i, "test"));
    return names.count == 1 ? names.items[0] : "";
}

static bool check_google(const struct known_value *known, const struct tsv *exported)
{
    return check_values(known, exported, "", known->test, "real_time");
}

Test(harness_spots, google_benchmark)
{
    check_known_values("google-benchmark/", check_google);
}

static bool check_hyperfine(const struct known_value *known, const struct tsv *exported)
{
    const char *parameters = strstr(known->test, " {\"");
    const char *test =
        parameters ? arena_copy_part(&scratch, known->test, (size_t)(parameters - known->test)) : known->test;
    return check_values(known, exported, "", test,
                        text_equal(known->metric, "wall time") ? "time" : known->metric);
}

Test(harness_spots, hyperfine)
{
    check_known_values("hyperfine/", check_hyperfine);
}

/* "PACKAGE NAME", "[note: ORDER] NAME", or a failure's bare name. */
static bool check_go(const struct known_value *known, const struct tsv *exported)
{
    const char *metric = is_one_of(known->metric, "ns/op|status") ? "time"
                         : text_equal(known->metric, "MB/s")      ? "throughput"
                         : text_equal(known->metric, "allocs/op") ? "allocations"
                                                                  : "text_bytes";
    char *test = arena_copy(&scratch, known->test), *space = strchr(test, ' ');
    if (!space)
        return check_values(known, exported, "",
                            only_test(exported, "", arena_printf(&scratch, ".%s-2", test)), metric);
    if (*test != '[') {
        *space = '.';
        return check_values(known, exported, "", test, metric);
    }
    char *name = space + 1;
    const struct tsv run = rows_with(exported, "order", strsep(&name, "]"));
    return check_values(known, &run, "", name + 1, metric);
}

Test(harness_spots, go)
{
    check_known_values("go/", check_go);
}

static bool check_python(const struct known_value *known, const struct tsv *exported)
{
    const bool has_mean = find_exported_values(exported, "", known->test, "mean_time").values.count;
    return check_values(known, exported, "", known->test,
                        has_mean && text_equal(known->statistic, "mean") ? "mean_time"
                        : text_equal(known->unit, "byte")                ? "bytes"
                                                                         : "time");
}

Test(harness_spots, pytest_benchmark)
{
    check_known_values("pytest-benchmark/", check_python);
}

Test(harness_spots, pyperf)
{
    check_known_values("pyperf/", check_python);
}

/* From `NAME {"KEY": "VALUE", ...}`. */
static bool check_jmh(const struct known_value *known, const struct tsv *exported)
{
    char *head = arena_copy(&scratch, known->test), *out = head;
    for (const char *at = known->test; *at; at++)
        if (!strchr(" \"", *at))
            *out++ = (char)(strchr("{,}", *at) ? '/' : *at == ':' ? '=' : *at);
    *out = '\0';
    return check_values(known, exported, "",
                        only_test(exported, arena_printf(&scratch, "%smode=%s", head, known->metric), ""),
                        text_equal(known->metric, "thrpt") ? "throughput" : "time");
}

Test(harness_spots, jmh)
{
    check_known_values("jmh/", check_jmh);
}

static bool check_catch2(const struct known_value *known, const struct tsv *exported)
{
    return check_values(known, exported, "",
                        only_test(exported, "", arena_printf(&scratch, "/%s", known->test)), "time");
}

Test(harness_spots, catch2)
{
    check_known_values("catch2/demo-v2.xml", check_catch2);
    expect_refusal("benchtop export \"$CORPUS\"/runs/catch2/demo-v2.txt", "--reporter xml");
    expect_refusal("benchtop export \"$CORPUS\"/runs/catch2/console-v3.txt", "--reporter xml");
}

/* "SUITE @ COMMIT :: NAME", a custom file's name, or the count of suites. */
static bool check_action(const struct known_value *known, const struct tsv *exported)
{
    const char *metric = ends_with(known->unit, "/s")           ? "throughput"
                         : text_equal(known->unit, "ns/iter")   ? "time"
                         : text_equal(known->unit, "Megabytes") ? "bytes"
                                                                : "value";
    if (text_equal(known->metric, "suites")) {
        struct texts machines = {0};
        for (size_t i = 0; i < exported->rows.count; i++)
            texts_add_once(&scratch, &machines, tsv_text(exported, i, "machine"));
        expect_known_value(known, (double)machines.count, 0);
        return true;
    }
    if (!strchr(known->test, '@'))
        return check_values(known, exported, "", known->test, metric);
    char *rest = arena_copy(&scratch, known->test);
    const char *suite = trim(strsep(&rest, "@"));
    const struct tsv run = rows_with(exported, "order", trim(strsep(&rest, ":")));
    return check_values(known, &run, suite, trim(rest + 1), metric);
}

Test(harness_spots, github_action_benchmark)
{
    check_known_values("github-action-benchmark/", check_action);
}
