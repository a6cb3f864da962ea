/* Reads instrumentation profiles in the way that the cache's profiles are read. */
#pragma once

#include "src/import/profiles/profile_file.h"
#include "tests/support/scratch.h"

/* Reads a text or indexed instrumentation profile, perhaps gzipped, which must be valid. */
struct profile_file read_instrumented(const char *path);

/* The first function of that name, which must be there. */
const struct function *instrumented_function(const struct profile *profile, const char *name);

/* Every function's parts and every trace, as text that does not depend on the sequence of the functions. */
const char *instrumented_listing(const struct profile_file *profile_file);
