/* Profiles and traces, into a sink and out of the cache. */
#pragma once

#include "src/import/format.h"

/* For a reader: the attachment to fill in, which keeps the source's text. The reader sets the recording,
 * the entry's `traces` and `spans`, and its machine, order and test if the file says them. */
struct new_profile_file *sink_new_profile_file(struct sink *sink, const struct source *source,
                                               const struct format *format);

/* For sink_finish(), after the runs are labelled. */
void sink_label_new_profile_files(struct sink *sink, const struct source *source);
bool sink_check_new_profile_files(const struct sink *sink, const struct source *source, struct diag *diag);

/* The short way to look at one file: straight into the sink, whose only attachment is returned.
 * NULL for anything but a sound profile or trace on disk; an import says what else it is. */
const struct new_profile_file *profile_file_read_path(struct sink *sink, const char *path,
                                                      const struct import_options *options);

/* Reads the bytes that were kept of an entry. They must end in a NUL, and live as long as the arena. */
bool profile_file_read(struct arena *arena, const struct profile_file_entry *entry, char *bytes, size_t size,
                       struct profile_file *profile_file, struct diag *diag);
