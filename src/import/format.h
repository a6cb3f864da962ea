/* What the reader of one format provides. formats.h has the table of them. */
#pragma once

#include "src/import/files/walk.h"
#include "src/import/sink.h"

enum format_kind {
    FORMAT_TEXT,
    FORMAT_JSON,    /* recognised in, and read from, source->json, once for each document */
    FORMAT_WRAPPED, /* JSON inside something else, so it is tried first; it calls json_parse() on a copy of
                       the source */
    FORMAT_BINARY,  /* need not be valid text */
    FORMAT_GENERIC, /* text that anything might be saved as, so it yields to other results nearby */
};

struct format {
    const char *name;
    const char *summary; /* NULL for one that we only recognise in order to refuse it */
    enum format_kind kind;
    bool (*recognise)(const struct source *source); /* by content, never by name */
    bool (*read)(const struct source *source, struct sink *sink, struct diag *diag);

    /* For a format whose results span files, else NULL: claims those that are not to be read alone. */
    void (*survey)(struct shelf *shelf, const struct import_options *options);

    bool is_profile_file; /* its reader makes an attachment, and needs nothing but the text */
};
