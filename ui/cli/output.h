/* Where a command's document goes, in which format, and which files it must never replace. */
#pragma once

#include "ui/cli/job.h"

/* The format that --format names, else the one that -o suggests, else the command's default. */
const struct output_format *output_format(const struct job *job);
bool output_is_human_readable(const struct job *job);

/* Whether --format, or else the file name after -o, asks for a bundle. */
bool output_is_bundle(const struct options *options);

/* By --color, or else by NO_COLOR and whether the output is a terminal. */
bool output_has_colour(const struct options *options, bool is_terminal);

/* The file that -o names; NULL for standard output. */
const char *output_file(const struct options *options);

/* Fails if -o would replace an input, the source of a stored run, or what may be a database (but a bundle may
 * replace a bundle), or if its extension would mislead. Called before the command starts, so that a refused
 * command changes nothing. */
bool output_check(struct job *job, struct diag *diag);

/* Checks -o and sets up the printer. A command that then fails halfway must set `is_output_partial`. */
bool output_open(struct job *job, struct diag *diag);

/* Sorts the table as the options ask, opens the output, and prints the table as the whole document. */
bool output_table(struct job *job, struct table *table, struct diag *diag);

/* Prints up to `max_rows` rows and how many are left, or with --all every row. */
void output_first_rows(struct job *job, struct table table, size_t max_rows);

/* Moves the finished temporary file to the name after -o, if any. Otherwise output_close() does that. */
bool output_commit(struct job *job, struct diag *diag);

/* Commits the document, unless it is partial or the command failed before printing anything. If a write
 * failed, prints the error and returns false. */
bool output_close(struct job *job, bool has_failed);
