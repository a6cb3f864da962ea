/* Classes are those of `opt -passes=print-profile-summary`, release 22, for the same text. */
#include "tests/support/tsv.h"

SUITE(llvm_ir);

static const char module[] =
    "; simulated\n"
    "source_filename = \"a.c\"\n"
    "@text = constant [10 x i8] c\"define { ;\"\n"
    "declare void @elsewhere() #0\n"
    "define { i32, i32 } @hot({ i8 } %x) \"k\"=\"cold\" !prof !20 { ret { i32, i32 } zeroinitializer }\n"
    "define void @\"marked \\22hot\\22\"() #0 !prof !{!\"function_entry_count\", i64 101, i64 -7} { ret void "
    "}\n"
    "define internal void @warm() !prof !{!\"function_entry_count\", i64 99} !PGOFuncName !21 { ret void }\n"
    "define internal void @warm.1()\n"
    "    !prof !{!\"function_entry_count\", i64 2} !PGOFuncName !21 { ret void }\n"
    "define void @\"gr\\C3\\B6\\C3\\9Fe\"() !prof !{!\"function_entry_count\", i64 1} { ret void }\n"
    "define void @marked() #0 { ret void }\n"
    "define void @marked_inline() cold { ret void }\n"
    "define void @unknown() #1 !prof !{!\"function_entry_count\", i64 -1} {\n"
    "  call void @elsewhere() #0, !prof !{!\"branch_weights\", i32 5} ; }\n"
    "  ret void\n"
    "}\n"
    "define void @unknown_estimate() !prof !{!\"synthetic_function_entry_count\", i64 500} { ret void }\n"
    "attributes #0 = { nounwind cold }\n"
    "attributes #1 = { \"cold\" }\n"
    "!llvm.module.flags = !{!0, !1}\n"
    "!0 = !{i32 1, !\"wchar_size\", i32 4}\n"
    "!1 = !{i32 1, !\"ProfileSummary\", !2}\n"
    "!2 = !{!{!\"ProfileFormat\", !\"SampleProfile\"}, !{!\"TotalCount\", i64 -2}, !{!\"MaxCount\", i64 "
    "500},\n"
    "  !{!\"MaxInternalCount\", i64 0}, !{!\"MaxFunctionCount\", i64 400}, !{!\"NumCounts\", i64 9000000},\n"
    "  !{!\"NumFunctions\", i64 7}, !{!\"IsPartialProfile\", i64 1},\n"
    "  !{!\"PartialProfileRatio\", double 0x3FE0000000000000}, !3}\n"
    "!3 = !{!\"DetailedSummary\", !{!{i32 999000, i64 100, i32 3500000}, !{i32 999999, i64 1, i32 "
    "9000000}}}\n"
    "!20 = !{!\"function_entry_count\", i64 200}\n"
    "!21 = !{!\"a.c;warm\"}\n";

/* Writes the module to a.ll as this sed script changes it. */
static void write_module(const char *script)
{
    write_file("module", module);
    output_of("sed %s module >a.ll", shell_quote(&scratch, script));
}

static void expect_rejected(const char *script, const char *message)
{
    write_module(script);
    expect_refusal("benchtop profile a.ll", message);
}

Test(llvm_ir, defined_functions_have_their_entries_and_class)
{
    write_module("");
    const char *rows = columns_of("function count class", "profile a.ll");
    const char *expected[] = {"hot|200|hot\n",
                              "|101|hot\n",
                              "a.c;warm|99|unclassified\n",
                              "warm.1|2|unclassified\n",
                              "größe|1|cold\n",
                              "marked||cold\n",
                              "marked_inline||cold\n",
                              "unknown||unclassified\n",
                              "unknown_estimate||unclassified"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        expect_part(rows, expected[i]);
    expect_no_part(rows, "elsewhere");
    expect_part(output_of("benchtop profile a.ll"), "marked \"hot\"");
}

Test(llvm_ir, a_partial_profile_scales_its_working_set)
{
    write_module("");
    const char *json = output_of("benchtop profile a.ll --format json");
    expect_part(json, "\"total_count\": 18446744073709551614,");
    expect_part(json, "\"partial_ratio\": 0.5,");
    expect_part(json, "\"working_set_size\": 14000,"); /* 3500000 * 0.5 * 0.008 */
    expect_part(json, "\"working_set\": \"large\",");
    write_module("s/!{!\"IsPartialProfile\", i64 1},//; s/!{!\"PartialProfileRatio[^}]*},//");
    expect_part(output_of("benchtop profile a.ll --format json"), "\"working_set\": \"huge\",");
}

Test(llvm_ir, a_summary_that_llvm_would_not_use_is_refused)
{
    expect_rejected("s/\"MaxCount/\"NumCounts/", "a.ll:23:75: expected !{!\"MaxCount\", ...} as field 3");
    expect_rejected("s/\"SampleProfile/\"Other/", "expected InstrProf, CSInstrProf or SampleProfile");
    expect_rejected("s/, !3}/, !3, !3}/", "expected a summary of 8 to 10 fields");
    expect_rejected("s/, !3}/}/", "expected !{!\"DetailedSummary\", ...} as field 10");
    expect_rejected("s/i64 500},/double 5.0},/", "expected an integer");
    expect_rejected("s/i64 500},/i64 99999999999999999999},/", "expected an integer");
    expect_rejected("s/double 0x3FE0*/i64 1/", "expected a ratio");
    expect_rejected("s/i64 100, i32 3500000/i64 100/", "expected a row");
    expect_rejected("s/i32 999999/i32 10/", "the cutoffs must rise");
    expect_rejected("s/!{!0, !1}/!{!1, !1}/", "one flag for each summary");
    expect_rejected("s/!{!0, !1}/!{!0}/", "no ProfileSummary among its module flags");
}

Test(llvm_ir, a_damaged_module_is_refused)
{
    expect_rejected("/^!20/d", "a.ll:5:54: !20 is not defined");
    expect_rejected("s/^!21/!20/", "!20 is defined twice");
    expect_rejected("s/ cold {/ \033[1mcold {/", "a.ll:12:30: a colour code");
    expect_rejected("s/^}$//", "a.ll:13:68: this bracket is never closed");
}

Test(llvm_ir, a_module_without_a_profile_is_named_alone_and_skipped_in_a_folder)
{
    output_of("mkdir build");
    write_file("build/plain.ll", "define void @f() {\n  ret void\n}\n");
    write_file("build/used.ll", module);
    expect_refusal("benchtop import build/plain.ll", "compile it with -fprofile-use");
    const struct outcome outcome = shell("benchtop import build");
    cr_expect_eq(outcome.status, 0);
    expect_part(outcome.err, "skipped 1 file");
}

Test(llvm_ir, no_break_spaces_and_windows_line_ends_change_nothing)
{
    write_module("");
    const char *clean = output_of("benchtop profile a.ll --format csv");
    write_module("s/ \\([@!#i]\\)/\xc2\xa0\\1/g; s/$/\r/");
    expect_text(output_of("benchtop profile a.ll --format csv"), clean);
}
