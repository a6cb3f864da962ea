#include "tests/support/http.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ONE_OFF_REPLIES = 16 };

static pid_t server;
static int shutdown_pipe; /* closing this ends the server, even if the test crashes */

/* Replies are files, so that a test can change them while the server runs. The last slot holds the lasting
 * reply, and the others hold one-off replies. */
static const char *reply_file(const char *path, int slot)
{
    char *name = arena_printf(&scratch, "reply-%d%s", slot, path);
    for (char *slash; (slash = strchr(name, '/'));)
        *slash = '_';
    return name;
}

const char *http_reply(int status, const char *body)
{
    return arena_printf(&scratch, "HTTP/1.1 %d Status\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s",
                        status, strlen(body), body);
}

static const char *reply_for(const char *path)
{
    for (int slot = 0; slot <= MAX_ONE_OFF_REPLIES; slot++) {
        if (access(reply_file(path, slot), F_OK) != 0)
            continue;
        const char *bytes = read_file(reply_file(path, slot), NULL);
        if (slot < MAX_ONE_OFF_REPLIES)
            unlink(reply_file(path, slot));
        return bytes;
    }
    return http_reply(404, "{\"msg\": \"Did not find that\"}");
}

static void answer_request(int client)
{
    char head[8192] = "", target[1024] = "";
    size_t size = 0;
    for (ssize_t got = 1; got > 0 && !strstr(head, "\r\n\r\n"); size += (size_t)MAX(got, 0))
        got = read(client, head + size, sizeof head - size - 1);
    sscanf(head, "GET %1023s", target);
    const char *path = starts_with(target, "http://") ? strchr(target + strlen("http://"), '/') : target;
    const char *bytes = reply_for(path ? path : "/");
    FILE *log = fopen("requests", "a");
    if (!log || fputs(head, log) < 0 || fclose(log) != 0)
        _exit(1);
    if (text_equal(bytes, HTTP_SILENCE))
        return;
    dprintf(client, "%s", bytes);
    close(client);
}

static _Noreturn void serve(int listener, int test)
{
    struct pollfd events[] = {{.fd = listener, .events = POLLIN}, {.fd = test, .events = POLLIN}};
    signal(SIGPIPE, SIG_IGN);
    while (poll(events, COUNT_OF(events), -1) > 0 && !events[1].revents) {
        const int client = accept(listener, NULL, NULL);
        if (client >= 0)
            answer_request(client);
    }
    _exit(0);
}

void http_open(void)
{
    static const char *const unwanted[] = {"http_proxy", "all_proxy", "ALL_PROXY", "no_proxy",
                                           "NO_PROXY",   "CURL_HOME", "NETRC",     "XDG_CONFIG_HOME"};
    scratch_open();
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    write_file(".curlrc", ""); /* or curl goes on to the real home */
    write_file("requests", "");

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    int ends[2] = {-1, -1};
    cr_assert(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener, 8) == 0 && getsockname(listener, (struct sockaddr *)&address, &size) == 0 &&
              pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0);
    setenv("HOST", arena_printf(&scratch, "127.0.0.1:%d", ntohs(address.sin_port)), 1);
    server = fork();
    if (server == 0) {
        close(ends[1]);
        serve(listener, ends[0]);
    }
    cr_assert_gt(server, 0);
    shutdown_pipe = ends[1];
    close(ends[0]);
    close(listener);
}

void http_close(void)
{
    close(shutdown_pipe);
    waitpid(server, NULL, 0);
    scratch_close();
}

void http_serve(const char *path, const char *bytes)
{
    write_file(reply_file(path, MAX_ONE_OFF_REPLIES), bytes);
}

void http_serve_once(const char *path, const char *bytes)
{
    int slot = 0;
    while (access(reply_file(path, slot), F_OK) == 0)
        slot++;
    cr_assert_lt(slot, MAX_ONE_OFF_REPLIES);
    write_file(reply_file(path, slot), bytes);
}

const char *http_requests(void)
{
    const char *heads = read_file("requests", NULL);
    write_file("requests", "");
    return heads;
}
