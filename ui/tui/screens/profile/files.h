/* The Profiles and Traces tabs, and the screens that they open. */
#pragma once

#include "ui/tui/explorer.h"
#include "ui/views/catalog/profile_files.h"

/* Loads one, or two to compare, and opens the screen for what they hold of the `contents`. */
void profile_files_show(struct explorer *explorer, uint32_t contents, const struct profile_file_entry *first,
                        const struct profile_file_entry *later);

/* The same for what has been loaded. The screen takes over the arena, which is left empty. */
void profile_files_show_loaded(struct explorer *explorer, uint32_t contents, const struct loaded_pair *pair,
                               struct arena *arena);

/* Each pushes a screen, and copies the pair, whose memory the caller then gives to that screen's arena. */
void profile_screen_open(struct explorer *explorer, const struct loaded_pair *pair);
void timeline_screen_open(struct explorer *explorer, const struct loaded_pair *pair);
void temporal_screen_open(struct explorer *explorer, const struct loaded_pair *pair);

/* On top of a profile's screen, which it borrows from. `earlier` is NULL, or makes it differential.
 * `function`, unless it is NULL, is selected. */
void flame_screen_open(struct explorer *explorer, const struct profile *earlier,
                       const struct profile *profile, const char *function);
