/* Reading the user's configuration of curl(1), and quoting for such a file. */
#pragma once

#include "src/base/arena.h"

/* The options of the user's .curlrc that say how to reach a server and log in, as the text of a configuration
 * file. Options that choose what is requested, or what is written and where, are left out: no later option
 * undoes `url`, `output` or `data`, so curl must not read the file itself. */
const char *curlrc_connection_options(struct arena *arena);

/* Gives the text of a file that a `config` line names, or NULL if there is no such file. */
typedef const char *curlrc_loader(struct arena *arena, const char *path);

/* The connection options in the text of one configuration file. NULL stands for an empty text. */
const char *curlrc_filter(struct arena *arena, const char *text, curlrc_loader *load);

/* Quotes `text`, which has no line break, as an option's argument in a configuration file. */
const char *curlrc_quote(struct arena *arena, const char *text);
