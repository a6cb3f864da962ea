/* "Did you mean": finds the known names that are closest to one that was mistyped. */
#pragma once

#include "src/base/text.h"

/* The question `did you mean "a"?` or `did you mean "a" or "b"?`; or `otherwise`, which may be NULL, if no
 * name is close or more than three are equally close. A name is close if a few insertions, deletions,
 * substitutions or transpositions give `typed`, if one text is a part of the other, or if only their endings
 * differ. ASCII case and leading dashes do not count. NULL and empty names are skipped. The names are quoted
 * raw, so show the result through visible.h. */
const char *did_you_mean(struct arena *arena, const char *typed, const struct texts *names,
                         const char *otherwise);

/* As did_you_mean(), but otherwise lists the names: "there are a, b and 3 more", or "there is none". */
const char *suggest_or_list(struct arena *arena, const char *typed, const struct texts *names);
