/* The command that settles a row or an event: in printed reports, and behind the explorer's key. */
#include "src/base/pattern.h"
#include "src/base/shell_words.h"
#include "tests/support/pausable_program.h"
#include "tests/support/repository.h"
#include "tests/support/tmux.h"

SCREEN_SUITE(settling);

static const char awkward_name[] = "a'; touch ~/ran; `touch ~/ran` $(touch ~/ran) [x] -- \\";

/* Eight runs at c0 and the seven orders after it: the test steps up at c7, the fifth. */
static void write_history(const char *name)
{
    static const char *const orders[] = {"a1", "a2", "a3", "c0", "c7", "d1", "d2", "d3"};
    const char *text = "order,test,metric,value,unit\n";
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        text = arena_printf(&scratch, "%s%s,\"%s\",time,%zu,ms\n%s,steady,time,%zu,ms\n", text, orders[i],
                            name, (i < 4 ? 1000 : 1250) + i % 3, orders[i], 1000 + i % 3);
    write_file("history.csv", text);
}

static void write_two_runs(const char *old_order, const char *new_order, const char *name)
{
    write_file("runs.csv", arena_printf(&scratch,
                                        "order,test,metric,value,unit\n\"%s\",\"%s\",time,1000,ms\n"
                                        "\"%s\",\"%s\",time,1100,ms\n",
                                        old_order, name, new_order, name));
}

static const char *printed_command(const char *arguments)
{
    const char *printed = output_of("benchtop %s", arguments), *command = strstr(printed, "benchtop ");
    cr_assert(command, "%s", printed);
    expect_no_part(command + 1, "benchtop ");
    return arena_copy_part(&scratch, command, strcspn(command, "\n"));
}

Test(settling, a_report_gives_one_command_whose_revisions_are_hashes_or_plain_names)
{
    static const char *const cases[][3] = {{"v1.4", "v1.5", "v1.4..v1.5"},
                                           {"1a2b3c4", "v2-3-g5d6e7f8", "1a2b3c4..5d6e7f8"},
                                           {"1041", "1042", "OLD..NEW"},
                                           {"v1", "--build=x", "OLD..NEW"},
                                           {"v1", "v2;x", "OLD..NEW"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_two_runs(cases[i][0], cases[i][1], "sort/1.5");
        expect_text(
            printed_command("report runs.csv"),
            arena_printf(&scratch,
                         "benchtop run %s --filter '^sort/1\\.5$' --metric time --build make -- PROGRAM",
                         cases[i][2]));
    }
    expect_no_part(output_of("benchtop report runs.csv --format csv"), "benchtop run");
    expect_no_part(output_of("benchtop report runs.csv --threshold 50"), "benchtop run");
}

Test(settling, the_prompt_wraps_between_words)
{
    write_two_runs("v1.4", "v1.5", "sort/random/4096");
    tmux_start(50, 24, "benchtop runs.csv");
    see("X settle");
    press("X");
    expect_part(line_with(see("Edit the command"), "'^sort"), "'^sort/random/4096$' --metric time");
}

Test(settling, any_name_reaches_the_filter_as_data_and_matches_only_itself)
{
    static const char *const names[] = {awkward_name, "two\nlines \033[2J", "µs  é", "(a|b)*{2}^$"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_two_runs("v1", "v2", names[i]);
        const char *command = printed_command("report runs.csv");
        struct texts words;
        struct pattern filter = {0};
        struct diag diag;
        cr_assert(shell_split(&scratch, command, &words, &diag), "%s", diag.text);
        expect_text(output_of("benchtop() { printf %%s \"$4\"; }; %s", command), words.items[4]);
        cr_assert(pattern_set(&filter, words.items[4], false, &diag));
        cr_expect(pattern_matches(&filter, names[i]), "%s", command);
        cr_expect_not(pattern_matches(&filter, arena_printf(&scratch, "%sx", names[i])), "%s", command);
        pattern_clear(&filter);
    }
    output_of("test ! -e ran");
}

Test(settling, the_commands_of_hyperfine_get_into_no_command)
{
    write_file("a.json", "{\"results\":[{\"command\":\"./tool big\",\"mean\":1,\"times\":[1]}]}");
    write_file("b.json", "{\"results\":[{\"command\":\"./tool big\",\"mean\":1.1,\"times\":[1.1]}]}");
    expect_text(printed_command("compare a.json b.json"),
                "benchtop run --metric time 'OLD COMMAND' 'NEW COMMAND'");
}

Test(settling, changes_gives_the_command_as_code_in_markdown)
{
    write_history("a`b");
    expect_part(output_of("benchtop changes history.csv --format markdown"),
                "`` benchtop bisect c0..c7 --filter '^a`b$' --metric time --build make -- PROGRAM ``");
}

Test(settling, the_key_bisects_an_event_and_records_its_culprit)
{
    write_pausable_program(awkward_name);
    write_history(awkward_name);
    make_slowed_repository();
    output_of("benchtop import history.csv");
    tmux_start(80, 24, "self=$(command -v benchtop); cd ~/'" USER_REPOSITORY "'; PATH=/usr/bin:/bin $self");
    see("Report");
    press("3");
    see("X finds the culprit");
    press("X Enter");
    see("type the program\nbenchtop bisect c0..c7 --filter '^a'\\''; touch\n--build make --");
    press("Left Left Left Left C-w \"'sh build'\" End 'sh ~/bench' Enter");
    see("~ must be in single quotes");
    press("C-w C-w \"$HOME/bench\" Enter");
    see(arena_printf(&scratch, "Bisect\nDone\n▲ %.7s", hash_of("c5")));
    press("q");
    see(arena_printf(&scratch, "Changes\nculprit %s\nRecorded the culprit", hash_of("c5")));
    expect_part(output_of("test ! -e ran && benchtop list notes --format csv"), hash_of("c5"));

    press("1 / steady Enter X");
    see("benchtop run d2..d3 --filter '^steady$' --metric time --build 'sh build' -- sh");
    press("Enter");
    see("d2\nPress Enter to return");
    press("Enter");
    see("Report\nsteady");
    press("Q");
    see("exit status 0");
}

Test(settling, a_metric_that_the_program_lacks_names_no_culprit)
{
    write_pausable_program("parse");
    write_history("parse");
    make_slowed_repository();
    tmux_start(80, 24,
               "sed s/,time,/,exec_time,/ history.csv >renamed.csv; cd ~/'" USER_REPOSITORY "'; "
               "benchtop ../renamed.csv");
    see("Report");
    press("3");
    see("X finds the culprit");
    press("X C-w C-w C-w \"-- sh $HOME/bench\" Enter");
    expect_no_part(see("Failed\nno metric \"exec_time\"; did you mean \"time\"?"), "is unchanged");
    press("q");
    see("Press Enter to return");
    press("Enter");
    see("No culprit was found");
    press("Q");
    see("exit status 0");
}

Test(settling, a_doubtful_row_tells_of_the_key_and_placeholders_do_not_run)
{
    write_two_runs("1", "2", "parse");
    tmux_start(80, 24, "benchtop runs.csv");
    see("X settle");
    press("Enter X ./bench Enter");
    see("Test\nreplace OLD..NEW first\nbenchtop run OLD..NEW --filter '^parse$'");
    press("Home Delete Enter");
    see("only `benchtop run` and\nenchtop run");
    press("Escape");
    see("X settle");
}
