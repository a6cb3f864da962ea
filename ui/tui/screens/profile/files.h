/* The Profiles and Traces tabs, which list the profile files newest first, and the way into such a file. */
#pragma once

#include "ui/tui/explorer.h"

/* Opens Profile if `contents` is HAS_PROFILE; otherwise Spans if all files have a timeline, or Temporal if
 * all have traces, or else says why not. Empties the arena: into the new screen, if there is one. */
void profile_files_show_loaded(struct explorer *explorer, uint32_t contents, const struct loaded_files *pair,
                               struct arena *arena);
