/* What the extension of a file's name promises about its content. */
#pragma once

#include "ui/print/printer.h"

/* NULL if the extension names none of our printed formats. */
const struct output_format *output_format_for(const char *path);

bool is_bundle_name(const char *path);

enum content {
    CONTENT_BY_NAME, /* in the format that the extension names, or else in the command's usual one */
    CONTENT_STATED,  /* in a text format that the user chose, which may serve as part of any other text */
    CONTENT_BUNDLE,
};

/* Why such content would mislead under that name, and which names would not. NULL if it would not. */
const char *file_name_objection(struct arena *arena, const char *path, enum content content);
