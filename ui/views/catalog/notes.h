/* How notes look. */
#pragma once

#include "src/model/note.h"
#include "ui/draw/canvas.h"
#include "ui/table/table.h"

/* Of struct note. */
struct table notes_table(void);

/* The variants of a column that shows a part of a note. */
enum { NOTE_STATE, NOTE_TEXT, NOTE_LINK };

/* "None" for NULL. */
struct cell note_cell(const struct note *note, size_t part);

/* Its state, text and link; nothing for NULL. */
void note_add_to_line(struct arena *arena, struct styled_line *styled_line, const struct note *note);
