/* Takes private places out of text that is to leave this computer. */
#ifndef BENCHTOP_REDACT_H
#define BENCHTOP_REDACT_H

#include "src/base/arena.h"

/* Cuts each absolute path in the text down to its file name, and drops the user and password of each URL.
 * Paths in the system's own folders, such as /usr/bin/cc, stay: they name software, not people or projects.
 */
const char *redact_paths(struct arena *arena, const char *text);

#endif
