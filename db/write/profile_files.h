/* Private to db/: storing profiles and traces. */
#pragma once

#include "db/read/read_private.h"
#include "db/write/writer.h"

/* Places and stores an imported file. The runs of its batch must have been stored. */
void write_new_profile_file(struct writer *writer, const struct new_profile_file *file);

/* Stores a file that was read from another database. */
void write_stored_profile_file(struct writer *writer, struct profile_file_entry entry,
                               const struct stored_bytes *stored);

/* After a stored run has been deleted or cut down to `kept`: deletes the profiles that came inside the run's
 * report, for the tests that are gone. */
void delete_embedded_profiles(struct writer *writer, struct batch_run run, const struct results *kept);
