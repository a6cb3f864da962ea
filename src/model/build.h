/* Builds: what a file says of how the measured program was compiled or run, less all that changes along one
 * history, such as versions, paths and the sequence of flags. The builds of one host are separate machines.
 *
 * A build is a text with a part for each of its format's parameters, as in "cpython; gcc; ?; --disable-gil",
 * where "?" is a parameter that the file lacks. Caches store the text, so a format's parts keep their places.
 */
#pragma once

#include "src/base/text.h"
#include "src/model/run.h"

/* The run parameter that holds the build, in the runs whose machine was chosen by their build. */
#define BUILD_PARAMETER "build_variant"

enum { MAX_BUILD_PARTS = 4 };

/* The key of the parameter behind one part of a format's builds; NULL if the format has no such part. */
const char *build_key(const char *format, size_t part);

/* The build that a run's parameters describe; NULL if the format has no builds. */
const char *build_from_parameters(struct arena *arena, const char *format,
                                  const struct parameters *parameters);

bool build_is_described(const char *build); /* whether it states any part */

/* Whether the builds are equal in every part that both state. NULL states none. */
bool builds_agree(const char *a, const char *b);

/* The shortest of the builds that state the most parts; NULL if none is described. */
const char *plainest_build(const struct texts *builds);

/* A machine's name for each of one or more builds: `host`, and the words that not all of the builds have. The
 * sequence of `builds` does not matter. One with unstated parts joins the plainest that agrees with it, and
 * one that is not described gets `host`. If `owner` is not NULL, it is one of the builds; it gets the name
 * `host`, and the others are named by how they differ from it. */
const char **name_builds(struct arena *arena, const char *host, const struct texts *builds,
                         const char *owner);

/* Whether name_builds() could have given `build` the name `machine`. */
bool is_name_of_build(struct arena *arena, const char *machine, const char *host, const char *build);
