/* The parameters of tests, read straight from a cache. */
#pragma once

#include "tests/support/scratch.h"

/* Imports `path`, and returns "key=value|key=value" for the tests whose names match the GLOB pattern, sorted
 * by test and then key. */
const char *imported_test_parameters(const char *path, const char *pattern);
