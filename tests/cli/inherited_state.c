/* Daemons and job runners start programs with signals ignored or blocked, and with streams closed. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/http.h"

HTTP_SUITE(inherited_state);

/* Starts benchtop without a shell, which would reset SIGCHLD. The messages go to the file "said". */
#define START(prepare, ...) start(prepare, (const char *const[]){"benchtop", __VA_ARGS__, NULL})

static pid_t start(void (*prepare)(void), const char *const *arguments)
{
    const pid_t pid = fork();
    if (pid == 0) {
        if (freopen("said", "w", stderr)) {
            prepare();
            execvp(arguments[0], (char *const *)arguments);
        }
        _exit(127);
    }
    cr_assert_gt(pid, 0);
    return pid;
}

static void expect_trouble(pid_t pid, const char *message)
{
    int status = 0;
    cr_assert_eq(waitpid(pid, &status, 0), pid);
    cr_expect(WIFEXITED(status) && WEXITSTATUS(status) == 2, "the wait status is %d", status);
    expect_part(read_file("said", NULL), message);
}

static void ignore_children(void)
{
    signal(SIGCHLD, SIG_IGN);
}

static void block_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
}

static const char *suite_url(void)
{
    return output_of("printf %%s http://$HOST/v4/nts");
}

Test(inherited_state, a_failure_of_git_shows_with_sigchld_ignored)
{
    output_of("mkdir plain");
    expect_trouble(START(ignore_children, "import", "--git", "plain"), "not a git repository");
}

Test(inherited_state, a_failure_of_curl_shows_with_sigchld_ignored)
{
    http_serve("/api/db_default/v4/nts/schema", "no HTTP at all\r\n");
    expect_trouble(START(ignore_children, "pull", suite_url()), "curl: (1)");
}

Test(inherited_state, ctrl_c_works_with_signals_blocked)
{
    http_serve("/api/db_default/v4/nts/schema", HTTP_SILENCE);
    const pid_t pid = START(block_signals, "pull", suite_url());
    output_of("until test -s requests; do sleep 0.02; done");
    kill(pid, SIGINT);
    expect_trouble(pid, "interrupted");
}

Test(inherited_state, closed_streams_disturb_no_file_and_no_child)
{
    write_file("a.csv", "test,value,unit\nsort,1,ms\n");
    output_of("git init -q repo && cd repo && git -c user.name=t -c user.email=t@example.org commit -q "
              "--allow-empty -m first && git tag v1");
    output_of("benchtop import a.csv --order v1 --git repo <&- 2>&-");
    expect_part(output_of("benchtop list runs -o runs.csv <&- >&- 2>&- && cat runs.csv"), ",first");
    cr_expect_eq(shell("benchtop list runs >&-").status, 2);
}
