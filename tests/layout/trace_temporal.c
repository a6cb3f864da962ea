/* `trace` on temporal traces, which are made up, and short enough to work out the answers by hand. */
#include "tests/support/tsv.h"

SUITE(trace_temporal);

/* `traces` is their number, the runs seen, and then a weight and a line of names for each. */
static void write_traces(const char *path, const char *traces)
{
    write_file(path, arena_printf(&scratch, ":ir\n:temporal_prof_traces\n%s\nmain\n1\n1\n1\n", traces));
}

static void write_two_files(void)
{
    write_traces("a", "3\n9\n1\nmain,x,y,gone\n1\nmain,y,x\n2\nmain,x,y");
    write_traces("b", "1\n1\n1\nmain,y,fresh,_Z1fv,x");
}

Test(trace_temporal, a_weight_counts_as_that_many_traces)
{
    /* f is at 1 1 1 2 3 3, g at 1 1 2 2 2 3, and h at 1 2 2 3 3 3. */
    write_traces("a", "3\n3\n3\nf,g,h\n1\nh,f,g\n2\ng,h,f");
    expect_text(columns_of("function traces median_position spread q1_position q3_position earliest latest",
                           "trace a"),
                "f|3|1.5|2|1|3|1|3\ng|3|2|1|1|2|1|3\nh|3|2.5|1|2|3|1|3");
}

Test(trace_temporal, weights_of_nothing_and_of_64_bits)
{
    write_traces("a", "3\n3\n0\nf,g\n0\nh,x,y,g,f\n18446744073709551615\nh,f");
    expect_text(columns_of("function traces median_position earliest latest", "trace a --filter '^[fg]'"),
                "f|3|2|1|5\ng|2|3|2|4");
    expect_text(columns_of("weight", "trace a --list"), "0\n0\n18446744073709551615");
}

Test(trace_temporal, a_repeated_name_counts_at_its_first_call)
{
    write_traces("a", "2\n2\n1\nf,g,f,h,g\n1\n,");
    expect_text(columns_of("function traces median_position", "trace a"), "f|1|1\ng|1|2\nh|1|3");
    expect_text(columns_of("trace length unique", "trace a --list"), "1|3|3\n2|0|0");
    expect_part(output_of("benchtop trace a --trace 2"), "0 functions");
}

Test(trace_temporal, text_and_indexed_forms_agree)
{
    static const char *const forms[] = {"proftext", "profdata"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        output_of("cp \"$TESTS\"/import/profiles/instrumented.%s %s", forms[i], forms[i]);
        expect_text(
            columns_of("trace weight length unique", arena_printf(&scratch, "trace %s --list", forms[i])),
            "1|1|2|1\n2|3|3|2");
    }
    /* "gone" has no record, so the indexed form knows only its key. */
    expect_part(columns_of("function", "trace profdata"), "[unknown ");
    expect_text(columns_of("function shift status", "trace proftext profdata"),
                "main|0|both\ngone|0|both\nwork|0|both\na.c;leaf|0|both");
}

Test(trace_temporal, two_files_lead_with_the_largest_shift)
{
    write_two_files();
    output_of("benchtop import a b");
    expect_text(
        columns_of("function reference_traces traces reference_median_position median_position shift status",
                   "trace @a @b"),
        "x|3|1|2|5|3|both\ny|3|1|3|2|-1|both\nmain|3|1|1|1|0|both\n"
        "fresh|0|1||3||added\n_Z1fv|0|1||4||added\ngone|1|0|4|||removed");
    expect_part(output_of("benchtop trace a b"), "3 functions in both  - 1 only in A  + 2 only in B");
    expect_text(columns_of("file trace", "trace a b --list --sort -length"), "b|1\na|1\na|2\na|3");
}

Test(trace_temporal, traces_are_chosen_by_number)
{
    static const char *const both = "function reference_position position shift";
    write_two_files();
    expect_text(columns_of("position function traces median_position", "trace a --trace 2"),
                "1|main|3|1\n2|y|3|3\n3|x|3|2");
    expect_text(columns_of(both, "trace a --trace 1 --trace 2"), "main|1|1|0\ny|3|2|-1\nx|2|3|1\ngone|4||");
    expect_text(columns_of(both, "trace a b --trace 2 --trace 1 --filter '^[xy]'"), "y|2|2|0\nx|3|5|2");
    expect_text(columns_of(both, "trace a b --trace 1 --filter '^[xy]'"), "y|3|2|-1\nx|2|5|3");
}

Test(trace_temporal, people_get_demangled_names_and_programs_a_summary)
{
    write_two_files();
    expect_part(output_of("benchtop trace a"), "3 traces  9 runs seen  4 functions");
    expect_part(output_of("benchtop trace b --format markdown"), "| f() |");
    expect_part(output_of("benchtop trace b --mangled"), "_Z1fv");
    expect_text(columns_of("function demangled", "trace b --filter 'f\\(\\)'"), "_Z1fv|f()");
    expect_part(output_of("benchtop trace b --filter nothing"), "No function matches");
    const char *json = output_of("benchtop trace a b --format json | tr -d ' '");
    expect_part(json, "{\"file\":\"a\",\"trace\":1,\"weight\":1,\"length\":4,\"unique\":1}");
    expect_part(json, "\"reference_runs_seen\":9");
}

Test(trace_temporal, what_makes_no_sense_is_refused)
{
    static const char *const cases[][2] = {
        {"a --trace 4", "a: has 3 traces, so there is no trace 4"},
        {"a b --trace 2", "b: has 1 trace, so there is no trace 2"},
        {"a --trace 0", "expected a whole number above 0"},
        {"a --trace 1 --trace 2 --trace 3", "at most two traces"},
        {"a --list --trace 1", "--list shows no functions"},
        {"a --metric Source", "--metric chooses the spans of a timeline"},
        {"a --sort weight", "there is no column \"weight\""},
        {"a spans", "spans: is a timeline, which cannot be compared with the temporal traces of a"},
        {"spans a", "spans: is a timeline, which cannot be compared with the temporal traces of a"},
        {"spans --trace 1", "spans: is a timeline, and --trace is for temporal traces"},
    };
    write_two_files();
    write_file("spans", "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":1}]");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(arena_printf(&scratch, "benchtop trace %s", cases[i][0]), cases[i][1]);
}
