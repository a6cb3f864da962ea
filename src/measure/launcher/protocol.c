#include "src/measure/launcher/protocol.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>

bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool receive_all(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = recv(socket, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool is_readable(int socket, int32_t timeout_ms)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, timeout_ms) > 0;
}
