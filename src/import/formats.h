/* The table of all formats. A new format is a file that defines a struct format, and a row in formats.c. */
#pragma once

#include "src/import/format.h"

extern const struct format *const formats[]; /* in the order in which they are tried; NULL last */

/* The formats that the importer treats specially. SQLite files are read by its `merge` hook. */
extern const struct format sqlite_format, lnt_schema_format, llvm_text_format, unreadable_profile_format,
    perf_data_format;

/* The format that --from calls `name`, or NULL. "tsv" gives CSV; a format without a summary is not found. */
const struct format *format_named(const char *name);

/* The first format of `kind` that recognises the source, or NULL. FORMAT_TEXT stands for all kinds except
 * FORMAT_JSON and FORMAT_WRAPPED. */
const struct format *format_recognise(const struct source *source, enum format_kind kind);
