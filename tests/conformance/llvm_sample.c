/* Sample profiles against llvm-profdata, and IR text against opt. */
#include <inttypes.h>

#include "src/analysis/profile/sample_overlap.h"
#include "src/import/profiles/profile_file.h"
#include "tests/support/tsv.h"

SUITE(llvm_sample_corpus);

#define PARTIAL "public/thinlto-function-summary-callgraph-partial-sample-profile-summary.ll"

static char *corpus_text(const char *path)
{
    return output_of("cat \"$CORPUS\"/llvm/%s", path);
}

static struct profile_file profile_file_at(const char *format, const char *path)
{
    const struct profile_file_entry entry = {.format = format, .source = path};
    char *text = corpus_text(path);
    struct profile_file profile_file;
    struct diag diag;
    cr_assert(profile_file_read(&scratch, &entry, text, strlen(text), &profile_file, &diag), "%s", diag.text);
    output_of("benchtop import \"$CORPUS\"/llvm/%s", path);
    return profile_file;
}

static const struct profile *sample_named(const char *name)
{
    return profile_file_at("llvm-sample", arena_printf(&scratch, "public/%s.proftext", name)).profiles.items;
}

static const char *as_llvm_shows(const struct profile_summary *s)
{
    const char *text =
        arena_printf(&scratch,
                     "Total functions: %" PRIu64 "\nMaximum function count: %" PRIu64
                     "\nMaximum internal block count: %" PRIu64 "\nTotal number of blocks: %" PRIu64
                     "\nTotal count: %" PRIu64 "\nDetailed summary:\n",
                     s->functions, s->max_function_count, s->max_internal_count, s->counts, s->total_count);
    for (const struct cutoff *row = s->cutoffs.items; row < s->cutoffs.items + s->cutoffs.count; row++)
        text = arena_printf(&scratch,
                            "%s%" PRIu64 " blocks (%.2f%%) with count >= %" PRIu64
                            " account for %g%% of the total counts.\n",
                            text, row->counts, 100 * (double)row->counts / (double)s->counts, row->min_count,
                            row->millionths / 1e4);
    return text;
}

Test(llvm_sample_corpus, summaries)
{
    const char *names[] = {"cs-sample",        "pseudo-probe-profile", "sample-flatten-profile",
                           "sample-overlap-0", "sample-overlap-1",     "sample-profile"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *shown =
            corpus_text(arena_printf(&scratch, "public/expected/%s.proftext.show.txt", names[i]));
        expect_text(as_llvm_shows(&sample_named(names[i])->summary), find_line(shown, "Total functions"));
    }
}

Test(llvm_sample_corpus, overlap)
{
    const struct overlap o =
        sample_overlap(sample_named("sample-overlap-0"), sample_named("sample-overlap-1"));
    const char *shown = corpus_text("public/expected/sample-overlap-0-vs-1.txt");
    expect_part(shown, arena_printf(&scratch, "profile similarity: %.3f%%", 100 * o.overlap));
    expect_part(shown, arena_printf(&scratch, "sample overlap: %.3f%%", 100 * o.sample_overlap));
    expect_part(shown, arena_printf(&scratch, "unique in test profile: %.3f%%", 100 * o.only_in_test));
}

/* opt lists declarations too, and names a local function without its file. */
static void expect_classes(const struct profile *profile, size_t count, const char *path)
{
    static const char *const marks[HEAT_COUNT] = {" :hot entry ", "", " :cold entry "};
    const char *shown = corpus_text(path);
    cr_assert_eq(profile->functions.count, count);
    for (const struct function *function = profile->functions.items; count--; function++) {
        const char *file_end = strchr(function->name, ';');
        expect_part(shown, arena_printf(&scratch, "\n%s%s\n", file_end ? file_end + 1 : function->name,
                                        marks[function->heat]));
    }
}

Test(llvm_sample_corpus, a_partial_sample_profile)
{
    const struct profile *profile = profile_file_at("llvm-ir", PARTIAL).profiles.items;
    cr_expect(profile->kind == PROFILE_SAMPLE && profile->summary.is_partial);
    cr_expect_eq(profile->summary.partial_ratio, 0.5);
    cr_expect_eq(profile->summary.total_count, 10000);
    cr_expect_eq(profile->summary.hot_threshold, 100);
    cr_expect_eq(profile->summary.cold_threshold, 1);
    expect_classes(profile, 9, "public/expected/partial-sample-profile-summary.hotcold.txt");
}

Test(llvm_sample_corpus, a_module_with_one_summary)
{
    const struct profile *profile = profile_file_at("llvm-ir", "primes.ll").profiles.items;
    cr_expect_eq(profile->summary.hot_threshold, 199998);
    cr_expect_eq(profile->summary.cold_threshold, 199);
    expect_classes(profile, 5, "expected/primes.hotcold.txt");
}

Test(llvm_sample_corpus, a_module_with_two_leads_with_the_context_sensitive_one)
{
    const struct profile_file profile_file = profile_file_at("llvm-ir", "primes-cs.ll");
    cr_assert_eq(profile_file.profiles.count, 2);
    cr_expect_eq(profile_file.profiles.items[0].kind, PROFILE_CS_IR);
    cr_expect_eq(profile_file.profiles.items[0].summary.hot_threshold, 199799);
    cr_expect_eq(profile_file.profiles.items[1].summary.hot_threshold, 199998);
    expect_classes(profile_file.profiles.items, 5, "expected/primes-cs.hotcold.txt");
}
