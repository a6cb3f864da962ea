#include "src/import/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/text.h"

static const char sqlite_magic[] = "SQLite format 3";

enum load_result file_load_stream(struct file *file, size_t size_hint,
                                  ssize_t (*read)(void *, void *, size_t), void *stream)
{
    char *bytes = NULL;
    size_t size = 0, capacity = 0;
    ssize_t got = 1;
    while (got > 0 && MAX(size, size_hint) <= MAX_INPUT_BYTES) {
        if (size == capacity) {
            capacity = capacity ? MIN(2 * capacity + 4096, MAX_INPUT_BYTES + 1) : size_hint + 1;
            char *grown = realloc(bytes, capacity);
            if (!grown)
                out_of_memory();
            bytes = grown;
        }
        got = read(stream, bytes + size, capacity - size);
        size += (size_t)MAX(got, 0);
    }
    if (got) {
        free(bytes);
        return got < 0 ? LOAD_FAILED : LOAD_TOO_LARGE;
    }
    file->bytes = bytes;
    file->size = size;
    return LOAD_OK;
}

static ssize_t read_descriptor(void *descriptor, void *buffer, size_t size)
{
    return read(*(const int *)descriptor, buffer, size);
}

bool file_load(struct file *file, struct diag *diag)
{
    const bool is_stdin = text_equal(file->path, "-");
    int descriptor = is_stdin ? dup(STDIN_FILENO) : open(file->path, O_RDONLY | O_CLOEXEC);
    file->path = is_stdin ? "stdin" : file->path;
    file->is_on_disk = !is_stdin;
    if (descriptor < 0)
        return FAIL(diag, WHOLE_FILE(file->path), "%s", strerror(errno));
    struct stat status;
    const size_t size_hint = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    const enum load_result result = file_load_stream(file, size_hint, read_descriptor, &descriptor);
    if (result != LOAD_OK)
        diag_set(diag, WHOLE_FILE(file->path), "%s",
                 result == LOAD_TOO_LARGE ? FILE_TOO_LARGE : strerror(errno));
    close(descriptor);
    return result == LOAD_OK;
}

bool file_is_sqlite(const struct file *file)
{
    return file->is_in_place ||
           (file->size >= sizeof sqlite_magic && memcmp(file->bytes, sqlite_magic, sizeof sqlite_magic) == 0);
}

bool file_probe_sqlite(struct file *file)
{
    struct stat status;
    const bool is_regular =
        !text_equal(file->path, "-") && stat(file->path, &status) == 0 && S_ISREG(status.st_mode);
    const int descriptor = is_regular ? open(file->path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    char start[sizeof sqlite_magic];
    file->is_in_place = pread(descriptor, start, sizeof start, 0) == sizeof start &&
                        memcmp(start, sqlite_magic, sizeof start) == 0;
    close(descriptor);
    return file->is_in_place;
}
