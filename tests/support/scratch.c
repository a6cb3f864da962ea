#include "tests/support/scratch.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct arena scratch;

static char folder[] = "/tmp/benchtop-test-XXXXXX"; /* short, since a socket's path has to be */

/* Criterion's own runner process now and then leaks a few bytes, which would fail the whole run. Only the
 * processes that run tests have BXFI_MAP set, and they are still checked. */
int __lsan_is_turned_off(void) /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
{
    return !getenv("BXFI_MAP");
}

void scratch_open(void)
{
    static const char *const unwanted[] = {"BENCHTOP_DB", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
                                           "NO_COLOR",    "TMUX",          "LC_ALL",         "LC_CTYPE",
                                           "ESCDELAY",    "LINES",         "COLUMNS"};
    char project[4096];
    const char *program = getenv("BENCHTOP");
    cr_assert(program && getcwd(project, sizeof project), "run the tests through make");
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("PATH",
           arena_printf(&scratch, "%.*s:%s", (int)(strrchr(program, '/') - program), program, getenv("PATH")),
           1);
    setenv("SAMPLES", arena_printf(&scratch, "%s/samples", project), 1);
    setenv("TESTS", arena_printf(&scratch, "%s/tests", project), 1);
    setenv("HOME", folder, 1);
    setenv("SHELL", "/bin/sh", 1);
    setenv("LANG", "C.UTF-8", 1);
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    signal(SIGINT, SIG_DFL); /* `make &` starts with SIGINT ignored, and `nohup make` with SIGHUP */
    signal(SIGHUP, SIG_DFL);
}

static int run_shell(const char *command)
{
    return system(command); /* NOLINT(cert-env33-c): the tests are written as a user's shell commands */
}

void scratch_close(void)
{
    if (run_shell(arena_printf(&scratch, "rm -rf %s", folder)) != 0)
        cr_log_warn("could not remove %s", folder);
    arena_release(&scratch);
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    const size_t length = (size_t)ftell(file);
    char *text = NEW(&scratch, char, length + 1);
    cr_assert(fseek(file, 0, SEEK_SET) == 0 && fread(text, 1, length, file) == length && fclose(file) == 0);
    if (size)
        *size = length;
    return text;
}

struct outcome shell(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *command = arena_vprintf(&scratch, format, args);
    va_end(args);
    const int status = run_shell(arena_printf(&scratch, "(%s\n) </dev/null >.out 2>.err", command));
    const struct outcome outcome = {WEXITSTATUS(status), read_file(".out", NULL), read_file(".err", NULL)};
    cr_assert(!strstr(outcome.err, "Sanitizer") && !strstr(outcome.err, "runtime error"), "%s\n%s", command,
              outcome.err);
    return outcome;
}

char *output_of(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *command = arena_vprintf(&scratch, format, args);
    va_end(args);
    const struct outcome outcome = shell("%s", command);
    cr_assert_eq(outcome.status, 0, "%s\ngave status %d: %s", command, outcome.status, outcome.err);
    return outcome.out;
}

void expect_text(const char *actual, const char *expected)
{
    cr_expect(text_equal(actual, expected), "expected:\n%.2000s\nfound:\n%.2000s", expected, actual);
}

void expect_part(const char *text, const char *part)
{
    cr_expect(strstr(text, part), "expected \"%s\" in:\n%.6000s", part, text);
}

void expect_no_part(const char *text, const char *part)
{
    cr_expect(!strstr(text, part), "expected no \"%s\" in:\n%.6000s", part, text);
}

void expect_near(double actual, double expected)
{
    cr_expect(fabs(actual - expected) <= 1e-12 * fabs(expected), "expected %.17g, found %.17g", expected,
              actual);
}

void expect_refusal(const char *command, const char *message)
{
    const struct outcome outcome = shell("%s", command);
    cr_expect_eq(outcome.status, 2, "%s\ngave status %d", command, outcome.status);
    expect_part(outcome.err, message);
    expect_text(outcome.out, "");
}

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}
