/* What the reader of one format provides. formats.h has the table of them. */
#pragma once

#include "src/import/files/walk.h"
#include "src/import/sink.h"

enum format_kind {
    FORMAT_TEXT,
    FORMAT_JSON,    /* recognised in, and read from, source->json, once for each document */
    FORMAT_WRAPPED, /* JSON inside other text; tried before plain JSON; parsed in a copy of the source */
    FORMAT_BINARY,  /* need not be valid text */
    FORMAT_GENERIC, /* a table or log, which may repeat other files: in a folder, read only if no other kind
                       has results */
};

struct format {
    const char *name;
    const char *summary; /* for --help; NULL if the format is recognised only in order to be refused */
    enum format_kind kind;
    bool (*recognise)(const struct source *source); /* by content, never by name */
    bool (*read)(const struct source *source, struct sink *sink, struct diag *diag);

    /* Sets `is_claimed` on the files that must not be read on their own. NULL unless results span files. */
    void (*claim_files)(struct file_list *files, const struct import_options *options);

    bool is_profile_file; /* `read` makes a new_profile_file, and needs nothing but the source's text */
};
