/* Private to db/: storing profiles and traces. */
#ifndef BENCHTOP_DB_WRITE_RECORDINGS_H
#define BENCHTOP_DB_WRITE_RECORDINGS_H

#include "db/read/stored_profile_file.h"
#include "db/write/write_private.h"
#include "src/model/run_overlap.h"

/* After the runs of its batch. */
void write_attachment(struct writer *writer, const struct attachment *attachment);

/* One of another database. */
void write_stored_recording(struct writer *writer, struct recording_entry entry,
                            const struct stored_bytes *stored);

/* After a stored run has been deleted or cut down to `kept`: the profiles that came inside its report go with
 * their tests. */
void delete_embedded_profiles(struct writer *writer, struct batch_run run, const struct results *kept);

#endif
