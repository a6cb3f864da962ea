/* Instrumentation profiles, against what llvm-profdata 22 printed for them. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/profile/overlap.h"
#include "src/model/profile/counters.h"
#include "tests/support/instrumented.h"

SUITE(instrumentation_corpus);

static const char *in_corpus(const char *name)
{
    return arena_printf(&scratch, "%s/llvm/%s", getenv("CORPUS"), name);
}

static void expect_figure(const char *shown, const char *label, uint64_t ours)
{
    expect_part(shown, arena_printf(&scratch, "\n%s: %" PRIu64 "\n", label, ours));
}

static void expect_summary(const char *shown, const struct profile *profile)
{
    const struct profile_summary *summary = &profile->summary;
    expect_part(shown, profile->kind == PROFILE_FRONT_END ? "level: Front-end" : "level: IR");
    expect_figure(shown, "Total functions", summary->functions);
    expect_figure(shown, "Maximum function count", summary->max_function_count);
    expect_figure(shown, "Maximum internal block count", summary->max_internal_count);
    expect_figure(shown, "Total number of blocks", summary->counts);
    expect_figure(shown, "Total count", summary->total_count);
    cr_assert_eq(summary->cutoffs.count, 16);
    for (const struct cutoff *row = summary->cutoffs.items; row < summary->cutoffs.items + 16; row++)
        expect_part(shown, arena_printf(&scratch,
                                        "\n%" PRIu64 " blocks (%.2f%%) with count >= %" PRIu64
                                        " account for %g%% of",
                                        row->counts, 100.0 * (double)row->counts / (double)summary->counts,
                                        row->min_count, row->millionths / 1e4));
}

static void expect_top_functions(const char *shown, const struct profile *profile)
{
    const char *line = strstr(shown, "Top 20");
    for (int i = 0; i < 20; i++) {
        line = next_line(line) + strlen("  ");
        const char *name = arena_copy_part(&scratch, line, strcspn(line, ","));
        const uint64_t count = strtoull(strchr(line, '=') + 1, NULL, 10);
        cr_expect_eq(instrumented_function(profile, name)->hottest, count, "%s", name);
    }
}

/* llvm-profdata shows the first counter separately if that counter counts calls. */
static void expect_counters(const char *shown, const struct function *function)
{
    const char *entry =
        strstr(shown, arena_printf(&scratch, "  %s:\n    Hash: 0x%016" PRIx64 "\n    Counters: %u\n",
                                   function->name, function->hash, function->counters->count));
    cr_assert(entry, "%s", function->name);
    struct texts counts = {0};
    for (size_t i = function->has_entries; i < function->counters->count; i++)
        *PUSH(&scratch, &counts) = arena_printf(&scratch, "%" PRIu64, function->counters->counts[i]);
    entry = arena_copy_part(&scratch, entry, strcspn(entry, "]") + 1);
    expect_part(entry, arena_printf(&scratch, "Block counts: [%s]", texts_join(&scratch, &counts, ", ")));
    if (function->has_entries)
        expect_part(entry, arena_printf(&scratch, "Function count: %" PRIu64 "\n", function->entries));
}

static void expect_shown(const char *file, size_t which, const char *answer)
{
    const struct profile_file profile_file = read_instrumented(in_corpus(file));
    const char *shown = read_file(in_corpus(answer), NULL);
    cr_assert_lt(which, profile_file.profiles.count);
    const struct profile *profile = &profile_file.profiles.items[which];
    expect_summary(shown, profile);
    if (strstr(shown, "Top 20"))
        expect_top_functions(shown, profile);
    else
        for (size_t i = 0; i < profile->functions.count; i++)
            expect_counters(shown, &profile->functions.items[i]);
    output_of("benchtop import %s", shell_quote(&scratch, in_corpus(file)));
}

