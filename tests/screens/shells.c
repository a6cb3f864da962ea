/* Completion with Tab in the real shells. A shell that is not installed is skipped. */
#include "tests/support/tmux.h"

SCREEN_SUITE(shells);

/* `start` runs the shell, with a prompt of "ready" once it has read the file `script`. */
static void expect_completion(const char *name, const char *start)
{
    static const char *const cases[][2] = {
        {"rep", "report"},
        {"report --agg", "report --aggregate"},
        {"report --format=mar", "report --format=markdown"},
        {"report --fail-on failed,reg", "report --fail-on failed,regressed"},
        {"report --better score=h", "report --better score=higher"},
        {"--db \"a b\" list par", "--db \"a b\" list parameters"},
        {"import nig", "import nightly\\ run.csv"},
        {"report --db=cac", "report --db=cache.db"},
    };
    if (shell("command -v %s", name).status != 0)
        cr_skip_test("there is no %s", name);
    output_of("benchtop completion %s >script && touch 'nightly run.csv' cache.db", name);
    tmux_start(100, 10, start);
    see("ready");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        press(arena_printf(&scratch, "C-u 'benchtop %s' Tab", cases[i][0]));
        see(arena_printf(&scratch, "benchtop %s", cases[i][1]));
    }
}

Test(shells, bash_completes)
{
    write_file("rc", ". ./script; PS1='ready '; unset HISTFILE\n");
    expect_completion("bash", "bash --rcfile rc");
}

Test(shells, zsh_completes)
{
    write_file(".zshrc", "bindkey -e; autoload compinit; compinit -uD; . ./script; PS1='ready '\n");
    expect_completion("zsh", "ZDOTDIR=. zsh -d");
}

Test(shells, fish_completes)
{
    write_file("rc", "source script; function fish_prompt; echo 'ready '; end\n"
                     "set fish_autosuggestion_enabled 0\n");
    expect_completion("fish", "fish --no-config --private -C \". ./rc\"");
}
