/* Runs the commands of the README and the tutorial in order, as a reader in a fresh clone would.
 *
 * A command must exit with 0. It may exit with 1 if its shown output says "Gate failed", and with any status
 * if the next command is `echo $?`. Each shown line must be printed, in the same sequence. Runs of spaces
 * count as one, and "..." stands for any text. */
#include <fnmatch.h>
#include <stdlib.h>

#include "tests/docs/transcript.h"
#include "tests/support/tmux.h"
#include "ui/cli/dispatch.h"
#include "ui/cli/flags.h"

SCREEN_SUITE(docs);

extern const struct command explore_command;

/* A command with one of these texts needs what a test does not have. It and the rest of its block are not
 * run, nor is a ```sh block. Only their benchtop commands and flags are checked. */
static const char *const not_runnable[] = {
    "ssh ",            /* another machine */
    "clang-19",        /* Clang 19, llvm-profdata and lld */
    "lnt.example.org", /* an LNT server; tests/remote/pull.c has a simulated one */
    " --profile",      /* perf, and the permission to use it */
};

static bool is_runnable(const struct example *example)
{
    for (size_t i = 0; i < COUNT_OF(not_runnable); i++)
        if (strstr(example->command, not_runnable[i]))
            return false;
    return example->has_prompt;
}

static struct texts words_of(const char *text)
{
    struct texts words = {0};
    for (char *rest = arena_copy(&scratch, text); rest;) {
        const char *word = strsep(&rest, BLANKS);
        if (*word)
            *PUSH(&scratch, &words) = word;
    }
    return words;
}

/* The command that the words after "benchtop" select; NULL if there is no such command. */
static const struct command *command_in(const char *const *words, size_t count)
{
    const struct job job = {.commands = commands, .default_command = &explore_command};
    return count > 0 && is_letter(words[0][0]) ? command_for_word(&job, words[0]) : &explore_command;
}

static bool has_flag(const struct command *command, const char *name)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if ((text_equal(flag->name, name) || text_equal(flag->alias, name)) && command_accepts(command, flag))
            return true;
    return false;
}

static void check_flags(const char *place, const struct example *example)
{
    const struct texts words = words_of(example->command);
    const struct command *command = NULL;
    for (size_t i = 0; i < words.count && words.items[i][0] != '#'; i++) {
        const char *word = words.items[i];
        if (text_equal(word, "benchtop") || text_equal(word, "build/benchtop")) {
            command = command_in(words.items + i + 1, words.count - i - 1);
            cr_expect(command, "%s\nis an unknown command", place);
        } else if (is_one_of(word, "--|&&") || word[0] == '|') {
            command = NULL;
        } else if (command && word[0] == '-' && word[1]) {
            const char *name = arena_copy_part(&scratch, word, strcspn(word, "="));
            cr_expect(has_flag(command, name), "%s\nhas the unknown flag %s", place, name);
        }
    }
}

/* "4.26", "+12%", "(9.9x" or "12x)." is a figure. A hash or a name is not. */
static bool is_figure(const char *word)
{
    return strpbrk(word, DIGITS) && word[strspn(word, DIGITS "()+-.,:%x")] == '\0';
}

/* The words of the line, one space apart. With `is_timed`, each figure and its unit become one "#". */
static const char *normalised(const char *line, bool is_timed)
{
    const struct texts words = words_of(line);
    struct texts kept = {0};
    for (size_t i = 0; i < words.count; i++) {
        const bool is_masked = is_timed && is_figure(words.items[i]);
        *PUSH(&scratch, &kept) = is_masked ? "#" : words.items[i];
        if (is_masked && i + 1 < words.count && is_one_of(words.items[i + 1], "ns|us|µs|ms|s|KiB|MiB"))
            i++;
    }
    return texts_join(&scratch, &kept, " ");
}

/* A pattern for fnmatch(), in which "..." and the spaces around it match any text. */
static const char *pattern_of(const char *shown)
{
    char *pattern = NEW(&scratch, char, 2 * strlen(shown) + 1), *out = pattern;
    while (*shown) {
        if (starts_with(skip_blanks(shown), "...")) {
            *out++ = '*';
            shown = skip_blanks(skip_blanks(shown) + strlen("..."));
        } else {
            *out++ = '\\';
            *out++ = *shown++;
        }
    }
    return pattern;
}

/* The first of the shown lines that `printed` lacks; NULL if it has them all, in their sequence. */
static const char *missing_line(const struct texts *shown, const char *printed, bool is_timed)
{
    char *rest = arena_copy(&scratch, printed);
    for (size_t i = 0; i < shown->count; i++) {
        const char *pattern = pattern_of(normalised(shown->items[i], is_timed));
        bool is_found = text_equal(pattern, "*");
        while (!is_found && rest)
            is_found = fnmatch(pattern, normalised(strsep(&rest, "\n"), is_timed), 0) == 0;
        if (!is_found)
            return shown->items[i];
    }
    return NULL;
}

