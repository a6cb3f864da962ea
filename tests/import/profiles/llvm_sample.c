/* Summaries and overlaps are those of llvm-profdata 22 for the same text. */
#include <inttypes.h>
#include <math.h>

#include "src/analysis/profile/parts.h"
#include "src/analysis/profile/sample_overlap.h"
#include "src/import/profiles/profile_file.h"
#include "src/model/profile/frame.h"
#include "tests/support/tsv.h"

SUITE(llvm_sample);

static const char plain[] = "# simulated\n"
                            "main:999:1\n"
                            " 4.2: 30 lex:7 ns::put(int, a:b):5\n"
                            " 1: 10\n"
                            " 6: parse:999\n"
                            "  1: 40 lex:2\n"
                            "  2: lex:20\n"
                            "   1: 20\n"
                            "lex:999:9\n"
                            " 1: 100\n"
                            "\n"
                            "main:999:2\n"
                            " 1.0: 5\n"
                            " 6: parse:999\n"
                            "  1: 45\n";

static const char contexts[] = "[main:3 @ parse:2.1 @ lex]:70:4\n 1: 60\n 2: 10\n"
                               "[lex]:5:1\n 1: 5\n"
                               "[main]:20:0\n 3: 20 parse:4\n"
                               "[main:3.0 @ parse:2.1 @ lex]:5:2\n 2: 5\n";

static bool read_text(const char *text, struct profile_file *profile_file, struct diag *diag)
{
    const struct profile_file_entry entry = {.format = "llvm-sample", .source = "a.prof"};
    return profile_file_read(&scratch, &entry, arena_copy(&scratch, text), strlen(text), profile_file, diag);
}

static const struct profile *parse_profile(const char *text)
{
    struct profile_file profile_file;
    struct diag diag;
    cr_assert(read_text(text, &profile_file, &diag), "%s", diag.text);
    return profile_file.profiles.items;
}

static void expect_error(const char *text, const char *message)
{
    struct profile_file profile_file;
    struct diag diag;
    cr_assert_not(read_text(text, &profile_file, &diag), "%s", text);
    expect_part(diag.text, message);
}

/* The number of functions, the largest head count, the number of counts, their total and the hot
 * threshold. */
static const char *summary_text(const char *text)
{
    const struct profile_summary *s = &parse_profile(text)->summary;
    return arena_printf(&scratch, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, s->functions,
                        s->max_function_count, s->counts, s->total_count, s->hot_threshold);
}

static const char *parts_text(const char *text, size_t function)
{
    const struct profile *profile = parse_profile(text);
    const struct parts parts = list_parts(&scratch, profile, &profile->functions.items[function]);
    const char *rows = "";
    for (const struct part *part = parts.items; part < parts.items + parts.count; part++)
        rows = arena_printf(&scratch, "%s%*s%s|%s|%s\n", rows, (int)part->depth, "", part->label,
                            part->function ? part->function : "",
                            part->has_count ? arena_printf(&scratch, "%" PRIu64, part->count) : "");
    return rows;
}

static uint64_t self_count_at(const struct profile *profile, const char *stack)
{
    for (const struct frame *frame = profile->stacks; frame; frame = frame_next(frame)) {
        const char *path = "";
        for (const struct frame *up = frame; up->name; up = up->parent)
            path = arena_printf(&scratch, "/%s%s", up->name, path);
        if (text_equal(path, stack))
            return frame->self;
    }
    return UINT64_MAX;
}

Test(llvm_sample, repeats_add_up_and_stated_totals_are_ignored)
{
    expect_text(summary_text(plain), "2 9 5 250 15");
    write_file("a.prof", plain);
    expect_text(columns_of("function count share_pct", "profile a.prof"), "main|150|60\nlex|100|40");
    expect_text(
        output_of("awk '{ printf \"%%s \\r\\n\", $0 }' a.prof >b.prof; benchtop profile b.prof --format csv"),
        output_of("benchtop profile a.prof --format csv"));
}

Test(llvm_sample, parts_are_lines_calls_inlined_callees_and_callers)
{
    expect_text(parts_text(plain, 0), "line 1||15\nline 4.2||30\n calls|lex|7\n calls|ns::put(int, a:b)|5\n"
                                      "line 6 inlines|parse|105\n line 1||85\n  calls|lex|2\n"
                                      " line 2 inlines|lex|20\n  line 1||20\n");
    expect_text(parts_text(plain, 1), "line 1||100\nCallers||\n line 4.2 of|main|7\n line 6 of|main|2\n"
                                      "Inlined into||\n line 6 of|main|20\n");
}

Test(llvm_sample, contexts_merge_by_their_last_frame)
{
    expect_text(summary_text(contexts), "2 7 3 100 15");
    expect_text(parts_text(contexts, 0), "line 1||65\nline 2||15\nContexts||\n from line 2.1 of|parse|75\n"
                                         "  from line 3 of|main|\n no known caller||5\n");
}

Test(llvm_sample, merging_leaves_each_context_its_own_inlined_callee)
{
    expect_text(parts_text("[a:1 @ f]:1:0\n 1: g:1\n  1: 3\n[b:1 @ f]:1:0\n 1: g:1\n  1: 4\n", 0),
                "line 1 inlines|g|7\n line 1||7\nContexts||\n from line 1 of|b|4\n from line 1 of|a|3\n");
}

Test(llvm_sample, stacks_come_from_contexts_and_inlining)
{
    cr_expect_eq(self_count_at(parse_profile(plain), "/main/parse"), 85);
    cr_expect_eq(self_count_at(parse_profile(plain), "/main/parse/lex"), 20);
    cr_expect_eq(parse_profile(plain)->stacks->total, 250);
    cr_expect_eq(self_count_at(parse_profile(contexts), "/main/parse/lex"), 75);
    cr_expect_eq(self_count_at(parse_profile(contexts), "/lex"), 5);
    cr_expect_null(parse_profile("f:1:1\n 1: 1\n")->stacks);
}

