/* Text that was saved from a terminal or a CI job. */
#ifndef BENCHTOP_TRANSCRIPT_H
#define BENCHTOP_TRANSCRIPT_H

#include "src/import/source.h"

/* A copy of the source without colour codes, or timestamps ahead of its lines. Lines keep their numbers. */
struct source transcript_plain(const struct source *source, struct arena *arena);

#endif
