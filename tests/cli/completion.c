/* What Tab offers. */
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/cli/dispatch.h"
#include "ui/cli/flag_choices.h"
#include "ui/cli/parser.h"

SUITE(completion);

/* The choices for the last of these shell words, separated by spaces. */
static const char *offered(const char *words)
{
    return trim(output_of("benchtop completion bash -- %s >offer && cut -f1 offer | tr '\\n' ' '", words));
}

Test(completion, the_last_word_is_finished_by_its_place)
{
    static const char *const cases[][2] = {
        {"re", "report remove"},
        {"help hi", "history"},
        {"--db report --color ex", "export"},
        {"report --a", "--all --against --aggregate --ascii"},
        {"export --ru", ""},
        {"export --format s", "sqlite"},
        {"report --format s", ""},
        {"a.csv --ru", "--rule"},
        {"report --aggregate m", "median mean min max"},
        {"report --against ''", "previous baseline"},
        {"report --colour=a", "--colour=auto --colour=always"},
        {"report --fail-on failed,reg", "failed,regressed"},
        {"report --fail-on regressed,l", "regressed,likely"},
        {"set h", "headline"},
        {"report --better=score=h", "--better=score=higher"},
        {"import --from hyp", "hyperfine hyperfine-csv hyperfine-console hyperfine-markdown"},
        {"triage --state n", "new noise"},
        {"list --machine x m", "machines metrics"},
        {"unset e", "exact exclude"},
        {"set better ''", "higher lower"},
        {"completion ''", "bash zsh fish"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(offered(cases[i][0]), cases[i][1]);
}

Test(completion, files_are_offered_beside_commands_that_start_alike)
{
    output_of("mkdir data && touch d.json other.json 'd e'");
    expect_text(offered("d"), "demo d.json data/");
    expect_text(offered("help d"), "demo");
}

Test(completion, nothing_is_offered_where_a_file_or_free_text_belongs)
{
    static const char *const cases[] = {
        "./re",        "report ''",         "report -o ''", "report --db=", "report -- --a", "list runs ''",
        "set unit ''", "report --better h", "--all=",       "--wrong=",     "wrong ''"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(offered(cases[i]), "");
}

Test(completion, a_command_is_offered_the_flags_of_its_help)
{
    for (const struct command *const *command = commands; *command; command++)
        expect_text(offered(arena_printf(&scratch, "%s -", (*command)->name)),
                    trim(output_of(
                        "benchtop %s --help | sed -n '/^Options/,$s/^  \\(-., \\)*\\(--[a-z-]*\\).*/\\2/p' |"
                        "tr '\\n' ' '",
                        (*command)->name)));
}

Test(completion, list_is_offered_all_that_it_lists)
{
    expect_text(offered("list ''"), trim(output_of("benchtop list 2>&1 | sed 's/.*: //; s/,//g'")));
}

Test(completion, every_choice_of_a_flag_is_accepted)
{
    for (const struct flag *flag = flags; flag->name; flag++) {
        const struct texts choices = flag_choices(&scratch, flag->name);
        for (size_t i = 0; i < choices.count; i++) {
            const char *metric = text_equal(flag->name, "--better") ? "time=" : "";
            const char *word = arena_printf(&scratch, "%s=%s%s", flag->name, metric, choices.items[i]);
            struct options options;
            struct diag diag;
            cr_expect(options_parse(&options, &scratch, &word, 1, &diag), "%s", word);
            options_clear(&options);
        }
    }
}

Test(completion, an_unknown_shell_is_refused)
{
    expect_refusal("benchtop completion", "bash, zsh or fish");
    expect_refusal("benchtop completion csh", "not one of bash, zsh, fish");
}
