/* Edits of notes and settings that another program may have changed since the user saw them. */
#pragma once

#include "src/model/setting.h"

/* What a note or setting held when the user decided, and what the user wants it to hold. */
struct edit {
    struct annotation before, after;
    bool is_undo;
    const char *conflict; /* from edits_apply(): a sentence for the user, or NULL */
};

struct edits VEC_OF(struct edit);

/* The edit of a user who sees `settings` and asks for `annotation`. The edit borrows the texts of both. */
struct edit edit_new(const struct settings *settings, const struct annotation *annotation);

struct edit edit_inverse(const struct edit *edit);
struct edit edit_copy(struct arena *arena, const struct edit *edit);

/* One edit for each key that the sequence changes, in the sequence of their last edits. Borrows the texts. */
struct edits edits_combined(struct arena *arena, const struct edits *edits);

/* Whether, at any key, the settings hold something other than what the first edit of that key found. */
bool edits_are_stale(const struct edits *edits, const struct settings *settings);

/* Makes the edits in `settings` by a three-way merge, and rewrites each edit to say what its key held and now
 * holds. What an edit leaves alone stays as `settings` have it. Where both changed the same thing, the edit
 * gets a `conflict`: a note then quotes what the edit displaces, but a setting, a removal and an undo give
 * way. The settings borrow texts from the edits and from the arena. */
void edits_apply(struct arena *arena, struct edits *edits, struct settings *settings);

/* The edits' conflicts as one message; "" if there are none. */
const char *edits_conflict_message(struct arena *arena, const struct edits *edits);
