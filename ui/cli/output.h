/* Where a command's document goes. */
#ifndef BENCHTOP_OUTPUT_H
#define BENCHTOP_OUTPUT_H

#include "ui/cli/command.h"

/* --format, else what -o suggests, else `usual`. */
const struct output_format *output_format(const struct options *options, const struct output_format *usual);

/* Whether it is the cache, or a file that the job names or has read. */
bool output_is_input(struct job *job, const char *path);

/* Sets up the job's printer. Call it once nothing but writing can fail, as it empties the file. */
bool output_open(struct job *job, const struct output_format *usual, struct diag *diag);

/* Sorts the table as the options ask, and prints it as the whole document. */
bool output_table(struct job *job, struct table *table, const struct output_format *usual, struct diag *diag);

/* If anything could not be written, says so, removes the cut-off file and returns false. */
bool output_close(struct job *job);

#endif
