/* Users' text stays text in every format. */
#include <cJSON.h>
#include <string.h>

#include "tests/support/tsv.h"
#include "ui/print/printer.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv",
               "order,test,time\n1,vec<int>|*a* @you,1\n2,vec<int>|*a* @you,2\n"
               "1,\"\x1b[2J\a\rx\xe2\x80\x8f\",1\n2,\"\x1b[2J\a\rx\xe2\x80\x8f\",4\n1,漢字,0\n2,漢字,3\n");
}

TestSuite(printing, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(printing, controls_never_reach_a_reader)
{
    static const char *const commands[] = {"report a.csv",
                                           "report a.csv --format markdown",
                                           "report a.csv --format json",
                                           "list tests a.csv",
                                           "history x a.csv",
                                           "history . a.csv"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *text = shell("benchtop %s 2>&1", commands[i]).out;
        expect_part(text, "2J");
        cr_expect(!strpbrk(text, "\x1b\a\r") && !strstr(text, "\xe2\x80\x8f"), "%s", commands[i]);
    }
}

Test(printing, markdown_keeps_a_name_in_one_cell)
{
    expect_part(output_of("benchtop report a.csv --format markdown"),
                "| vec\\<int\\>\\|\\*a\\* @<!---->you |");
}

Test(printing, json_is_valid_and_has_the_summary)
{
    cJSON *root = cJSON_Parse(output_of("benchtop report a.csv --format json"));
    const cJSON *rows = cJSON_GetObjectItem(root, "rows");
    const cJSON *geomean =
        cJSON_GetArrayItem(cJSON_GetObjectItem(cJSON_GetObjectItem(root, "summary"), "geomeans"), 0);
    cr_assert_eq(cJSON_GetArraySize(rows), 3);
    expect_text(cJSON_GetStringValue(cJSON_GetObjectItem(rows->child, "test")), "\x1b[2J\a\rx\xe2\x80\x8f");
    cr_expect(cJSON_IsNull(cJSON_GetObjectItem(cJSON_GetArrayItem(rows, 2), "change_pct")));
    cr_expect(cJSON_IsArray(cJSON_GetObjectItem(root, "notices")));
    expect_near(cJSON_GetNumberValue(cJSON_GetObjectItem(geomean, "change_pct")),
                182.84271247461901); /* the root of 8 */
    expect_near(cJSON_GetNumberValue(cJSON_GetObjectItem(geomean, "tests")), 2);
    cJSON_Delete(root);
}

Test(printing, colour_comes_only_when_asked_for)
{
    expect_no_part(output_of("benchtop report --rule lnt a.csv"), "\x1b");
    expect_part(output_of("NO_COLOR=1 benchtop report --rule lnt a.csv --color"), "\x1b[0;31m");
}

Test(printing, ascii_is_all_ascii)
{
    const char *text =
        output_of("benchtop report --rule lnt a.csv --all --ascii && benchtop history vec a.csv --ascii");
    expect_part(text, "^ regressed");
    for (const char *c = text; *c; c++)
        cr_assert_lt((uint8_t)*c, 0x80, "%s", text);
}

/* Each expected text was checked with cmark-gfm and its extensions. */
Test(printing, markdown_makes_no_link_mention_or_emoji_of_a_name)
{
    static const char *const cases[][2] = {
        {"#12 GH-12", "\\#<!---->12 GH-<!---->12"},
        {"https://a.example www.example.com", "https:<!---->//a.example www<!---->.example.com"},
        {"me@example.com", "me@<!---->example.com"},
        {":100: std::sort 12:30:59", ":<!---->100: std::sort 12:30:59"},
        {"_a_b_ `c` ~d~ $e$", "\\_a_b\\_ \\`c\\` \\~d\\~ \\$e\\$"},
        {"![a](b) &lt; a\\|", "!\\[a\\](b) \\&lt; a\\\\\\|"},
        {" a ", "&#32;a&#32;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("b.csv",
                   arena_printf(&scratch, "machine,test,time\n\"%s\",\"%s\",1\n", cases[i][0], cases[i][0]));
        const char *text = output_of("benchtop report b.csv --format markdown");
        cr_expect(starts_with(text, arena_printf(&scratch, "### %s\n", cases[i][1])), "%s", text);
        expect_part(text, arena_printf(&scratch, "| %s |", cases[i][1]));
    }
}

/* The text as JSON has it, and then as CSV does. */
static const char *const formulas[][2] = {
    {"=1+1", "'=1+1"},
    {"-1", "'-1"},
    {"@a", "'@a"},
    {"+a", "'+a"},
    {"\\u0009a", "\"'\ta\""},
    {"\\u000da", "\"'\ra\""},
    {"\\u000a=a", "\"'\n=a\""},
    {" =a", "\"' =a\""},
    {"'=a", "''=a"},
    {"'a", "'a"},
    {"a;=b", "\"a;=b\""},
    {"＝a", "'＝a"},
};

Test(printing, a_formula_stays_text_in_every_column_and_comes_back_the_same)
{
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        const char *text = formulas[i][0], *field = formulas[i][1];
        write_file("b.csv",
                   arena_printf(&scratch,
                                "machine,order,run,time,test,metric,unit,better,exact,status,hash,value,"
                                "statistic,n,stddev,standing,commit_time\n"
                                "%s,%s,1,,%s,%s,%s,lower,false,pass,%s,-1,,,,,\n",
                                field, field, field, field, field, field));
        expect_text(output_of("benchtop export b.csv --format tsv | benchtop export -"),
                    read_file("b.csv", NULL));
        expect_part(output_of("benchtop export b.csv --format json"),
                    arena_printf(&scratch, "\"test\": \"%s\", \"metric\": \"%s\", \"unit\": \"%s\"", text,
                                 text, text));
        expect_part(
            output_of("benchtop list tests b.csv --format csv"),
            arena_printf(&scratch, "\n%s,%s,%s,%s,1,%s,%s\n", field, field, field, field, field, field));
    }
}

Test(printing, a_formula_in_a_header_comes_back_too)
{
    output_of("benchtop sql 'SELECT 1 AS test, 2 AS \"-x\"' -o b.csv");
    expect_text(read_file("b.csv", NULL), "test,'-x\n1,2\n");
    expect_part(output_of("benchtop export b.csv --format json"), "\"metric\": \"-x\"");
}

Test(printing, an_indented_line_continues_further_in)
{
    char text[64] = "";
    struct printer printer = {&text_output, fmemopen(text, sizeof text, "w"), .width = 16};
    struct styled_line line = {0};
    styled_line_add(&scratch, &line, STYLE_PLAIN, "  a regressed");
    styled_line_add(&scratch, &line, STYLE_PLAIN, "8 pairs");
    print_styled_line(&printer, &line);
    fclose(printer.out);
    expect_text(text, "  a regressed\n    8 pairs\n");
}
