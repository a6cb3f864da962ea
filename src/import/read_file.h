/* One file, from bytes to a batch. */
#pragma once

#include "src/import/files/walk.h"
#include "src/import/format.h"

/* Start with the source's path, options and order fields, and the sink's arena. */
struct reading {
    struct source source;
    struct sink sink;
    const struct format *format; /* may be known although recognising failed, as with a wrong encoding */
    bool is_broken_json;         /* of no format that we can tell, but probably a result that was cut off */
    bool is_illegible;           /* empty, not text in its encoding, or with faulty JSON somewhere */
    bool has_skipped_text;
};

bool reading_recognise(struct reading *reading, const struct file *file, struct diag *diag);
bool reading_read(struct reading *reading, struct diag *diag);
void reading_close(struct reading *reading);