Test(llvm_sample, a_copy_of_another_function_is_not_counted_twice)
{
    const char *text =
        "f:9:1\n 1: 5\n 2: vtables _ZTV1A:3\n 2: g:4\n  1: 4\n  !Attributes: 6\n !CFGChecksum: 77\n";
    expect_text(summary_text(text), "1 1 1 5 5");
    expect_text(parts_text(text, 0), "probe 1||5\nprobe 2 inlines|g|4\n probe 1||4\n");
    cr_expect_eq(parse_profile(text)->functions.items[0].count, 5);
    cr_expect_eq(parse_profile(text)->functions.items[0].hash, 77);
}

Test(llvm_sample, an_unknown_count_is_in_the_summary_but_in_no_share)
{
    const char *text = "f:9:1\n 1: 500\n 2: 18446744073709551615\n";
    expect_text(summary_text(text), "1 1 2 499 18446744073709551615");
    cr_expect_eq(parse_profile(text)->functions.items[0].count, 500);
    write_file("a.prof", text);
    expect_part(shell("benchtop profile a.prof").err, "a.prof:3:5: this count means \"unknown\"");
}

static const char *overlap_text(const char *base, const char *test)
{
    const struct overlap o = sample_overlap(parse_profile(base), parse_profile(test));
    return arena_printf(&scratch, "%.3f %.3f %.3f", 100 * o.overlap, 100 * o.sample_overlap,
                        100 * o.only_in_test);
}

Test(llvm_sample, overlap_matches_lines_by_place_and_contexts_whole)
{
    expect_text(
        overlap_text(plain, "main:1:1\n 1: 50\n 6: parse:1\n  1: 40\n 6: emit:1\n  1: 7\nnew:1:1\n 1: 3\n"),
        "25.339 18.644 10.000");
    expect_text(
        overlap_text(contexts,
                     "[lex]:5:1\n 1: 50\n[main:3 @ parse:2.1 @ lex]:1:1\n 2: 9\n[x:1 @ lex]:1:1\n 1: 8\n"),
        "15.491 9.150 11.940");
    cr_expect(isnan(sample_overlap(parse_profile(plain), parse_profile(contexts)).overlap));
    cr_expect(isnan(sample_overlap(parse_profile(plain), parse_profile("main:0:0\n 1: 0\n")).overlap));
}

Test(llvm_sample, bad_lines_are_reported_with_their_position)
{
    expect_error("f:1:1\n\t1: 5\n", "a.prof:2:1: a tab");
    expect_error("f:1:1\n 1: 5x\n", "a.prof:2:5: expected a whole number");
    expect_error("f:1:1\n 1: 18446744073709551616\n", "a.prof:2:5: expected a whole number");
    expect_error("f:1:1\n 65536: 5\n", "a.prof:2:2: expected a line");
    expect_error("f:1:1\n 1: 5 g\n", "a.prof:2:7: expected a call target");
    expect_error("f:1:1\n 1: -5\n", "a.prof:2:5: expected a number of samples");
    expect_error("f:1:1\n !Colour: 5\n", "a.prof:2:2: expected \"!CFGChecksum");
    expect_error("f:1:1\n 1: 5\ng:1\n", "a.prof:3:1: expected a function's header");
    expect_error(" 1: 5\n", "a.prof:1:2: expected a function's header");
    expect_error("[a @ f]:1:1\n", "a.prof:1:2: expected a caller");
    expect_error("[a:1 @ f:1:1\n", "a.prof:1:1: expected a context");
    expect_error("[f]:1:1\ng:1:1\n", "a.prof:2:1: some headers are contexts");
}

Test(llvm_sample, nesting_is_bounded)
{
    const char *nested = "awk 'BEGIN { print \"f:1:1\"; for (i = 0; i < %d; i++) print (s = s \" \") \"1: "
                         "g:1\"; print s \" 1: 7\" }'";
    cr_expect_eq(parse_profile(output_of(nested, 1000))->summary.total_count, 7);
    expect_error(output_of(nested, 1001), "nested more than 1000 deep");
    expect_error(
        output_of("awk 'BEGIN { for (i = 0; i < 1001; i++) s = s \"g:1 @ \"; print \"[\" s \"f]:1:1\" }'"),
        "nested more than 1000 deep");
}

Test(llvm_sample, every_truncation_is_read_or_located)
{
    const char *texts[] = {plain, contexts};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (size_t length = 1; texts[i][length]; length++) {
            struct profile_file profile_file;
            struct diag diag;
            if (read_text(arena_copy_part(&scratch, texts[i], length), &profile_file, &diag))
                cr_expect_leq(profile_file.profiles.items[0].summary.total_count, 250);
            else
                expect_part(diag.text, "a.prof:");
        }
}

Test(llvm_sample, a_log_with_times_of_day_is_no_profile)
{
    write_file("a.log", "Started at 12:30:45\n  1: configure\nDone at 12:31:02\n");
    expect_refusal("benchtop import a.log", "in no known format");
}

/* The stored bytes must give the same profile when they are read again. */
Test(llvm_sample, two_byte_order_marks_are_as_none)
{
    write_file("plain", plain);
    write_file("marked", arena_printf(&scratch, "\xef\xbb\xbf\xef\xbb\xbf%s", plain));
    expect_text(output_of("benchtop profile marked --format tsv"),
                output_of("benchtop profile plain --format tsv"));
    write_file("comment", "\xef\xbb\xbf\xef\xbb\xbf#_Z3:20301:1437\n");
    expect_refusal("benchtop import --from llvm-sample comment", "comment:");
}
