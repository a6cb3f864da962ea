/* Where a command's document goes. */
#ifndef BENCHTOP_OUTPUT_H
#define BENCHTOP_OUTPUT_H

#include "ui/cli/command.h"

/* --format, else what -o suggests, else `usual`. */
const struct output_format *output_format(const struct options *options, const struct output_format *usual);

/* Whether it is the cache, or a file that the job names or has read. */
bool output_is_input(struct job *job, const char *path);

/* Sets up the job's printer. A command that can fail afterwards, with its document half printed, then sets
 * `is_cut_short`. */
bool output_open(struct job *job, const struct output_format *usual, struct diag *diag);

/* Sorts the table as the options ask, and prints it as the whole document. */
bool output_table(struct job *job, struct table *table, const struct output_format *usual, struct diag *diag);

/* If anything could not be written, says so and returns false. A file that is not whole is removed. */
bool output_close(struct job *job);

#endif
