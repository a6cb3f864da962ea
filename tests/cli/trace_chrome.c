/* Traces as browsers and Node write them. Times are mostly whole seconds, so that the answers are plain to
 * see. */
#include "tests/support/trace_file.h"
#include "tests/support/tsv.h"

SUITE(trace_chrome);

#define CASES "\"$TESTS\"/cases/traces/"

static const char *rows_of(const char *columns, const char *events)
{
    write_trace("a", arena_printf(&scratch, "[%s]", events));
    return columns_of(columns, "trace a");
}

Test(trace_chrome, events_pair_by_time)
{
    expect_text(columns_of("name total", "trace " CASES "trace-unsorted-ends.json"),
                "outer|0.0001\ninner|1e-05");
    expect_text(columns_of("name total", "trace " CASES "async-unsorted.json"), "main|0.001\nreq|2e-05");
    expect_text(rows_of("name total", "{'ph':'B','name':'a','ts':0},{'ph':'E','ts':3e6},"
                                      "{'ph':'B','name':'b','ts':2e6},{'ph':'E','ts':9e6}"),
                "a|9\nb|1");
}

Test(trace_chrome, any_sequence_of_the_events_gives_the_same_times)
{
    const char *events[] = {"{'ph':'B','name':'a','ts':0}",
                            "{'ph':'B','name':'b','ts':1e6}",
                            "{'ph':'E','ts':3e6}",
                            "{'ph':'B','name':'b','ts':4e6}",
                            "{'ph':'E','ts':5e6}",
                            "{'ph':'E','ts':9e6}",
                            "{'ph':'b','id':1,'tid':2,'name':'c','ts':1e6}",
                            "{'ph':'e','id':1,'name':'c','ts':2e6}",
                            "{'ph':'b','id':1,'tid':2,'name':'c','ts':7e6}",
                            "{'ph':'e','id':1,'name':'c','ts':8e6}"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 12; round++) {
        struct texts shuffled = {0};
        for (uint32_t left = COUNT_OF(events); left; left--) {
            const uint32_t chosen = random_below(&seed, left);
            const char *event = *PUSH(&scratch, &shuffled) = events[chosen];
            events[chosen] = events[left - 1];
            events[left - 1] = event;
        }
        expect_text(rows_of("name count self total", texts_join(&scratch, &shuffled, ",")),
                    "a|1|6|9\nb|2|3|3\nc|2|2|2");
    }
}

Test(trace_chrome, the_file_settles_equal_times)
{
    expect_text(rows_of("name self total",
                        "{'ph':'B','name':'a','ts':0},{'ph':'B','name':'b','ts':0},"
                        "{'ph':'E','ts':2e6},{'ph':'B','name':'c','ts':2e6},{'ph':'E','ts':2e6},"
                        "{'ph':'E','ts':5e6}"),
                "a|3|5\nb|2|2\nc|0|0");
    expect_text(rows_of("detail total",
                        "{'ph':'b','id':0,'name':'Source','ts':0,'args':{'detail':'inner.h'}},"
                        "{'ph':'e','id':0,'name':'Source','ts':1e6},"
                        "{'ph':'b','id':0,'name':'Source','ts':0,'args':{'detail':'outer.h'}},"
                        "{'ph':'e','id':0,'name':'Source','ts':4e6}"),
                "|4\nouter.h|4\ninner.h|1");
}

Test(trace_chrome, of_two_spans_with_the_same_times_the_inner_has_the_self_time)
{
    expect_text(
        rows_of("name self",
                "{'ph':'X','name':'task','ts':0,'dur':5e6},{'ph':'X','name':'outer','ts':1e6,'dur':2e6},"
                "{'ph':'X','name':'inner','ts':1e6,'dur':2e6}"),
        "task|3\ninner|2\nouter|0");
    expect_text(
        rows_of("name self",
                "{'ph':'X','name':'inner','ts':1e6,'dur':2e6},"
                "{'ph':'X','name':'outer','ts':1e6,'dur':2e6},{'ph':'X','name':'task','ts':0,'dur':5e6}"),
        "task|3\ninner|2\nouter|0");
}

