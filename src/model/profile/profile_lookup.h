/* Recordings name their place, which may have no runs. These look such names up, in full. */
#ifndef BENCHTOP_WHEREABOUTS_H
#define BENCHTOP_WHEREABOUTS_H

#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

/* Each gives NULL if there is none. */
const struct machine *machine_called(const struct machines *machines, const char *name);
const struct order *order_called(const struct machine *machine, const char *label);
const struct order *order_of_recording(const struct machines *machines, const struct recording_entry *entry);

/* A name of NULL is any. */
bool recordings_have(const struct recording_entries *entries, const char *machine, const char *order);

#endif
