/* Where a command's document goes, and what it must never replace. */
#pragma once

#include "ui/cli/command.h"

/* --format, else what -o suggests, else `usual`. */
const struct output_format *output_format(const struct options *options, const struct output_format *usual);

/* The file that -o names; NULL for standard output. */
const char *output_file(const struct options *options);

/* Fails if -o names an input, a cache, another program's database, a bundle while the output is none, or a
 * format that is not written. Called before the command starts, so that a refused command changes nothing. */
bool output_check(struct job *job, struct diag *diag);

/* Sets up the job's printer. A command that can fail afterwards, with its document half printed, then sets
 * `is_cut_short`. */
bool output_open(struct job *job, const struct output_format *usual, struct diag *diag);

/* Sorts the table as the options ask, and prints it as the whole document. */
bool output_table(struct job *job, struct table *table, const struct output_format *usual, struct diag *diag);

/* Puts the finished document under its name. output_close() does so for a command that has not. */
bool output_commit(struct job *job, struct diag *diag);

/* Commits the document, unless it is cut short or the command failed before printing any of it. If anything
 * could not be written, says so and returns false. */
bool output_close(struct job *job, bool has_failed);
