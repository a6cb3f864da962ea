/* Notes as a table, as cells and as text. */
#pragma once

#include "src/model/note.h"
#include "ui/table/table.h"

/* An empty table for struct note. */
struct table notes_table(void);

/* The variants of a column that shows a part of a note. */
enum { NOTE_STATE, NOTE_TEXT, NOTE_LINK };

/* One part of a note; "none" for a NULL note. */
struct cell note_cell(const struct note *note, size_t part);

/* Appends the note's state, text and link; nothing for a NULL note. */
void note_add_to_line(struct arena *arena, struct styled_line *line, const struct note *note);
