#include "src/measure/launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "src/base/folder.h"
#include "src/measure/launcher/capture.h"
#include "src/measure/launcher/server.h"

static _Noreturn void become_launcher(const struct launcher *launcher, int socket, const char *owned_folder)
{
#ifdef __linux__
    prctl(PR_SET_NAME, "launcher"); /* so that it outlives `killall -9 benchtop`, and can clean up */
#endif
    set_out_of_memory_handler(NULL);
    launcher_serve(socket, launcher->captures);
    if (owned_folder)
        remove_tree(owned_folder);
    _exit(0);
}

static bool fork_launcher(struct launcher *launcher, const char *owned_folder)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
        return false;
    launcher->socket = sockets[0];
    fcntl(launcher->socket, F_SETFD, FD_CLOEXEC);
    launcher->pid = fork();
    if (launcher->pid == 0)
        become_launcher(launcher, sockets[1], owned_folder);
    close(sockets[1]);
    return launcher->pid > 0;
}

bool launcher_open(struct launcher *launcher, const char *owned_folder, struct diag *diag)
{
    *launcher = (struct launcher){.pid = -1, .socket = -1, .captures = {-1, -1}};
    const bool ok = (launcher->captures[STANDARD_OUTPUT] = capture_open(diag)) >= 0 &&
                    (launcher->captures[STANDARD_ERROR] = capture_open(diag)) >= 0 &&
                    (fork_launcher(launcher, owned_folder) ||
                     FAIL(diag, NOWHERE, "cannot start a process: %s", strerror(errno)));
    if (!ok)
        launcher_close(launcher);
    return ok;
}

void launcher_close(struct launcher *launcher)
{
    if (launcher->socket >= 0) {
        shutdown(launcher->socket, SHUT_RDWR);
        close(launcher->socket);
    }
    while (launcher->pid > 0 && waitpid(launcher->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    for (size_t i = 0; i < OUTPUT_STREAM_COUNT; i++)
        if (launcher->captures[i] >= 0)
            close(launcher->captures[i]);
}

/* Copies the strings with their NULs to `out`, unless that is NULL. Returns their size. */
static size_t pack_strings(const struct launch *launch, char *out)
{
    const char *paths[] = {launch->folder ? launch->folder : "", launch->file};
    const struct texts lists[] = {{paths, .count = COUNT_OF(paths)}, launch->arguments, *launch->variables};
    size_t total = 0;
    for (const struct texts *list = lists; list < lists + COUNT_OF(lists); list++)
        for (size_t i = 0; i < list->count; i++) {
            const size_t size = strlen(list->items[i]) + 1;
            if (out)
                memcpy(out + total, list->items[i], size);
            total += size;
        }
    return total;
}

bool launcher_start(const struct launcher *launcher, const struct launch *launch, struct arena *scratch)
{
    const struct launch_request request = {
        .string_bytes = (uint32_t)pack_strings(launch, NULL),
        .argument_count = (uint32_t)launch->arguments.count,
        .variable_count = (uint32_t)launch->variables->count,
        .destinations = {launch->destinations[STANDARD_OUTPUT], launch->destinations[STANDARD_ERROR]},
    };
    char *message = NEW(scratch, char, sizeof request + request.string_bytes);
    memcpy(message, &request, sizeof request);
    pack_strings(launch, message + sizeof request);
    for (size_t i = 0; i < OUTPUT_STREAM_COUNT; i++)
        capture_clear(launcher->captures[i]);
    return send_all(launcher->socket, message, sizeof request + request.string_bytes);
}

bool launcher_finish(const struct launcher *launcher, struct launch_report *report)
{
    return receive_all(launcher->socket, report, sizeof *report);
}

void launcher_stop_program(const struct launcher *launcher)
{
    send_all(launcher->socket, &(struct launch_request){0}, sizeof(struct launch_request));
}
