/* LNT itself wrote the files in profiles/, from made-up figures: of 2000 cycles, main has 12.5%, and scan
 * has 50% before and 80% after. old.lntprof is `before` in version 1. */

#include "src/analysis/profile/parts.h"
#include "src/import/profiles/lnt_profile.h"
#include "tests/support/database.h"
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    output_of("cp \"$TESTS\"/db/profiles/* .");
}

TestSuite(profile_files, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

/* Each %s in `tests` stands for the profile. */
static void write_report(const char *path, const char *order, const char *tests, const char *profile)
{
    const char *encoded = output_of("base64 <%s.lntprof | tr -d '\\n'", profile);
    write_file(path, arena_printf(&scratch,
                                  "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, "
                                  "\"run\": {\"llvm_project_revision\": \"%s\"}, \"tests\": [%s]}",
                                  order, arena_printf(&scratch, tests, encoded, encoded)));
}

#define TIMED(name, time) "{\"name\": \"" name "\", \"execution_time\": " #time "}"
#define PROFILED(name, time) "{\"name\": \"" name "\", \"execution_time\": " #time ", \"profile\": \"%s\"}"

static const char *listed_locations(const char *arguments)
{
    return columns_of("machine order test", arena_printf(&scratch, "list profiles %s", arguments));
}

static void import_history(void)
{
    write_report("1.json", "1", PROFILED("a", 1) "," PROFILED("b", 1), "before");
    write_report("2.json", "2", PROFILED("a", 2), "after");
    output_of("benchtop import 1.json 2.json && benchtop import --machine m --order 10 after.lntprof"
              " && benchtop import --machine solo --order 1 after.lntprof");
}

Test(profile_files, each_counter_is_a_profile_with_its_instructions_and_cycles_lead)
{
    size_t size;
    const char *bytes = read_file("before.lntprof", &size);
    struct profile_file profile_file = {0};
    struct diag diag;
    cr_assert(lnt_profile_read(&scratch, "p", bytes, size, &profile_file, &diag), "%s", diag.text);
    cr_assert_eq(profile_file.profiles.count, 2);
    const struct profile *cycles = profile_file.profiles.items, *misses = cycles + 1;
    expect_text(misses->name, "branch-misses");
    cr_expect_eq(misses->functions.count, 1);
    cr_expect_eq(cycles->summary.total_count, 2000);
    const struct parts parts = list_parts(&scratch, cycles, &cycles->functions.items[1]);
    cr_assert_eq(parts.count, 2);
    expect_text(parts.items[0].text, "add     x0, x1, x2");
    expect_text(parts.items[1].label, "0x1004");
    cr_expect_eq(parts.items[1].count, 750);
    expect_text(columns_of("function count share_pct", "profile before.lntprof"),
                "scan|1000|50\nmain|250|12.5");
}

Test(profile_files, every_truncation_is_refused_and_no_changed_byte_does_harm)
{
    size_t size;
    char *bytes = read_file("before.lntprof", &size);
    for (size_t i = 0; i < size; i++) {
        struct arena arena = {0};
        struct diag diag;
        cr_assert_not(lnt_profile_read(&arena, "p", bytes, i, &(struct profile_file){0}, &diag));
        expect_part(diag.text, "cut off");
        bytes[i] ^= 0x55;
        if (!lnt_profile_read(&arena, "p", bytes, size, &(struct profile_file){0}, &diag))
            expect_part(diag.text, "LNT profile");
        bytes[i] ^= 0x55;
        arena_release(&arena);
    }
    expect_refusal("head -c 100 before.lntprof >cut && benchtop profile cut", "stops at byte 100 of");
}

Test(profile_files, version_1_is_refused_but_its_report_is_not)
{
    expect_refusal("benchtop profile old.lntprof", "lnt profile upgrade old.lntprof old.v2.lntprof");
    write_report("r.json", "1", PROFILED("a", 1) ", {\"name\": \"b\", \"profile\": \"?\"}", "old");
    const struct outcome outcome = shell("benchtop import r.json");
    cr_expect_eq(outcome.status, 0);
    expect_part(outcome.err, "left out 2 profiles, first that of \"a\": an LNT profile of version 1");
    expect_text(columns_of("test value", "export"), "a|1");
}

Test(profile_files, all_forms_of_report_embed_them_and_micro_benchmarks_share_their_programs)
{
    write_report("r.json", "1",
                 "{\"name\": \"p\", \"profile\": \"%s\"}," TIMED("p.test:x", 1) "," TIMED("q", 1), "before");
    expect_text(listed_locations("r.json"), "m|1|p\nm|1|p.test:x");
    output_of("p=$(base64 <before.lntprof | tr -d '\\n'); printf 'a.exec 1\\na.profile %%s\\n' $p >7.txt; "
              "printf '{\"Machine\": {\"Name\": \"m\"}, \"Run\": {\"Info\": {\"tag\": \"nts\", "
              "\"run_order\": \"3\"}}, "
              "\"Tests\": [{\"Name\": \"nts.a.profile\", \"Data\": [\"%%s\"]}]}' $p >old.json");
    expect_text(listed_locations("7.txt old.json"), "default|7|a\nm|3|a");
}

Test(profile_files, replacing_a_report_replaces_its_profiles_and_export_embeds_them)
{
    import_history();
    write_report("new.json", "1", PROFILED("a", 3) "," TIMED("b", 3), "after");
    output_of(
        "benchtop import --merge replace new.json && benchtop export --order 1 --format lnt -o out.json");
    expect_text(listed_locations("--machine m --order 1"), "m|1|a");
    expect_part(read_file("out.json", NULL), output_of("base64 <after.lntprof | tr -d '\\n'"));
    expect_text(listed_locations("out.json"), "m|1|a");
}

Test(profile_files, a_bundle_takes_those_that_are_chosen)
{
    static const char *const cases[][2] = {
        {"", "m|1|a\nm|1|b\nm|2|a\nm|10|\nsolo|1|"},
        {"--last 1", "m|2|a"},
        {"--order 10 --order 2", "m|2|a\nm|10|"},
        {"--machine solo", "solo|1|"},
        {"--filter b", "m|1|b"},
        {"1.json", "m|1|a\nm|1|b"},
        {"./v1", "default|v1|"},
    };
    import_history();
    output_of("cp before.lntprof v1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        output_of("rm -f b.btop; benchtop export %s -o b.btop && benchtop --db %zu.db import b.btop b.btop",
                  cases[i][0], i);
        expect_text(listed_locations(arena_printf(&scratch, "--db %zu.db", i)), cases[i][1]);
    }
}

