#include "ui/workspace/stream.h"

#include <sys/stat.h>

#include "src/base/text.h"

bool is_stream(const char *path)
{
    struct stat status;
    return text_equal(path, "-") || starts_with(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}
