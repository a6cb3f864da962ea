/* The table of output formats, and which of them a file's extension stands for. */
#pragma once

#include "ui/print/printer.h"

extern const struct output_format *const output_formats[]; /* NULL last */

/* The format that the path's extension names; NULL if it names none. */
const struct output_format *output_format_for_path(const char *path);

bool is_bundle_name(const char *path);

/* What is to be written to a file. */
enum file_content {
    CONTENT_BY_NAME, /* the format that the extension names, or else the command's default */
    CONTENT_STATED,  /* a text format that the user chose, which may go into any kind of text file */
    CONTENT_BUNDLE,
};

/* An error message if the path's extension would mislead about such content; else NULL. */
const char *file_name_error(struct arena *arena, const char *path, enum file_content content);