Test(instrumentation_corpus, real_programs)
{
    static const char *const files[] = {"sqlite-oltp.profdata",        "sqlite-oltp.v7.profdata",
                                        "sqlite-oltp.proftext.gz",     "sqlite-report.profdata",
                                        "sqlite-report.proftext.gz",   "sqlite-temporal.profdata",
                                        "sqlite-temporal.proftext.gz", "primes-cs.profdata"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_shown(files[i], 0,
                     arena_printf(&scratch, "expected/%.*s.show.txt", (int)strcspn(files[i], "."), files[i]));
    expect_shown("primes-cs.profdata", 1, "expected/primes-cs.showcs.txt");
}

Test(instrumentation_corpus, llvms_own_tests)
{
    static const char *const files[] = {"compat.profdata.v1",
                                        "compat.profdata.v2",
                                        "compat.profdata.v4",
                                        "compat.profdata.v10",
                                        "function-entry-coverage.profdata",
                                        "weight-instr-foo.profdata",
                                        "overlap_1.proftext",
                                        "overlap_2.proftext",
                                        "overlap_1_vp.proftext",
                                        "overlap_2_vp.proftext",
                                        "show-order.proftext"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_shown(arena_printf(&scratch, "public/%s", files[i]), 0,
                     arena_printf(&scratch, "public/expected/%s.show.txt", files[i]));
    expect_shown("public/CSIR_profile.proftext", 0, "public/expected/CSIR_profile.proftext.showcs.txt");
}

static void expect_agreement(const char *one, const char *other)
{
    const struct profile_file left = read_instrumented(in_corpus(one)),
                              right = read_instrumented(in_corpus(other));
    cr_expect(text_equal(instrumented_listing(&left), instrumented_listing(&right)), "%s and %s", one, other);
}

Test(instrumentation_corpus, text_and_indexed_agree)
{
    expect_agreement("sqlite-oltp.profdata", "sqlite-oltp.proftext.gz");
    expect_agreement("sqlite-oltp.profdata", "sqlite-oltp.v7.profdata");
    expect_agreement("sqlite-report.profdata", "sqlite-report.proftext.gz");
    expect_agreement("sqlite-temporal.profdata", "sqlite-temporal.proftext.gz");
}

/* llvm-profdata leaves out a figure that does not apply. */
static void expect_percentage(const char *shown, const char *label, double ours)
{
    if (ours > 0)
        expect_part(shown, arena_printf(&scratch, "%s: %.3f%%\n", label, 100 * ours));
    else
        expect_no_part(shown, label);
}

static void expect_overlap(const char *base, const char *test, const char *answer)
{
    const struct overlap overlap = profile_overlap(read_instrumented(in_corpus(base)).profiles.items,
                                                   read_instrumented(in_corpus(test)).profiles.items);
    const char *shown = strstr(read_file(in_corpus(answer), NULL), "Program level:");
    expect_percentage(shown, "Edge profile overlap", overlap.overlap);
    expect_percentage(shown, "Mismatched count percentage (Edge)", overlap.mismatch);
    expect_percentage(shown, "Percentage of Edge profile only in test_profile", overlap.only_in_test);
    expect_percentage(shown, "IndirectCall profile overlap", overlap.calls);
    expect_percentage(shown, "MemOP profile overlap", overlap.memory_sizes);
    cr_expect(isnan(overlap.vtables));
}

Test(instrumentation_corpus, overlaps)
{
    static const char sqlite[] = "expected/sqlite-oltp-vs-report.overlap.txt";
    expect_overlap("sqlite-oltp.profdata", "sqlite-report.profdata", sqlite);
    expect_overlap("sqlite-oltp.proftext.gz", "sqlite-report.profdata", sqlite);
    expect_overlap("public/overlap_1.proftext", "public/overlap_2.proftext",
                   "public/expected/overlap_1-vs-2.txt");
    expect_overlap("public/overlap_1_vp.proftext", "public/overlap_2_vp.proftext",
                   "public/expected/overlap_1_vp-vs-2_vp.txt");
}