Test(profile_files, a_bundle_compresses_them_and_is_not_trusted)
{
    static const char *const harms[] = {
        "UPDATE recording_bytes SET size = 1 << 31",
        "UPDATE recording_bytes SET size = size + 1",
        "UPDATE recording SET digest = 1",
        "UPDATE recording SET spans = -1",
        "DELETE FROM recording_bytes",
    };
    output_of("yes 'main;work 1' | head -500 >a.folded && benchtop export a.folded -o good.btop");
    expect_text(sql_on("good.btop", "SELECT length(bytes) < size / 10 FROM recording_bytes"), "1");
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        output_of("cp good.btop bad.btop");
        sql_on("bad.btop", harms[i]);
        expect_refusal("benchtop import bad.btop", "the file is damaged");
    }
}

Test(profile_files, remove_names_them_first_and_needs_no_run)
{
    import_history();
    expect_refusal("benchtop remove m@1", "to remove: 2 files of profiles or traces (m@1)");
    output_of("benchtop remove --yes m@1");
    expect_refusal("benchtop remove --yes m@1", "1");
    expect_text(listed_locations(""), "m|2|a\nm|10|\nsolo|1|");
    output_of("benchtop remove --yes @10 && benchtop remove --yes --machine solo");
    expect_text(listed_locations(""), "m|2|a");
}

Test(profile_files, they_take_the_label_of_their_commit_whichever_comes_first)
{
    write_report("r.json", "abc12345", TIMED("a", 1), "before");
    output_of("benchtop import --machine m --order abc1234 --test a before.lntprof && benchtop import r.json"
              " && benchtop import --machine m --order abc1234567 --test b before.lntprof");
    expect_text(listed_locations(""), "m|abc12345|a\nm|abc12345|b");
}

Test(profile_files, git_brings_them_to_the_order_that_stays)
{
    const char *hash =
        output_of("git init -q g && git -C g -c user.name=t -c user.email=t@localhost commit -q "
                  "--allow-empty -m one && git -C g rev-parse HEAD");
    const char *brief = arena_copy_part(&scratch, hash, 9);
    write_report("1.json", brief, TIMED("a", 1), "before");
    write_report("2.json", arena_copy_part(&scratch, hash, 40), PROFILED("a", 2), "before");
    output_of("benchtop import --machine m --order %.5s --test b after.lntprof && benchtop import --git g "
              "1.json 2.json",
              hash);
    expect_text(listed_locations(""), arena_printf(&scratch, "m|%s|b\nm|%s|a", brief, brief));
}

Test(profile_files, the_samples_show_the_cause_of_a_regression)
{
    output_of("benchtop import \"$SAMPLES\"/profiles");
    const char *columns = "function count";
    expect_part(columns_of(columns, "profile gcc-O2@aee98ad --test parse/stack_traces"),
                "validate_utf8|152\n");
    expect_part(columns_of(columns, "profile gcc-O2@37b1351 --test parse/stack_traces"),
                "validate_utf8|1055\n");
    expect_part(output_of("benchtop profile clang-O2@aee98ad clang-O2@37b1351 --test parse/access_log"),
                "validate_utf8's share grew most");
}
