/* Node.js 26.10 made recorded/node.cpuprofile, in which only the script's folder was changed. Its expected
 * values are sums over its samples by a separate script. The other inputs are typed. */
#include "tests/support/tsv.h"

#define RECORDED "$TESTS/import/profiles/recorded/node.cpuprofile"

SUITE(cpuprofile);

static const char *counts_of(const char *arguments)
{
    return columns_of("function count inclusive", arena_printf(&scratch, "profile %s", arguments));
}

/* A root, which calls `parse` (2), which calls two anonymous functions (3 and 4). */
static void write_profile(const char *path, const char *url, const char *rest)
{
    static const char frame[] = "\"callFrame\":{\"functionName\"";
    write_file(
        path,
        arena_printf(&scratch,
                     "{\"nodes\":[{\"id\":1,%s:\"(root)\",\"url\":\"\"},\"children\":[2]},\n"
                     "{\"id\":2,%s:\"parse\",\"url\":\"%s\"},\"hitCount\":1,\"children\":[3]},\n"
                     "{\"id\":3,%s:\"\",\"url\":\"\",\"lineNumber\":4,\"columnNumber\":0},\"hitCount\":3},\n"
                     "{\"id\":4,%s:\"\",\"url\":\"\",\"lineNumber\":8,\"columnNumber\":2},\"parent\":2}],\n"
                     "\"startTime\":1000,\"endTime\":9000%s}\n",
                     frame, frame, url, frame, frame, rest));
}

Test(cpuprofile, a_recording_has_time_and_samples)
{
    const char *counts = counts_of(RECORDED);
    expect_part(counts, "work.js;fib|0.010918|0.010918");
    expect_part(counts_of(RECORDED " --metric samples"), "work.js;square|14|14");
    expect_part(counts_of(RECORDED " --metric samples"), "work.js;(anonymous):1:1|0|17");
    output_of("benchtop import " RECORDED " --order r1");
    expect_text(counts_of("@r1"), counts);
}

Test(cpuprofile, a_sample_lasts_until_the_next_in_time)
{
    write_profile("a", "file:///x/a.js", ",\"samples\":[3,2,4,3],\"timeDeltas\":[500,700,-200,400]");
    expect_text(counts_of("a"),
                "(anonymous):5:1|0.0008|0.0008\na.js;parse|0.0002|0.0012\n(anonymous):9:3|0.0002|0.0002");
}

Test(cpuprofile, hit_counts_share_the_duration)
{
    write_profile("a", "C:\\\\x\\\\node_modules\\\\y\\\\index.js", "");
    expect_text(counts_of("a"), "(anonymous):5:1|0.006|0.006\ny/index.js;parse|0.002|0.008");
}

Test(cpuprofile, the_old_form_is_nested_and_in_seconds)
{
    static const char tree[] =
        "{\"head\":{\"functionName\":\"(root)\",\"id\":1,\"hitCount\":0,\"children\":["
        "{\"functionName\":\"f\",\"id\":2,\"hitCount\":1,\"children\":["
        "{\"functionName\":\"\",\"url\":\"a.js\",\"lineNumber\":7,\"id\":3,\"hitCount\":2}"
        "]}]},\"startTime\":10,\"endTime\":13";
    write_file("a", arena_printf(&scratch, "%s}", tree));
    expect_text(counts_of("a"), "a.js;(anonymous):7|2|2\nf|1|3");
    write_file("a", arena_printf(&scratch, "%s,\"samples\":[2,3,3],\"timestamps\":[1e7,1.1e7,1.3e7]}", tree));
    expect_text(counts_of("a"), "a.js;(anonymous):7|3.5|3.5\nf|1|4.5");
}

Test(cpuprofile, functions_of_a_renamed_script_pair)
{
    write_profile("a", "https://example.com/app.1f.js?v=1", "");
    write_profile("b", "https://example.com/app.2e.js", "");
    expect_text(columns_of("function count base_count", "profile a b --filter parse"),
                "app.2e.js;parse|0.002|0.002");
}

Test(cpuprofile, an_anonymous_function_pairs_after_its_line_moves)
{
    write_profile("a", "work.js", "");
    output_of("sed 's/\"lineNumber\":4/\"lineNumber\":14/' a >b");
    expect_text(columns_of("function count base_count", "profile a b --filter anonymous"),
                "(anonymous):15:1|0.006|0.006");
}

Test(cpuprofile, a_log_around_it_changes_nothing)
{
    write_profile("a", "a.js", "");
    output_of("{ printf '\\357\\273\\277'; sed 's/$/\\r/' a; } >b; { echo Running; cat a; echo Done; } | "
              "sed 's/^/2024-05-06T07:08:09.1234567Z \\x1b[32m/' >c");
    expect_text(counts_of("b"), counts_of("a"));
    expect_text(counts_of("c"), counts_of("a"));
}

Test(cpuprofile, damage_is_reported_with_its_position)
{
    write_profile("a", "", ",\"samples\":[3,9],\"timeDeltas\":[1,1]");
    expect_refusal("benchtop profile a", "a:5:46: expected the id of a node");
    write_profile("a", "", ",\"samples\":[3,2],\"timeDeltas\":[1]");
    expect_refusal("benchtop profile a", "a:5:46: this sample has no time");
    write_profile("a", "", "");
    output_of("cat a a >b; head -n 3 a >c; sed 's/\"id\":1,/&\"parent\":3,/' a >d");
    expect_refusal("benchtop profile b", "give each profile a file of its own");
    expect_refusal("benchtop profile c", "cut off");
    expect_refusal("benchtop profile d", "its own ancestor");
}
