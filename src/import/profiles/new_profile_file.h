/* How the reader of a profile or trace delivers its result. */
#pragma once

#include "src/import/format.h"

/* Adds a profile file to the batch, borrowing the source's text as its bytes. The reader then sets its
 * `profile_file`, the entry's `traces` and `spans`, and any machine, order and test that the file names. */
static inline struct new_profile_file *sink_new_profile_file(struct sink *sink, const struct source *source)
{
    struct new_profile_file *file = NEW(sink->arena, struct new_profile_file, 1);
    *file = (struct new_profile_file){
        .entry.format = sink->batch.format, .bytes = source->text, .size = source->length};
    return *PUSH(sink->arena, &sink->batch.new_profile_files) = file;
}