Test(trace_chrome, an_id_category_and_scope_say_which_asynchronous_events_pair)
{
    static const struct {
        const char *begin, *end;
        bool pairs;
    } cases[] = {
        {"'ph':'b','pid':1,'id':'0x1'", "'ph':'e','pid':2,'id':'0x1'", true},
        {"'ph':'b','pid':1,'id2':{'global':'0x1'}", "'ph':'e','pid':2,'id2':{'global':'0x1'}", true},
        {"'ph':'b','pid':1,'id2':{'global':'0x1'}", "'ph':'e','pid':2,'id':'0x1'", true},
        {"'ph':'b','pid':1,'id2':{'local':'0x1'}", "'ph':'e','pid':1,'tid':5,'id2':{'local':'0x1'}", true},
        {"'ph':'b','pid':1,'id2':{'local':'0x1'}", "'ph':'e','pid':2,'id2':{'local':'0x1'}", false},
        {"'ph':'b','id2':{'local':'0x1'}", "'ph':'e','id2':{'global':'0x1'}", false},
        {"'ph':'b','id':1", "'ph':'e','id':2", false},
        {"'ph':'b','id':1,'cat':'x'", "'ph':'e','id':1,'cat':'y'", false},
        {"'ph':'b','id':1,'scope':'x'", "'ph':'e','id':1,'scope':'y'", false},
        {"'ph':'S','pid':1,'id':1", "'ph':'F','pid':2,'id':1", true},
        {"'ph':'S','id':1", "'ph':'e','id':1", false},
        {"'ph':'B','pid':1,'tid':7", "'ph':'E','pid':'1','tid':'7'", true},
        {"'ph':'B','pid':'gpu','tid':'queue 1'", "'ph':'E','pid':'gpu','tid':'queue 2'", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *events = arena_printf(&scratch,
                                          "{%s,'name':'f','ts':'3e6'},{'ph':'T','id':1,'name':'f','ts':2e6},"
                                          "{'ph':'p','id':1,'name':'f','ts':2e6},{%s,'name':'f','ts':1e6},{'"
                                          "ph':'X','name':'g','ts':9e6,'dur':1e6}",
                                          cases[i].end, cases[i].begin);
        expect_text(rows_of("name total", events), cases[i].pairs ? "f|2\ng|1" : "g|1");
    }
}

Test(trace_chrome, processes_that_use_one_id_keep_their_own_spans)
{
    expect_text(rows_of("detail total",
                        "{'ph':'b','pid':1,'id':0,'name':'S','ts':0,'args':{'detail':'a.h'}},"
                        "{'ph':'e','pid':1,'id':0,'name':'S','ts':3e6},"
                        "{'ph':'b','pid':2,'id':0,'name':'S','ts':1e6,'args':{'detail':'b.h'}},"
                        "{'ph':'e','pid':2,'id':0,'name':'S','ts':9e6}"),
                "|11\nb.h|8\na.h|3");
}

Test(trace_chrome, an_asynchronous_end_closes_its_own_name_or_without_one_the_latest)
{
    expect_text(rows_of("name total",
                        "{'ph':'b','id':1,'name':'a','ts':0},{'ph':'e','id':1,'name':'z','ts':1e6},"
                        "{'ph':'e','id':1,'name':'a','ts':5e6},"
                        "{'ph':'b','id':2,'name':'b','ts':6e6},{'ph':'e','id':2,'ts':8e6}"),
                "a|5\nb|2");
}

Test(trace_chrome, events_without_a_usable_time_are_counted_and_the_rest_is_read)
{
    const struct outcome outcome = shell("benchtop trace " CASES "trace-x-without-dur.json");
    expect_part(outcome.err, ":3:1: 1 span without an end");
    expect_text(columns_of("name total", "trace " CASES "trace-x-without-dur.json"), "Layout|0.0003");
    write_trace("a", "{'metadata':{'source':'DevTools','traceEvents':[]},'traceEvents':[\n"
                     "{'ph':'X','name':'a','ts':0,'dur':-1},{'ph':'X','name':'a','ts':0,'dur':null},\n"
                     "{'ph':'X','name':'b','ts':0,'dur':-20},\n{'ph':'S','name':'c'},\n"
                     "{'ph':'X','name':'d','ts':0,'dur':1e6}]}");
    expect_text(columns_of("name self total", "trace a"), "d|1|1");
    const char *notices = shell("benchtop trace a").err;
    expect_part(notices, "a:2:1: 2 spans without an end");
    expect_part(notices, "a:3:1: 1 span with a negative duration");
    expect_part(notices, "a:4:1: 1 span with no \"ts\"");
}

Test(trace_chrome, an_unfinished_span_is_in_no_total)
{
    expect_text(columns_of("name count total unfinished", "trace " CASES "trace-open-at-stop.json"),
                "Script|1|0.4|\nRaster|1|0.0001|1");
    expect_text(rows_of("name count self total share_pct",
                        "{'ph':'X','name':'task','ts':0,'dur':4e6},{'ph':'b','id':1,'name':'load','ts':1e6},"
                        "{'ph':'B','name':'task','ts':5e6},{'ph':'X','name':'task','ts':6e6,'dur':1e6}"),
                "task|2|5|5|100");
    write_trace("b", "[{'ph':'X','name':'task','ts':0,'dur':5e6}]");
    output_of("benchtop import a b");
    expect_text(columns_of("name total_change self_change reference_unfinished", "trace @a @b"),
                "task|0|0|1");
    expect_part(output_of("benchtop trace @a @b"), "2 → 0 unfinished");
}

Test(trace_chrome, a_trace_of_unfinished_spans_alone_is_stored_and_shown)
{
    write_trace("a", "[{'ph':'B','name':'a','ts':0}]");
    output_of("benchtop import a");
    expect_part(output_of("benchtop trace @a"), "No span ended before the recording did.");
    expect_refusal("benchtop trace @a --metric a", "no span ended");
}
