#include "src/measure/launcher/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "src/base/text.h"

enum { END_BYTES = 2048, END_LINES = 15 };

int capture_open(struct diag *diag)
{
    struct arena scratch = {0};
    char *path = arena_printf(&scratch, "%s/benchtop-XXXXXX", temporary_folder());
    const int capture = mkstemp(path);
    if (capture < 0) {
        diag_set(diag, WHOLE_FILE(temporary_folder()), "cannot make a temporary file: %s", strerror(errno));
    } else {
        unlink(path);
        fcntl(capture, F_SETFL, O_APPEND);
        fcntl(capture, F_SETFD, FD_CLOEXEC);
    }
    arena_release(&scratch);
    return capture;
}

size_t capture_size(int capture)
{
    struct stat status;
    return fstat(capture, &status) == 0 ? (size_t)status.st_size : 0;
}

void capture_clear(int capture)
{
    while (capture_size(capture) && ftruncate(capture, 0) != 0 && errno == EINTR)
        continue;
}

/* Returns the number of bytes read. */
static size_t read_end(int capture, char end[END_BYTES])
{
    const size_t size = capture_size(capture);
    const ssize_t count = pread(capture, end, END_BYTES, (off_t)(size - MIN(size, END_BYTES)));
    return count > 0 ? (size_t)count : 0;
}

bool capture_limit(int capture)
{
    if (capture_size(capture) <= MAX_CAPTURED_BYTES)
        return false;
    char end[END_BYTES];
    const size_t size = read_end(capture, end);
    capture_clear(capture);
    while (write(capture, end, size) < 0 && errno == EINTR)
        continue;
    return true;
}

char *capture_read(struct arena *arena, int capture, size_t *size)
{
    const size_t whole = capture_size(capture), wanted = MIN(whole, MAX_CAPTURED_BYTES);
    char *text = NEW(arena, char, wanted + 1);
    ssize_t count;
    for (*size = 0;
         *size < wanted && (count = pread(capture, text + *size, wanted - *size, (off_t)*size)) > 0;)
        *size += (size_t)count;
    return text;
}

const char *capture_last_lines(struct arena *arena, int capture)
{
    char *text = NEW(arena, char, END_BYTES + 1);
    size_t size = read_end(capture, text);
    for (size_t i = 0; i < size; i++)
        if (!text[i])
            text[i] = ' ';
    while (size && strchr(BLANKS, text[size - 1]))
        text[--size] = '\0';

    const char *start = text + size;
    for (size_t lines = 0; start > text && (start[-1] != '\n' || ++lines < END_LINES);)
        start--;
    while (is_utf8_continuation(*start))
        start++;
    return start;
}
