/* Private to db/: storing profiles and traces. */
#ifndef BENCHTOP_DB_WRITE_RECORDINGS_H
#define BENCHTOP_DB_WRITE_RECORDINGS_H

#include "db/stored_recording.h"
#include "db/writer.h"

/* After the runs of its batch. */
void write_attachment(struct writer *writer, const struct attachment *attachment);

/* One of another database. */
void write_stored_recording(struct writer *writer, struct recording_entry entry,
                            const struct stored_bytes *stored);

/* Before an order's earlier runs make way: the profiles that came inside their reports go too. */
void delete_embedded_profiles(struct writer *writer, int64_t order);

#endif
