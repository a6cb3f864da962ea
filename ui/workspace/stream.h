#ifndef BENCHTOP_STREAM_H
#define BENCHTOP_STREAM_H

#include <stdbool.h>

/* Whether a PATH can be read only once: standard input, a pipe or a device. */
bool is_stream(const char *path);

#endif
