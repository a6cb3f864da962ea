/* Edits of notes and settings that another program may have changed since the user saw them. */
#pragma once

#include "src/model/setting.h"

/* What a note or setting held when the user decided, and what the user wants it to hold. */
struct edit {
    struct annotation before, after;
    bool is_undo;
    bool continues;       /* was made together with the edit before it, and is undone with it */
    const char *conflict; /* from edits_apply(): a sentence for the user, or NULL */
};

struct edits VEC_OF(struct edit);

/* The edit of a user who sees `settings` and asks for `annotation`. The edit borrows the texts of both. */
struct edit edit_new(const struct settings *settings, const struct annotation *annotation);

struct edit edit_inverse(const struct edit *edit); /* the edit that undoes `edit` */
struct edit edit_copy(struct arena *arena, const struct edit *edit);

/* One edit for each note or setting that ends up changed, sorted by its last edit. Borrows the texts. */
struct edits edits_combined(struct arena *arena, const struct edits *edits);

/* Whether any edited note or setting now holds something other than the `before` of its first edit. */
bool edits_are_stale(const struct edits *edits, const struct settings *settings);

/* Makes the edits in `settings` by a three-way merge, and rewrites each edit to say what its key held and now
 * holds. What an edit leaves alone stays as stored. If an edit and another program changed the same thing,
 * the edit gets a `conflict`: an edited note then wins and quotes the displaced value, but an edited setting,
 * a removal and an undo lose. The settings borrow texts from the edits and from the arena. */
void edits_apply(struct arena *arena, struct edits *edits, struct settings *settings);

/* The edits' conflicts as one message; "" if there are none. */
const char *edits_conflict_message(struct arena *arena, const struct edits *edits);
