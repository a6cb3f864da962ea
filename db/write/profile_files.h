/* Private to db/: storing profiles and traces. */
#pragma once

#include "db/read/stored_profile_file.h"
#include "db/write/writer.h"
#include "src/model/run_overlap.h"

/* After the runs of its batch. */
void write_new_profile_file(struct writer *writer, const struct new_profile_file *new_profile_file);

/* One of another database. */
void write_stored_profile_file(struct writer *writer, struct profile_file_entry entry,
                               const struct stored_bytes *stored);

/* After a stored run has been deleted or cut down to `kept`: the profiles that came inside its report go with
 * their tests. */
void delete_embedded_profiles(struct writer *writer, struct batch_run run, const struct results *kept);
