/* NVBench's real output, against its own comparison script. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/known_values.h"

SUITE(nvbench);

#define FOLDER "\"$CORPUS\"/runs/nvbench/"

static const char *const devices_of_2022[] = {"Quadro GV100", "Quadro GP100"};

static bool check(const struct known_value *known, const struct tsv *exported)
{
    const bool has_samples = strstr(known->file, "jsonbin");
    const char *device = strstr(known->test, " Device="), *id = device + strlen(" Device=");
    const char *test = arena_printf(&scratch, "%.*s%s", (int)(device - known->test), known->test, id + 1);
    const struct exported_values found = find_exported_values(
        exported, has_samples ? "NVIDIA RTX A6000" : devices_of_2022[*id - '0'], test, "cold_gpu_time");
    cr_assert(found.values.count, "no %s", known->test);
    expect_text(has_samples ? arena_printf(&scratch, "%zu", found.values.count)
                            : tsv_text(exported, found.first_row, "n"),
                known->n);
    if (text_equal(known->statistic, "mean"))
        expect_known_value(known, found.mean, has_samples ? 1e-6 : 0);
    else if (text_equal(known->statistic, "median"))
        expect_known_value(known, found.median, 0);
    else if (text_equal(known->statistic, "relative stdev"))
        expect_known_value(known, tsv_number(exported, found.first_row, "stddev") / found.mean, 0);
    else
        return false;
    return text_equal(known->metric, "cold gpu time");
}

Test(nvbench, spot_values_come_back)
{
    check_known_values("nvbench/v1-2022/", check);
    check_known_values("nvbench/jsonbin-2026/", check);
}

Test(nvbench, the_layouts_of_2021_are_refused)
{
    static const char *const files[] = {"first-layout", "keyed-numbers-ref", "keyed-strings-cmp",
                                        "keyed-strings-ref"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_refusal(
            arena_printf(&scratch, "benchtop export " FOLDER "unversioned-2021/%s.json.gz", files[i]),
            "NVBench's unversioned layout of 2021");
}

Test(nvbench, only_the_files_of_2022_have_noise_from_the_wrong_timer)
{
    expect_part(shell("benchtop export " FOLDER "v1-2022/test_ref.json").err,
                "Device=1 Duration=0 from 154.42% to 4.67%");
    expect_part(shell("benchtop export " FOLDER "v1-2022/test_cmp.json").err,
                "CPU noise is probably inflated");
    const struct outcome later =
        shell("for f in " FOLDER "jsonbin-2026/*.json; do benchtop export \"$f\" || exit; done");
    cr_expect_eq(later.status, 0);
    expect_text(later.err, "");
}

static struct texts cells_of(char *line)
{
    struct texts cells = {0};
    for (char *rest = line + 1, *cell; (cell = strsep(&rest, "|")) && rest;)
        *PUSH(&scratch, &cells) = trim(cell);
    return cells;
}

/* The script's columns after the axes. */
enum { REF_TIME, REF_NOISE, CMP_TIME, CMP_NOISE, DIFF, PERCENT_DIFF, STATUS, FIXED_COLUMNS };

static bool agrees(const struct tsv *ours, size_t row, const char *const *theirs)
{
    static const char *const statuses[] = {"SAME", "????", "FAST", "SLOW"};
    static const char *const verdicts[] = {"unchanged", "unsure", "improved", "regressed"};
    const int32_t status = find_word(strrchr(theirs[STATUS], ' ') + 1, statuses, COUNT_OF(statuses));
    const double noise = fmin(strtod(theirs[REF_NOISE], NULL), strtod(theirs[CMP_NOISE], NULL));
    return status >= 0 && text_equal(tsv_text(ours, row, "verdict"), verdicts[status]) &&
           fabs(tsv_number(ours, row, "change_pct") - strtod(theirs[PERCENT_DIFF], NULL)) < 0.0051 &&
           fabs(tsv_number(ours, row, "noise_pct") - noise) < 0.0051;
}

/* The script prints all devices' states under each device's heading, the first device's first. So the
 * heading says nothing, and a row's device is told by how often its test has occurred. */
static size_t find_row(const struct tsv *ours, const char *test, struct texts *seen, bool has_two_devices)
{
    size_t occurrences = 0;
    for (size_t i = 0; i < seen->count; i++)
        occurrences += text_equal(seen->items[i], test);
    *PUSH(&scratch, seen) = test;
    const char *machine = has_two_devices ? devices_of_2022[occurrences % 2] : "NVIDIA RTX A6000";
    for (size_t row = 0; row < ours->rows.count; row++)
        if (text_equal(tsv_text(ours, row, "test"), test) &&
            text_equal(tsv_text(ours, row, "machine"), machine))
            return row;
    cr_assert_fail("no row for %s on %s", test, machine);
    return 0;
}

static void compare_with_script(const char *folder, const char *reference, const char *current,
                                const char *answers, size_t states, size_t devices)
{
    const struct tsv ours = tsv_parse(
        output_of("cd " FOLDER
                  "%s && benchtop report --rule nvbench --format tsv --metric cold_gpu_time %s.json %s.json "
                  "--previous %s --current %s",
                  folder, reference, current, reference, current));
    struct texts header = {0}, seen = {0};
    const char *benchmark = NULL;
    for (char *rest = output_of("cat " FOLDER "%s/%s", folder, answers), *line;
         (line = strsep(&rest, "\n"));) {
        benchmark = starts_with(line, "# ") ? line + 2 : benchmark;
        if (!starts_with(line, "| "))
            continue;
        const struct texts cells = cells_of(line);
        if (cells.count < FIXED_COLUMNS)
            continue;
        const size_t axes = cells.count - FIXED_COLUMNS;
        if (text_equal(cells.items[axes + STATUS], "Status")) {
            header = cells;
            continue;
        }
        const char *test = benchmark;
        for (size_t i = 0; i < axes && i < header.count; i++)
            test = arena_printf(&scratch, "%s %s=%s", test, header.items[i], cells.items[i]);
        cr_expect(agrees(&ours, find_row(&ours, test, &seen, devices == 2), cells.items + axes), "%s: %s",
                  answers, test);
    }
    size_t judged = 0;
    for (size_t row = 0; row < ours.rows.count; row++)
        judged += !text_equal(tsv_text(&ours, row, "verdict"), "skipped");
    cr_expect_eq(judged, states);
    cr_expect_eq(seen.count, states * devices);
}

Test(nvbench, every_state_gets_the_verdict_of_nvbench_compare)
{
    compare_with_script("v1-2022", "test_ref", "test_cmp", "nvbench_compare.out.txt", 88, 2);
    compare_with_script("jsonbin-2026", "copy1d_run1", "copy1d_run2", "copy1d.nvbench_compare.out.txt", 36,
                        1);
    compare_with_script("jsonbin-2026", "lz4_run1", "lz4_run2", "lz4.nvbench_compare.out.txt", 2, 1);
}
