#include "src/base/self_process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

enum { REPLY_DESCRIPTOR = 3, MAX_REPLY_BYTES = 4096 };

/* Set for the child, to say that it has REPLY_DESCRIPTOR. */
static const char reply_variable[] = "BENCHTOP_REPLIES";

static const char *own_name;
static bool has_waiting_parent;

void self_process_set_up(const char *name)
{
    own_name = name;
    has_waiting_parent = getenv(reply_variable) && fcntl(REPLY_DESCRIPTOR, F_SETFD, FD_CLOEXEC) == 0;
    unsetenv(reply_variable);
}

void self_process_reply(const char *text)
{
    if (has_waiting_parent)
        (void)!write(REPLY_DESCRIPTOR, text, strlen(text));
}

/* Adds the words that the kernel started this process with, up to the program's name. In the static build,
 * those begin with a loader and its options. False where there is no /proc. */
static bool add_starting_words(struct arena *arena, struct texts *words)
{
    FILE *file = fopen("/proc/self/cmdline", "r");
    char *word = NULL;
    size_t capacity = 0;
    bool has_name = false;
    while (file && !has_name && getdelim(&word, &capacity, '\0', file) > 0) {
        *PUSH(arena, words) = arena_copy(arena, word);
        has_name = text_equal(word, own_name);
    }
    free(word);
    if (file)
        fclose(file);
    return has_name;
}

/* Returns 0 or an error's number. The child gets the signal mask `mask`. */
static int spawn_self(struct arena *arena, const struct texts *arguments, int replies, const sigset_t *mask,
                      pid_t *pid)
{
    struct texts words = {0};
    const bool has_proc = add_starting_words(arena, &words);
    if (!has_proc) {
        words.count = 0;
        *PUSH(arena, &words) = own_name;
    }
    for (size_t i = 0; i <= arguments->count; i++)
        *PUSH(arena, &words) = i < arguments->count ? arguments->items[i] : NULL;

    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, replies, REPLY_DESCRIPTOR);
    if (!isatty(STDIN_FILENO)) /* it has carried the data */
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/tty", O_RDONLY, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    setenv(reply_variable, "1", 1);
    const int error = posix_spawnp(pid, has_proc ? "/proc/self/exe" : own_name, &actions, &attributes,
                                   (char *const *)words.items, environ);
    unsetenv(reply_variable);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Returns the status. `awaited` is blocked; a signal that should end this process is left pending. */
static int32_t wait_for_end(pid_t pid, const sigset_t *awaited)
{
    int status = 0, ending_signal = 0;
    for (int number; waitpid(pid, &status, WNOHANG) == 0 && sigwait(awaited, &number) == 0;)
        if (number == SIGTERM || number == SIGHUP)
            kill(pid, ending_signal = number);
    if (ending_signal)
        raise(ending_signal);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static void do_nothing(int number)
{
    (void)number;
}

static int spawn_and_wait(struct arena *arena, const struct texts *arguments, int replies, int32_t *status)
{
    static const int numbers[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP};
    sigset_t awaited, mask;
    struct sigaction earlier;
    pid_t pid;
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&awaited, numbers[i]);
    /* Some systems discard SIGCHLD unless it has a handler, even while it is blocked. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = do_nothing}, &earlier);
    sigprocmask(SIG_BLOCK, &awaited, &mask);
    const int error = spawn_self(arena, arguments, replies, &mask, &pid);
    if (!error)
        *status = wait_for_end(pid, &awaited);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    sigaction(SIGCHLD, &earlier, NULL);
    return error;
}

bool self_process_run(struct arena *arena, const struct texts *arguments, struct self_process_result *result,
                      struct diag *diag)
{
    if (!own_name)
        return FAIL(diag, NOWHERE, "cannot start benchtop: this process has no name");
    FILE *replies = tmpfile();
    if (!replies)
        return FAIL(diag, NOWHERE, "cannot make a temporary file: %s", strerror(errno));
    char *reply = NEW(arena, char, MAX_REPLY_BYTES + 1);
    const int error = spawn_and_wait(arena, arguments, fileno(replies), &result->status);
    (void)!pread(fileno(replies), reply, MAX_REPLY_BYTES, 0);
    result->reply = reply;
    fclose(replies);
    return !error || FAIL(diag, NOWHERE, "cannot start benchtop: %s", strerror(error));
}