/* Each command has a shell of its own, which takes over the folder, the variables and `$?` of the last. */
static const char *in_session(const char *command)
{
    return arena_printf(&scratch,
                        ". ~/.session; set -a; (exit $last_status)\n%s\n"
                        "last_status=$?; { export -p; echo 'cd \"$PWD\"'; } >~/.session; (exit $last_status)",
                        command);
}

/* The figures of `run` and `bisect` differ each time, as do all that come from the sample repository. */
static bool is_timed(const struct example *example)
{
    return strstr(example->command, "benchtop run ") || strstr(example->command, "benchtop bisect ") ||
           strstr(line_with(read_file(".session", NULL), " PWD="), "/wordcount");
}

static void check_printed(const char *place, const struct example *example, bool shows_status)
{
    const struct outcome outcome = shell("exec 2>&1; %s", in_session(example->command));
    const int status = strstr(texts_join(&scratch, &example->output, "\n"), "Gate failed") &&
                       strstr(example->command, "--fail-on");
    cr_assert(shows_status || outcome.status == status, "%s\ngave status %d:\n%s", place, outcome.status,
              outcome.out);
    expect_no_part(outcome.out, "Sanitizer");
    const char *missing = missing_line(&example->output, outcome.out, is_timed(example));
    cr_expect(!missing, "%s\ndid not print:\n%s\nbut:\n%.4000s", place, missing, outcome.out);
}

/* The words of the shown output, a line each, as see() takes them. */
static const char *shown_words(const struct example *example)
{
    const struct texts words = words_of(texts_join(&scratch, &example->output, " "));
    struct texts kept = {0};
    for (size_t i = 0; i < words.count; i++)
        if (!text_equal(words.items[i], "..."))
            *PUSH(&scratch, &kept) = words.items[i];
    return texts_join(&scratch, &kept, "\n");
}

/* The shown output is the explorer's first screen. */
static void check_explored(const char *place, const struct example *example)
{
    tmux_start(80, 24, in_session(example->command));
    see("? help");
    see(shown_words(example));
    for (size_t i = 0; i < example->keystrokes.count; i++) {
        const struct keystroke *keystroke = &example->keystrokes.items[i];
        cr_assert(keystroke->screen, "%s\nhas no screen for the key %s", place, keystroke->keys);
        const struct texts keys = words_of(keystroke->keys);
        for (size_t k = 0; k < keys.count; k++)
            press(shell_quote(&scratch, keys.items[k]));
        see(keystroke->screen);
    }
    press("Q");
    see("exit status 0");
    tmux_stop();
}

/* Returns the number of commands that were run. */
static size_t follow(const char *name, struct transcript examples, const char *locale)
{
    output_of("mkdir -p clone/build && cp -R \"$SAMPLES\" clone && ln -s \"$BENCHTOP\" clone/build");
    write_file(".session", arena_printf(&scratch, "cd ~/clone; export LANG=%s last_status=0", locale));
    size_t run_count = 0, skipped_block = 0;
    for (size_t i = 0; i < examples.count; i++) {
        const struct example *example = &examples.items[i];
        const char *place = arena_printf(&scratch, "%s:%zu: %s", name, example->line, example->command);
        if (!is_runnable(example) || example->block == skipped_block) {
            skipped_block = example->block;
            check_flags(place, example);
            continue;
        }
        if (example->keystrokes.count)
            check_explored(place, example);
        else
            check_printed(place, example,
                          i + 1 < examples.count && text_equal(example[1].command, "echo $?"));
        run_count++;
    }
    return run_count;
}

static const char *project_file(const char *name)
{
    return arena_printf(&scratch, "%s/../%s", getenv("TESTS"), name);
}

Test(docs, the_readme_shows_what_its_commands_print)
{
    const char *name = "README.md";
    cr_expect_geq(follow(name, transcript_of_markdown(project_file(name)), "C.UTF-8"), 6);
}

/* The manual is in ASCII, which is what the program prints in the C locale. */
Test(docs, the_tutorial_shows_what_its_commands_print)
{
    const char *name = "man/benchtop-tutorial.7";
    cr_expect_geq(follow(name, transcript_of_manual(project_file(name)), "C"), 30);
}

Test(docs, a_stale_line_of_output_is_found)
{
    static const char printed[] = "2 regressed\n\n^ parse   980 us  +152%  at c67683a\n[done]\n";
    static const struct {
        const char *shown;
        bool is_timed, is_found;
    } cases[] = {
        {"^ parse 980 us +152% at c67683a", false, true},
        {"^ parse ... at c67683a", false, true},
        {"[done]", false, true},
        {"^ parse 980 us", false, false},
        {"3 regressed", false, false},
        {"^ parse 1.02 ms 3.1x at c67683a", false, false},
        {"^ parse 1.02 ms 3.1x at c67683a", true, true},
        {"^ parse 1.02 ms 3.1x at c67683b", true, false},
        {"2 improved", true, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct texts shown = {0};
        *PUSH(&scratch, &shown) = cases[i].shown;
        cr_expect_eq(!missing_line(&shown, printed, cases[i].is_timed), cases[i].is_found, "%s",
                     cases[i].shown);
    }
}
