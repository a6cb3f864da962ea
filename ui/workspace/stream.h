#pragma once

#include <stdbool.h>

/* Whether a PATH can be read only once: standard input, a pipe or a device. */
bool is_stream(const char *path);
