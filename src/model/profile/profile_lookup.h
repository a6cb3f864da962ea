/* Recordings name their place, which may have no runs. These look such names up, in full. */
#pragma once

#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

/* Each gives NULL if there is none. */
const struct machine *machine_called(const struct machines *machines, const char *name);
const struct order *order_called(const struct machine *machine, const char *label);
const struct order *order_of_profile_file(const struct machines *machines,
                                          const struct profile_file_entry *entry);

/* A name of NULL is any. */
bool profile_files_have(const struct profile_file_entries *entries, const char *machine, const char *order);
