/* Edits of notes and settings that another program may have changed since the user saw them. */
#pragma once

#include "src/model/setting.h"

/* What one place held when the user decided, and what the user wants there. */
struct edit {
    struct annotation before, after;
    bool is_undo;
    const char *conflict; /* from edits_apply(): a sentence for the user, or NULL */
};

struct edits VEC_OF(struct edit);

/* The edit of a user who sees `settings`. It borrows their texts and the amendment's. */
struct edit edit_of(const struct settings *settings, const struct annotation *annotation);

struct edit edit_inverse(const struct edit *edit);
struct edit edit_copy(struct arena *arena, const struct edit *edit);

/* One edit for each place that the sequence changes, in the order of their last edits. Borrows the texts. */
struct edits edits_combined(struct arena *arena, const struct edits *edits);

/* Whether the settings hold something else at any place than the first edit there found. */
bool edits_are_stale(const struct edits *edits, const struct settings *settings);

/* Makes the edits in `settings` by a three-way merge, and rewrites each to say what its place held and now
 * holds. What an edit leaves alone stays as `settings` have it. Where both changed the same thing, the edit
 * gets a `conflict`: a note then quotes what the edit displaces, but a setting, a removal and an undo give
 * way. The settings borrow texts from the edits and from the arena. */
void edits_apply(struct arena *arena, struct edits *edits, struct settings *settings);

/* Their conflicts as one message; "" if they have none. */
const char *edits_conflicts(struct arena *arena, const struct edits *edits);
