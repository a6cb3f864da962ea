/* The times are whole seconds, written in microseconds, so that the answers can be worked out by hand. */
#include "tests/support/trace_file.h"
#include "tests/support/tsv.h"

SUITE(trace);

static const char clang[] =
    "{'other':{'traceEvents':1},'traceEvents':["
    "{'ph':'b','id':0,'name':'Source','ts':2e6,'args':{'detail':'b.h'}},{'ph':'e','id':0,'name':'Source','ts'"
    ":4e6},"
    "{'ph':'b','id':0,'name':'Source','ts':1e6,'args':{'detail':'a.h'}},{'ph':'e','id':0,'name':'Source','ts'"
    ":6e6},"
    "{'ph':'X','name':'Compile','ts':0,'dur':10e6},"
    "{'ph':'X','tid':9,'name':'Total Source','ts':0,'dur':5e6,'args':{'count':1,'avg ms':5000}}"
    "],'beginningOfTime':1}";

Test(trace, nested_spans_count_once_and_sums_are_left_out)
{
    write_trace("a", clang);
    expect_text(columns_of("by name detail count self total", "trace a"),
                "name|Compile||1|5|10\nname|Source||2|5|5\ndetail|Source|a.h|1|3|5\ndetail|Source|b.h|1|2|2");
    expect_text(columns_of("detail", "trace a --metric source --sort self"), "b.h\na.h");
    expect_text(columns_of("detail", "trace a --filter 'b\\.h'"), "b.h");
    expect_part(output_of("benchtop trace a --format json | tr -d ' '"), "\"spans\":3");
    expect_part(output_of("benchtop trace a --format markdown"), "Compile");
    expect_refusal("benchtop trace a --metric Sauce",
                   "no span is called \"Sauce\"; the foremost are Compile, Source");
}

Test(trace, overlap_goes_to_the_later_span_and_threads_add_up)
{
    write_trace(
        "a",
        "[{'ph':'X','tid':1,'name':'a','ts':0,'dur':4e6},{'ph':'X','tid':1,'name':'b','ts':3e6,'dur':3e6},"
        "{'ph':'X','pid':2,'tid':1,'name':'a','ts':1e6,'dur':2e6}]");
    expect_text(columns_of("name self total share_pct", "trace a"), "a|5|6|75\nb|3|3|37.5");
}

Test(trace, a_list_that_was_never_closed_is_read_and_its_loose_ends_are_told)
{
    write_trace("a",
                "[\n{'ph':'E','ts':0},\n{'ph':'B','name':'a','ts':1e6},\n{'ph':'B','name':'b','ts':2e6},\n"
                "{'ph':'i','name':'c','ts':3e6},\n{'ph':'E','ts':4e6},\n");
    expect_text(columns_of("name self total", "trace a"), "b|2|2");
    expect_part(shell("benchtop trace a").err, "a:3:1: 1 span without an end");
    expect_part(shell("benchtop trace a").err, "a:2:1: 1 span without a beginning");
}

Test(trace, two_from_the_cache_differ_by_the_largest_change_first)
{
    write_trace("a", clang);
    write_trace("b", "[{'ph':'X','name':'Source','ts':0,'dur':6e6,'args':{'detail':'a.h'}}]");
    output_of("benchtop import a b");
    expect_text(
        columns_of("detail reference_total total total_change self_change", "trace @a @b --metric Source"),
        "b.h|2|0|-2|-2\na.h|5|6|1|3");
}

Test(trace, bad_events_are_refused_with_their_place)
{
    static const char *const cases[][2] = {
        {"[{'ph':'X','ts':0,'dur':'long'}]", "a:1:25: expected a time in microseconds"},
        {"[{'ph':'X','ts':1e300,'dur':1}]", "a:1:17: expected a time in microseconds"},
        {"[{'ph':'X','ts':0,'dur':1},{'ph':'X','ts", "was the file cut off?"},
        {"{'traceEvents':[{'ph':'X','ts':0,'dur':1}", "was the file cut off?"},
        {"[{'ph':'X','ts':0,'dur':1}][]", "the JSON is closed, yet the file goes on"},
        {"{'traceEvents':[]}", "holds no spans"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_trace("a", cases[i][0]);
        expect_refusal("benchtop trace a", cases[i][1]);
    }
}

Test(trace, people_get_readable_details_and_programs_the_written_ones)
{
    write_trace("a", "[{'ph':'X','name':'Source','ts':0,'dur':2,'args':{'detail':'/usr/lib/gcc/../../a.h'}},"
                     "{'ph':'X','name':'Opt','ts':2,'dur':1,'args':{'detail':'_Z1fv'}}]");
    expect_part(output_of("benchtop trace a"), "/usr/a.h");
    expect_part(output_of("benchtop trace a"), "f()");
    expect_text(columns_of("detail", "trace a --metric Source --metric Opt"),
                "/usr/lib/gcc/../../a.h\n_Z1fv");
}

Test(trace, an_end_closes_the_span_that_it_names)
{
    write_trace("a", "[{'ph':'B','name':'a','ts':1e6},{'ph':'B','name':'b','ts':2e6},"
                     "{'ph':'E','name':'a','ts':9e6},{'ph':'E','name':'b','ts':3e6},"
                     "{'ph':'B','name':'c','ts':10e6},{'ph':'E','name':'done','ts':12e6}]");
    expect_text(columns_of("name self total", "trace a"), "a|7|8\nc|2|2\nb|1|1");
}

Test(trace, people_see_the_sign_of_a_gain)
{
    write_trace("a", "[{'ph':'X','name':'f','ts':0,'dur':1e6},{'ph':'X','name':'g','ts':1e6,'dur':9e6}]");
    write_trace("b", "[{'ph':'X','name':'f','ts':0,'dur':4e6},{'ph':'X','name':'g','ts':4e6,'dur':7e6}]");
    expect_part(output_of("benchtop trace a b"), "\n▲ f grew most by itself: 1.000 s → 4.000 s (+3.000 s)\n");
    expect_text(columns_of("name total_change", "trace a b --sort total_change"), "g|-2\nf|3");
}
