/* Reads a command line. getopt_long() would accept abbreviations, so each new flag could break a script. */
#pragma once

#include "ui/cli/options.h"

/* Fills in `options`, which must not move afterwards. Free them with options_clear() even on failure. */
bool options_parse(struct options *options, struct arena *arena, const char *const *args, size_t count,
                   struct diag *diag);
void options_clear(struct options *options);
