#include "src/measure/launcher/server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "src/measure/launcher/capture.h"
#include "src/measure/launcher/descendants.h"
#include "src/measure/launcher/isolation.h"

enum { CHECK_INTERVAL_US = 20 * 1000 }; /* between looks at the socket and the output, while a program runs */

#ifdef __APPLE__
enum { MAX_RSS_UNIT_BYTES = 1 };
#else
enum { MAX_RSS_UNIT_BYTES = 1024 };
#endif

struct server {
    int socket;
    int descriptors[DESTINATION_COUNT];
};

struct command {
    struct launch_request request;
    char *folder, *file;
    char **arguments, **variables; /* NULL last; `arguments` has room for one more ahead of it */
};

static volatile sig_atomic_t is_asked_to_end;

static void note_signal(int number)
{
    if (number != SIGALRM)
        is_asked_to_end = 1;
}

/* Without SA_RESTART, so that each of them interrupts wait4(). */
static void handle_signals(void)
{
    static const int numbers[] = {SIGALRM, SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &(struct sigaction){.sa_handler = note_signal}, NULL);
}

static void set_check_interval(suseconds_t microseconds)
{
    const struct timeval interval = {.tv_usec = microseconds};
    setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

static char *take_string(char **strings)
{
    char *first = *strings;
    *strings += strlen(first) + 1;
    return first;
}

static char **take_strings(struct arena *arena, char **strings, size_t count)
{
    char **list = NEW(arena, char *, count + 2) + 1;
    for (size_t i = 0; i < count; i++)
        list[i] = take_string(strings);
    return list;
}

/* Passes over requests to stop, which have come too late. */
static bool receive_command(struct arena *arena, int socket, struct command *command)
{
    struct launch_request *request = &command->request;
    do {
        while (!is_asked_to_end && !is_readable(socket, -1))
            continue;
        if (is_asked_to_end || !receive_all(socket, request, sizeof *request))
            return false;
    } while (!request->string_bytes);
    char *strings = NEW(arena, char, request->string_bytes);
    if (!receive_all(socket, strings, request->string_bytes))
        return false;
    command->folder = take_string(&strings);
    command->file = take_string(&strings);
    command->arguments = take_strings(arena, &strings, request->argument_count);
    command->variables = take_strings(arena, &strings, request->variable_count);
    return true;
}

/* Returns an errno value, or 0. As in a shell, a file that the system cannot execute is a script for sh. */
static int spawn_in_new_group(const struct command *command, pid_t *pid)
{
    static char shell[] = "/bin/sh";
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int error = posix_spawn(pid, command->file, NULL, &attributes, command->arguments, command->variables);
    if (error == ENOEXEC) {
        command->arguments[-1] = shell;
        command->arguments[0] = command->file;
        error = posix_spawn(pid, shell, NULL, &attributes, command->arguments - 1, command->variables);
    }
    posix_spawnattr_destroy(&attributes);
    return error;
}

static void limit_output(const struct server *server, struct launch_report *report)
{
    for (size_t i = 0; i < OUTPUT_STREAM_COUNT; i++)
        report->is_truncated |= capture_limit(server->descriptors[i]);
}

/* Returns when the program has ended, or is to be stopped. */
static void wait_for_program(const struct server *server, pid_t pid, struct launch_report *report,
                             struct rusage *usage)
{
    while (wait4(pid, &report->wait_status, 0, usage) < 0) {
        if (errno != EINTR || is_asked_to_end || is_readable(server->socket, 0)) {
            report->was_stopped = true;
            return;
        }
        limit_output(server, report);
    }
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void run_program(const struct server *server, const struct command *command,
                        struct launch_report *report)
{
    struct timespec start, end;
    struct rusage usage = {0};
    pid_t pid;
    clock_gettime(CLOCK_MONOTONIC, &start);
    if ((report->error = spawn_in_new_group(command, &pid)))
        return;
    wait_for_program(server, pid, report, &usage);
    clock_gettime(CLOCK_MONOTONIC, &end);
    descendants_end(pid);
    limit_output(server, report);
    report->seconds = (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
    report->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    report->max_rss_bytes = (double)usage.ru_maxrss * MAX_RSS_UNIT_BYTES;
}

/* The program inherits the folder and the standard streams, so that their set-up is no part of its time. */
static void run_command(const struct server *server, const struct command *command,
                        struct launch_report *report)
{
    if (*command->folder && chdir(command->folder) != 0) {
        report->error = errno;
        return;
    }
    for (int i = 0; i < OUTPUT_STREAM_COUNT; i++)
        dup2(server->descriptors[command->request.destinations[i]], STDOUT_FILENO + i);
    set_check_interval(CHECK_INTERVAL_US);
    run_program(server, command, report);
    set_check_interval(0);
}

void launcher_serve(int socket, const int captures[OUTPUT_STREAM_COUNT])
{
    const int kept[] = {socket, captures[STANDARD_OUTPUT], captures[STANDARD_ERROR]};
    isolate_process(kept, COUNT_OF(kept));
    handle_signals();
    descendants_adopt_orphans();

    /* GNU grep stops at the first match if its output is /dev/null; /dev/zero discards writes too. */
    const struct server server = {
        socket,
        {captures[STANDARD_OUTPUT], captures[STANDARD_ERROR], open("/dev/zero", O_WRONLY | O_CLOEXEC)}};
    struct arena arena = {0};
    for (struct command command; receive_command(&arena, socket, &command); arena_rewind(&arena)) {
        struct launch_report report = {0};
        run_command(&server, &command, &report);
        if (!send_all(socket, &report, sizeof report))
            break;
    }
    arena_release(&arena);
}
