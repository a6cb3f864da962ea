#include "src/base/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "src/base/environment.h"
#include "src/base/text.h"

enum { STREAM_COUNT = 3, MIN_SLEEP_NS = 200 * 1000, MAX_SLEEP_NS = 10 * 1000 * 1000 };

static size_t file_size(FILE *file)
{
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
}

static char *read_whole_file(struct arena *arena, FILE *file, size_t *size)
{
    char *text = NEW(arena, char, file_size(file) + 1);
    rewind(file);
    *size = fread(text, 1, file_size(file), file);
    return text;
}

/* The child blocks no signal, although a helper of parallel.h that starts it blocks most. */
static bool spawn_child(struct arena *arena, const struct process *child, FILE *const streams[STREAM_COUNT],
                        pid_t *pid, struct diag *diag)
{
    struct texts variables = process_environment(arena, child->variables);
    *PUSH(arena, &variables) = NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(pid, child->arguments[0], &actions, &attributes,
                                   (char *const *)child->arguments, (char *const *)variables.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return !error || FAIL(diag, NOWHERE, "cannot run %s: %s", child->arguments[0],
                          error == ENOENT ? "it is not installed, or not on the PATH" : strerror(error));
}

/* Waits for the exit status. Kills the child and fails on too much output, or if `on_progress` says so. */
static bool wait_for_child(const struct process *child, pid_t pid, FILE *const streams[STREAM_COUNT],
                           int32_t *exit_status, struct diag *diag)
{
    int status = 0;
    for (long sleep_ns = MIN_SLEEP_NS;; sleep_ns = MIN(sleep_ns + sleep_ns / 4, MAX_SLEEP_NS)) {
        const pid_t waited = waitpid(pid, &status, WNOHANG);
        if (waited < 0)
            return FAIL(diag, NOWHERE, "cannot learn how %s ended: %s", child->arguments[0], strerror(errno));
        const bool has_ended = waited == pid;
        const size_t bytes = file_size(streams[STDOUT_FILENO]) + file_size(streams[STDERR_FILENO]);
        const bool is_too_much = bytes > child->max_output_bytes;
        if (is_too_much || (child->on_progress && !child->on_progress(child->context, bytes))) {
            if (!has_ended && kill(pid, SIGKILL) == 0)
                waitpid(pid, NULL, 0);
            return is_too_much ? FAIL(diag, NOWHERE, "%s gave more than %zu MiB", child->arguments[0],
                                      child->max_output_bytes >> 20)
                               : FAIL(diag, NOWHERE, "interrupted");
        }
        if (has_ended)
            break;
        nanosleep(&(struct timespec){.tv_nsec = sleep_ns}, NULL);
    }
    *exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return true;
}

/* Unnamed files stand in for pipes: neither side can block the other, and a program may rewind. */
bool process_run(struct arena *arena, const struct process *child, struct process_result *result,
                 struct diag *diag)
{
    FILE *const streams[STREAM_COUNT] = {tmpfile(), tmpfile(), tmpfile()};
    const size_t size = child->input && !child->input_size ? strlen(child->input) : child->input_size;
    const bool is_ready = streams[0] && streams[1] && streams[2] &&
                          (!size || fwrite(child->input, 1, size, streams[0]) == size) &&
                          fseek(streams[0], 0, SEEK_SET) == 0 && fflush(streams[0]) == 0;
    pid_t pid;
    *result = (struct process_result){0};
    const bool ok = (is_ready || FAIL(diag, NOWHERE, "cannot make a temporary file: %s", strerror(errno))) &&
                    spawn_child(arena, child, streams, &pid, diag) &&
                    wait_for_child(child, pid, streams, &result->status, diag);
    if (ok) {
        result->errors = read_whole_file(arena, streams[STDERR_FILENO], &result->size);
        result->output = read_whole_file(arena, streams[STDOUT_FILENO], &result->size);
    }
    for (size_t i = 0; i < STREAM_COUNT; i++)
        if (streams[i])
            fclose(streams[i]);
    return ok;
}
