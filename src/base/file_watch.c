#include "src/base/file_watch.h"

#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

int file_watch_open(const char *path)
{
#ifdef __linux__
    const int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0 || inotify_add_watch(descriptor, path, IN_CLOSE_WRITE) >= 0)
        return descriptor;
    close(descriptor);
#endif
    (void)path;
    return -1;
}

void file_watch_drain(int descriptor)
{
    for (char events[1024]; read(descriptor, events, sizeof events) > 0;)
        continue;
}
