/* Reads one file: decodes its bytes, recognises its format, and has that format fill a sink. */
#pragma once

#include "src/import/format.h"

/* Set the source's path, options and order fields, and the sink's arena. Zero the rest. */
struct file_reader {
    struct source source;
    struct sink sink;
    const struct format *format; /* may be known although recognising failed, as with a wrong encoding */
    bool is_broken_json;         /* starts as JSON but does not parse: probably a result that was cut off */
    bool is_unreadable;          /* empty, not text in its encoding, or with faulty JSON somewhere */
    bool has_skipped_text;       /* around its JSON, and a notice has said so */
};

/* Decodes the file and finds its format. False for an unknown format, or for text that is not valid. */
bool file_reader_recognise(struct file_reader *reader, const struct file *file, struct diag *diag);

/* Reads a recognised file into the sink, and finishes the sink's batch. */
bool file_reader_read(struct file_reader *reader, struct diag *diag);
void file_reader_close(struct file_reader *reader); /* frees the parsed JSON; the batch stays */
