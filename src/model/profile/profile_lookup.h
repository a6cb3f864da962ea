/* Looks up machines and orders by full name. Profile files name both, even if neither has any runs. */
#pragma once

#include "src/model/machine.h"
#include "src/model/profile/profile_file.h"

/* Each returns NULL if nothing has the name. */
const struct machine *machines_find(const struct machines *machines, const char *name);
const struct order *machine_find_order(const struct machine *machine, const char *label);
const struct order *order_of_profile_file(const struct machines *machines,
                                          const struct profile_file_entry *entry);

/* Whether any entry is for this machine and order. A NULL name matches any. */
bool profile_files_exist_at(const struct profile_file_entries *entries, const char *machine,
                            const char *order);
