/* The `profile` command, on made-up profiles. */
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.proftext", ":ir\nsteady\n1\n1\n1000\n\nrewritten\n2\n2\n500\n500\n\ngone\n3\n1\n0\n\nold/"
                             "x.c;local\n4\n1\n2000\n\nwarming\n5\n1\n1\n");
    write_file("b.proftext", ":ir\nsteady\n1\n1\n1000\n\nrewritten\n9\n1\n1000\n\nnew\n3\n1\n10\n\nnew/"
                             "x.c;local\n4\n1\n2000\n\nwarming\n5\n1\n3990\n");
}

TestSuite(profile, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(profile, the_largest_come_first_and_shares_add_up)
{
    expect_text(columns_of("function count share_pct class", "profile b.proftext"),
                "warming|3990|49.875|hot\nnew/"
                "x.c;local|2000|25|hot\nsteady|1000|12.5|hot\nrewritten|1000|12.5|hot\nnew|10|0.125|cold");
}

Test(profile, two_show_what_came_went_and_crossed)
{
    expect_text(
        columns_of("function base_count count count_change status crossed",
                   "profile a.proftext b.proftext --sort function"),
        "gone|0||0|removed|\nnew||10|10|added|\nnew/x.c;local|2000|2000|0||\nrewritten|1000|1000|0|hash "
        "changed|\nsteady|1000|1000|0||\nwarming|1|3990|3989||now hot");
    expect_part(columns_of("function", "profile a.proftext b.proftext"), "warming\nnew/x.c;local\n");
    expect_part(columns_of("function count_change crossed", "profile b.proftext a.proftext"),
                "warming|-3989|was hot");
}

Test(profile, counts_are_exact_to_64_bits)
{
    write_file("big.proftext", "f\n1\n1\n18446744073709551601\n");
    write_file("one.proftext", "f\n1\n1\n1\n");
    expect_part(output_of("benchtop profile big.proftext --format json"),
                "\"total_count\": 18446744073709551601,");
    expect_part(output_of("benchtop profile big.proftext"), "18,446,744,073,709,551,601");
    expect_text(columns_of("count_change", "profile big.proftext one.proftext"), "-18446744073709551600");
}

Test(profile, people_get_names_demangled_and_programs_both)
{
    write_file("c.folded", "main;_ZN3foo3barEi 3\nmain;_RNvCs1234_7mycrate3run "
                           "2\nmain;_ZN4core3fmt5write17h0123456789abcdefE.llvm.7 1\n");
    expect_text(columns_of("function demangled", "profile c.folded --filter ::"),
                "_ZN3foo3barEi|foo::bar(int)\n_RNvCs1234_7mycrate3run|mycrate::run\n_"
                "ZN4core3fmt5write17h0123456789abcdefE.llvm.7|core::fmt::write.llvm.7");
    expect_part(output_of("benchtop profile c.folded"), "foo::bar(int)");
    expect_no_part(output_of("benchtop profile c.folded --mangled"), "foo::bar");
}

Test(profile, a_selector_finds_what_was_imported)
{
    output_of("benchtop import a.proftext --order 1041 --test sort/random && benchtop import b.proftext "
              "--order 1042 --test sort/random && benchtop import a.proftext --order 1042 --test parse && "
              "benchtop import b.proftext && rm *.proftext");
    expect_part(columns_of("function count_change", "profile @1041 default@1042 --test sort"),
                "warming|3989");
    expect_part(columns_of("function count", "profile @b"), "warming|3990");
    expect_refusal("benchtop profile @1042", "say --test");
    expect_refusal("benchtop profile @7", "no such profile");
    expect_refusal("benchtop report", "only profiles or traces");
}

Test(profile, a_second_file_of_one_name_is_not_silently_piled_up)
{
    output_of("cp a.proftext default.proftext && benchtop import default.proftext && benchtop import "
              "default.proftext");
    expect_refusal("cp b.proftext default.proftext && benchtop import default.proftext", "say --order");
    output_of("benchtop import default.proftext --merge replace");
    expect_text(columns_of("count", "profile @default --filter warming"), "3990");
}

Test(profile, a_row_says_whether_it_has_a_profile)
{
    write_file("r.csv", "order,test,value,unit\n1,a,1,s\n1,b,1,s\n2,a,9,s\n2,b,1,s\n");
    output_of("benchtop import r.csv && benchtop import a.proftext --order 2 --test a");
    expect_text(columns_of("test profile", "report"), "a|true\nb|false");
}

/* The frames are named as py-spy names them. */
Test(profile, frames_that_share_a_line_number_are_not_one_function)
{
    write_file("a.folded", "main;parse (a.py:9) 10\n");
    write_file("b.folded", "main;render (b.py:9) 10\n");
    expect_text(columns_of("function count_change status", "profile a.folded b.folded --sort function"),
                "main|0|\nparse (a.py:9)|-10|removed\nrender (b.py:9)|10|added");
}

Test(profile, a_caller_has_moved_if_its_callees_have)
{
    write_file("a.folded", "main;idle;copy 1\nmain;read;copy 90\nmain;write;copy 10\n");
    write_file("b.folded", "main;idle;copy 1\nmain;read;copy 10\nmain;write;copy 90\n");
    expect_part(columns_of("function inclusive_change", "profile a.folded b.folded"),
                "read|-80\nwrite|80\ncopy|0");
    const char *text = output_of("benchtop profile a.folded b.folded");
    expect_part(text, "write's share grew most, in its callees");
    expect_part(text, "read's share shrank most, in its callees");
    expect_no_part(text, "idle");
}

Test(profile, counts_of_different_things_are_not_subtracted)
{
    write_file("counted", ":ir\nbig\n1\n1\n5000\n\nrising\n2\n1\n1250\n\nsinking\n3\n1\n3750\n");
    write_file("sampled", "big;big 4\nbig;rising 3\nbig;sinking 1\n");
    expect_text(columns_of("function count_change share_change_pct", "profile counted sampled"),
                "rising||25\nsinking||-25\nbig||0");
    expect_no_part(output_of("benchtop profile counted sampled"), "total");
}

/* `llvm-profdata overlap` gives 25.000% too. */
Test(profile, an_overlap_that_only_a_folder_lowers_is_explained)
{
    write_file("here", ":ir\nmain\n1\n1\n10\n\nhere/x.c;f\n2\n1\n30\n");
    write_file("there", ":ir\nmain\n1\n1\n10\n\nthere/x.c;f\n2\n1\n30\n");
    expect_part(output_of("benchtop profile here there"),
                "overlap 25.000%  1 in another file, which lowers it");
}

Test(profile, files_are_printed_without_a_command_too)
{
    write_file("t.json", "[{\"ph\":\"X\",\"name\":\"f\",\"ts\":0,\"dur\":2e6}]");
    expect_part(columns_of("function count", "- <b.proftext"), "warming|3990");
    expect_part(columns_of("function count_change", "a.proftext b.proftext"), "warming|3989");
    expect_text(columns_of("name total", "t.json"), "f|2");
    expect_refusal("benchtop a.proftext t.json", "only profiles or traces");
    expect_refusal("benchtop a.proftext b.proftext --fail-on regressed", "only profiles or traces");
    expect_refusal("benchtop compare a.proftext b.proftext", "`benchtop profile A B`");
}

/* A harness that runs for a fixed time gives both profiles 1,000 samples. The test went from 2 s to 5 s, so
 * parse went from 1 s to 4 s, and emit took 1 s both times. */
Test(profile, shares_are_scaled_by_a_tests_time_or_rate)
{
    static const char *const results[] = {"1,t,time,2,s\n2,t,time,5,s\n",
                                          "1,t,speed,0.5,ops/s\n2,t,speed,0.2,ops/s\n"};
    write_file("a", "main;parse 500\nmain;emit 500\n");
    write_file("b", "main;parse 800\nmain;emit 200\n");
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        write_file("r.csv",
                   arena_printf(&scratch, "order,test,metric,value,unit\n1,t,a_size,9,B\n%s", results[i]));
        const char *text =
            output_of("b='benchtop --db %zu.db'; $b import r.csv && $b import a --order 1 --test t && "
                      "$b import b --order 2 --test t && $b profile @1 @2",
                      i);
        expect_part(text, "parse grew most: 1.00");
        expect_part(text, " s (+3.00");
        expect_no_part(text, "emit");
    }
    expect_text(columns_of("function count_change", "--db 0.db profile @1 @2 --sort function"),
                "emit|-300\nmain|0\nparse|300");
    expect_part(output_of("benchtop profile a b"), "emit's share shrank most");
}

Test(profile, a_function_with_two_samples_is_folded_unless_asked_for)
{
    write_file("a", "main;parse 500\nmain;emit 500\n");
    write_file("b", "main;parse 800\nmain;emit 198\nmain;speck 2\n");
    const char *text = output_of("benchtop profile a b");
    expect_no_part(text, "speck");
    expect_part(text, "1 function within sampling error; --all shows it.");
    expect_part(output_of("benchtop profile a b --all"), "speck");
    expect_part(output_of("benchtop profile a b --filter speck"), "speck");
}

Test(profile, growth_that_shares_hide_is_mentioned)
{
    write_file("a", "main;work 1000\n");
    write_file("b", "main;work 3000\n");
    const char *text = output_of("benchtop profile a b");
    expect_part(text, "No function's share grew");
    expect_part(text, "If both runs did the same work, work grew most (+2,000).");
}

Test(profile, a_difference_sorts_by_share_or_by_its_change)
{
    write_file("a", "main;f 10\nmain;g 90\n");
    write_file("b", "main;f 40\nmain;g 60\n");
    expect_text(columns_of("function", "profile a b --sort share_pct"), "main\nf\ng");
    expect_text(columns_of("function", "profile a b --sort share_change_pct"), "g\nmain\nf");
}
