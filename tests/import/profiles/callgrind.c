/* The files in recorded/ are of small programs of our own: shop.callgrind by valgrind 3.19 with
 * --toggle-collect=main --dump-instr=yes --collect-jumps=yes --cache-sim=yes, bare.cachegrind by the same
 * valgrind, and xdebug.callgrind by Xdebug 3.2. Their expected values are callgrind_annotate's and
 * cg_annotate's, with a function's files added up. All other inputs are typed. */
#include "tests/support/tsv.h"

SUITE(callgrind);

#define RECORDED "\"$TESTS\"/import/profiles/recorded/"
#define SHOP RECORDED "shop.callgrind"

static const char *functions_of(const char *text, const char *options)
{
    write_file("a", text);
    return columns_of("function count inclusive entries", arena_printf(&scratch, "profile a %s", options));
}

Test(callgrind, own_and_inclusive_costs_are_those_of_callgrind_annotate)
{
    const char *instructions = columns_of("function count inclusive entries", "profile " SHOP);
    expect_part(instructions, "hash_items|24020|24020|5\nsort_items|6004|6004|1\n");
    expect_part(instructions, "\nwalk|21|12097|1\nmain|20|30300|");
    expect_part(instructions, "\nload|14|18022|1\n");
    const char *writes = columns_of("function count inclusive", "profile --metric Dw " SHOP);
    expect_part(writes, "hash_items|2000|2000\nsort_items|1000|1000\n");
    expect_part(writes, "\nwalk|5|1019\n");
}

/* callgrind_annotate counts the calls of walk'2 by itself again, and so gives it more than its caller. */
Test(callgrind, a_call_of_itself_adds_no_cost)
{
    expect_part(columns_of("function count inclusive entries", "profile " SHOP), "\nwalk'2|60|9072|3\n");
}

Test(callgrind, a_function_has_callers_and_lines_in_inlined_files_too)
{
    const char *parts = output_of("benchtop profile --filter hash_items " SHOP " | tr -s ' '");
    expect_part(parts, "\n load 1 call 12,004 50%");
    expect_part(parts, "\n walk'2 3 calls 9,012 38%");
    static const char *const lines[] = {"shop.c:6 6,015 ", "shop.c:7 4,000 ", "util.h:3 6,000 ",
                                        "util.h:4 8,000 "};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_part(parts, lines[i]);
}

Test(callgrind, cachegrind_has_no_calls_and_a_function_spans_its_files)
{
    expect_part(columns_of("function count inclusive", "profile " RECORDED "bare.cachegrind"),
                "hash_items|24020|\nsort_items|6004|\nwalk|65|\nload|10|\n");
    expect_part(columns_of("function count", "profile --metric Dr " RECORDED "bare.cachegrind"),
                "hash_items|2005\nsort_items|1001\nwalk|12\n");
}

Test(callgrind, xdebug_states_units)
{
    expect_part(columns_of("function count entries", "profile " RECORDED "xdebug.callgrind"),
                "outer|0.00014586|1\n");
    expect_part(columns_of("function count entries", "profile --metric Memory " RECORDED "xdebug.callgrind"),
                "php::range|61608|3\n");
}

Test(callgrind, pprof_counts_no_calls)
{
    expect_text(
        functions_of("positions: instr line\nevents: cpu(ms)\n\nob=(1) a\nfl=(1) a.go\nfn=(1) f\n0x40 3 250\n"
                     "cfl=(1)\ncfn=(2) g\ncalls=0 0x80 9\n* * 500\n\nfn=(2)\n+64 9 500\n",
                     "--metric cpu"),
        "g|0.5|0.5|\nf|0.25|0.75|");
}

Test(callgrind, derived_events_and_parts_add_up)
{
    static const char text[] =
        "event: Est = Ir + 10 Bm : Estimate\nevent: Twice = 2 * Est\nevents: Ir Bm\n"
        "fn=(1) f\n1 5 2\ntotals: 5 2\n\npart: 2\nevents: Bm Ir\nfn=(1)\n1 1 7\n2 0x10\n"
        "totals: 17 7\n";
    expect_text(functions_of(text, ""), "f|12||");
    expect_text(functions_of(text, "--metric Est"), "f|202||");
    expect_text(functions_of(text, "--metric Twice"), "f|404||");
}

Test(callgrind, functions_of_one_name_stay_apart)
{
    expect_text(
        functions_of("events: n\nfl=x/a.py\nfn=run\n1 4\ncfl=y/a.py\ncfn=run\ncalls=2 1\n1 2\ncfn=help\n"
                     "calls=1 1\n1 3\nfl=y/a.py\nfn=run\n1 2\nfl=z/b.py\nfn=run\n1 1\nfn=help\n1 3\n",
                     ""),
        "x/a.py;run|4|9|\nhelp|3|3|1\ny/a.py;run|2|2|2\nb.py;run|1|1|");
}

Test(callgrind, a_cycle_costs_no_more_than_its_members_and_their_callees)
{
    expect_text(functions_of("events: n\nfn=main\n1 100\ncfn=even\ncalls=1 1\n1 5\nfn=even\n1 3\ncfn=odd\n"
                             "calls=2 1\n1 6\nfn=odd\n1 2\ncfn=even\ncalls=2 1\n1 4\n",
                             ""),
                "main|100|105|\neven|3|5|3\nodd|2|5|2");
    expect_part(output_of("benchtop profile a --filter odd"), "upper bounds");
}

Test(callgrind, an_event_with_negative_costs_is_left_out)
{
    write_file("a", "events: Time Memory\nfn=f\n1 5 -32\n");
    expect_part(shell("benchtop profile a").err, "a:3:5: left out the event Memory");
}

Test(callgrind, damage_is_reported_with_its_position)
{
    static const char *const cases[][2] = {
        {"events: a\nfn=f\n1 2x\n", "a:3:3: expected a cost"},
        {"events: a\nfn=f\n1 2 3\n", "a:3:5: expected no more costs"},
        {"events: a\nfn=f\n1 -2\n", "a:3:3: a negative cost"},
        {"events: a\nfn=(4)\n1 2\n", "a:2:4: no earlier line says which name (4)"},
        {"events: a\nfn=f\n1 2\ntotals: 3\n", "a:4:9: a is 3 here, but its cost lines add up to 2"},
        {"events: a\nfn=f\ncfn=g\ncalls=1 2\n", "a:5:1: expected a position"},
        {"events: a\nfn=f\n1 2\nstray\nfn=g\n1 2\n", "a:4:1: expected costs"},
        {"events: a\nevent: b = a + c\nfn=f\n1 2\n", "a:2:12: expected a sum"},
        {"events: a\nfn=f\n1 18446744073709551615\n1 1\n", "a:4:1: the costs add up to more"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a", cases[i][0]);
        expect_refusal("benchtop profile a", cases[i][1]);
    }
    expect_refusal("head -n 60 " SHOP " | benchtop profile -", "the file is cut off");
    expect_refusal("head -n 12 " RECORDED "bare.cachegrind | benchtop profile -", "the file is cut off");
}

Test(callgrind, a_small_file_cannot_stand_for_huge_names)
{
    output_of(
        "{ printf 'events: a\\nfn=(1) %%020000d\\n1 1\\n' 0; printf 'fl=%%d\\nfn=(1)\\n' $(seq 1000); } >a");
    expect_refusal("benchtop profile a", "too many long names for a file of this size");
}
