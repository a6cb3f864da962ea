/* How notes look. */
#ifndef BENCHTOP_TABLES_NOTES_H
#define BENCHTOP_TABLES_NOTES_H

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
void note_add_phrases(struct arena *arena, struct phrases *phrases, const struct note *note);

#endif
