/* Some forms of a harness shorten the names of tests. Matches such names with the full ones. */
#pragma once

#include "src/base/intern.h"

/* How one harness shortens names. */
struct short_naming {
    const char *format;     /* how the names of the formats that may have short names start */
    const char *difference; /* for the user, when tests were paired */
    const char *(*key)(struct arena *arena, const char *test); /* the part that every form has */
    bool (*agree)(const char *a, const char *b); /* whether two names with one key could be of one test */
};

enum { SHORT_NAMING_COUNT = 2 };
extern const struct short_naming short_namings[SHORT_NAMING_COUNT];

/* For each of `names`, the same test's name among `others`, or NULL. A name that both sets have is matched
 * with no other, and two names match only if neither has another candidate. */
const char **short_names_match(struct arena *arena, const struct short_naming *naming,
                               const struct interner *names, const struct interner *others);
