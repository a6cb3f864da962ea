/* The Profiles and Traces tabs, which list the profile files newest first, and the way into such a file. */
#pragma once

#include "ui/tui/explorer.h"

/* Loads one file, or two to compare, and opens the screen for what they hold of `contents`. */
void profile_files_show(struct explorer *explorer, uint32_t contents, const struct profile_file_entry *first,
                        const struct profile_file_entry *later);

/* Opens the screen for files that are loaded already. The screen takes over the arena, leaving it empty. */
void profile_files_show_loaded(struct explorer *explorer, uint32_t contents, const struct loaded_files *pair,
                               struct arena *arena);
