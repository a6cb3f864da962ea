#include "tests/support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_MS = 30000, FRAME_MS = 60 };

/* A test may have been started with signals ignored, as `make &` starts it. */
static _Noreturn void run_child(const char *terminal, const char *command)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
    setsid();
    const int slave = open(terminal, O_RDWR);
    ioctl(slave, TIOCSCTTY, 0);
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        dup2(slave, descriptor);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

struct pty pty_start(int width, int height, const char *command)
{
    struct pty pty = {posix_openpt(O_RDWR | O_NOCTTY), 0};
    cr_assert(pty.master >= 0 && grantpt(pty.master) == 0 && unlockpt(pty.master) == 0);
    fcntl(pty.master, F_SETFD, FD_CLOEXEC);
    pty_resize(pty, width, height);
    setenv("TERM", "xterm-256color", 1);
    const char *terminal = ptsname(pty.master);
    pty.pid = fork();
    if (!pty.pid)
        run_child(terminal, command);
    return pty;
}

void pty_resize(struct pty pty, int width, int height)
{
    ioctl(pty.master, TIOCSWINSZ, &(struct winsize){.ws_row = (uint16_t)height, .ws_col = (uint16_t)width});
}

void pty_send(struct pty pty, const char *bytes)
{
    cr_assert(write(pty.master, bytes, strlen(bytes)) == (ssize_t)strlen(bytes));
}

static const char *read_output(struct pty pty, const char *until, int quiet_ms)
{
    VEC(char) text = {0};
    *PUSH(&scratch, &text) = '\0';
    while (!(until && strstr(text.items, until)) &&
           poll(&(struct pollfd){pty.master, POLLIN, 0}, 1, quiet_ms) > 0) {
        char bytes[4096];
        const ssize_t size = read(pty.master, bytes, sizeof bytes);
        if (size <= 0)
            break;
        for (ssize_t i = 0; i < size; i++) {
            text.items[text.count - 1] = bytes[i];
            *PUSH(&scratch, &text) = '\0';
        }
    }
    return text.items;
}

const char *pty_read_until(struct pty pty, const char *text)
{
    const char *written = read_output(pty, text, TIMEOUT_MS);
    cr_assert(!text || strstr(written, text), "expected \"%s\" in:\n%s", text, written);
    return written;
}

const char *pty_drain(struct pty pty, int quiet_ms)
{
    return read_output(pty, NULL, quiet_ms);
}

const char *pty_press(struct pty pty, const char *key)
{
    pty_send(pty, key);
    cr_assert(poll(&(struct pollfd){pty.master, POLLIN, 0}, 1, TIMEOUT_MS) > 0, "the key changed nothing");
    return pty_drain(pty, FRAME_MS);
}

int pty_wait(struct pty pty)
{
    int status = 0;
    for (int waited = 0; waitpid(pty.pid, &status, WNOHANG) == 0; waited++) {
        if (waited == TIMEOUT_MS) {
            kill(pty.pid, SIGKILL);
            cr_assert_fail("the program did not end");
        }
        usleep(1000);
    }
    return status;
}
