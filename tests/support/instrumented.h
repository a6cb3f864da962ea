/* Instrumentation profiles, read as those in the cache are. */
#ifndef BENCHTOP_TEST_INSTRUMENTED_H
#define BENCHTOP_TEST_INSTRUMENTED_H

#include "src/import/profiles/profile_file.h"
#include "tests/support/scratch.h"

/* Reads a text or indexed instrumentation profile, perhaps gzipped, which must be sound. */
struct recording instrumented(const char *path);

/* The first function of that name, which must be there. */
const struct function *instrumented_function(const struct profile *profile, const char *name);

/* Every function's parts and every trace, as text that does not depend on the sequence of the functions. */
const char *instrumented_listing(const struct recording *recording);

#endif
