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

enum { MAX_TURNS = 16 };

static pid_t server;
static int lifeline; /* the server ends when this closes, even if the test crashes */

/* Replies are files, so that a test can change them while the server runs. The last turn is lasting. */
static const char *file_for(const char *path, int turn)
{
    char *name = arena_printf(&scratch, "reply-%d%s", turn, path);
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
    for (int turn = 0; turn <= MAX_TURNS; turn++) {
        if (access(file_for(path, turn), F_OK) != 0)
            continue;
        const char *bytes = read_file(file_for(path, turn), NULL);
        if (turn < MAX_TURNS)
            unlink(file_for(path, turn));
        return bytes;
    }
    return http_reply(404, "{\"msg\": \"Did not find that\"}");
}

static void answer(int client)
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
            answer(client);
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
    lifeline = ends[1];
    close(ends[0]);
    close(listener);
}

void http_close(void)
{
    close(lifeline);
    waitpid(server, NULL, 0);
    scratch_close();
}

void http_serve(const char *path, const char *bytes)
{
    write_file(file_for(path, MAX_TURNS), bytes);
}

void http_serve_once(const char *path, const char *bytes)
{
    int turn = 0;
    while (access(file_for(path, turn), F_OK) == 0)
        turn++;
    cr_assert_lt(turn, MAX_TURNS);
    write_file(file_for(path, turn), bytes);
}

const char *http_requests(void)
{
    const char *heads = read_file("requests", NULL);
    write_file("requests", "");
    return heads;
}
