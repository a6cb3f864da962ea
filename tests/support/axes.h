/* The parameters of tests, read straight from a cache. */
#pragma once

#include "tests/support/scratch.h"

/* Imports `path`, and gives "key=value|key=value" for the tests whose names match the GLOB pattern,
 * by test and then key. */
const char *axes_of(const char *path, const char *pattern);
