/* Notes as a table, as cells and as text. */
#pragma once

#include "src/model/note.h"
#include "ui/table/table.h"

struct table notes_table(void); /* empty, for struct note */

enum {
    NOTE_STATE,
    NOTE_TEXT,
    NOTE_LINK,
    NOTE_CULPRIT
}; /* the variants of a column that shows a part of a note */

/* The part of the note that `variant` names. The cell is empty for an empty part or a NULL note. */
struct cell note_cell(const struct note *note, size_t part);

/* Appends the note's state, text, culprit and link; nothing for a NULL note. */
void note_add_to_line(struct arena *arena, struct styled_line *line, const struct note *note);
