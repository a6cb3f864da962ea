/* Profiles and traces, into a sink and out of the cache. */
#ifndef BENCHTOP_IMPORT_RECORDINGS_H
#define BENCHTOP_IMPORT_RECORDINGS_H

#include "src/import/format.h"

/* For a reader: the attachment to fill in, which keeps the source's text. The reader sets the recording,
 * the entry's `traces` and `spans`, and its machine, order and test if the file says them. */
struct attachment *sink_attachment(struct sink *sink, const struct source *source,
                                   const struct format *format);

/* For sink_finish(), after the runs are labelled. */
void sink_label_attachments(struct sink *sink, const struct source *source);
bool sink_check_attachments(const struct sink *sink, const struct source *source, struct diag *diag);

/* The short way to look at one file: straight into the sink, whose only attachment is returned.
 * NULL for anything but a sound profile or trace on disk; an import says what else it is. */
const struct attachment *recording_read_path(struct sink *sink, const char *path,
                                             const struct import_options *options);

/* Reads the bytes that were kept of an entry. They must end in a NUL, and live as long as the arena. */
bool recording_read(struct arena *arena, const struct recording_entry *entry, char *bytes, size_t size,
                    struct recording *recording, struct diag *diag);

#endif
