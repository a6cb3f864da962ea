/* The table of all formats. A new format is a file that defines a struct format, and a row in formats.c. */
#pragma once

#include "src/import/format.h"

extern const struct format *const formats[]; /* in order of trial; NULL last */

/* Those that get special treatment. SQLite files are read by the importer's `merge` hook. */
extern const struct format sqlite_format, lnt_schema_format, llvm_text_format, unreadable_profile_format;

const struct format *format_named(const char *name);

/* The first format of that kind that recognises the source. FORMAT_TEXT stands for all kinds but
 * those with JSON. */
const struct format *format_recognise(const struct source *source, enum format_kind kind);
