#include "ui/views/catalog/notes.h"

#include "src/base/date.h"

struct cell note_cell(const struct note *note, size_t part)
{
    if (!note)
        return (struct cell){0};
    if (part == NOTE_STATE)
        return styled_cell(ranked_cell(note_state_names[note->state], note->state), STYLE_BOLD);
    const char *text = part == NOTE_TEXT ? note->text : part == NOTE_LINK ? note->link : note_culprit(note);
    return styled_cell(text_cell(*text ? text : NULL), part == NOTE_LINK ? STYLE_UNDERLINED : STYLE_PLAIN);
}

void note_add_to_line(struct arena *arena, struct styled_line *line, const struct note *note)
{
    if (!note)
        return;
    styled_line_add(arena, line, STYLE_BOLD, "%s%s%s", note_state_names[note->state], *note->text ? ": " : "",
                    note->text);
    if (*note_culprit(note))
        styled_line_add(arena, line, STYLE_BOLD, "culprit %s", note->culprit);
    if (*note->link)
        styled_line_add(arena, line, STYLE_UNDERLINED, "%s", note->link);
}

static struct cell read_note_part(struct cell_context at)
{
    return note_cell(at.row, at.variant);
}

static struct cell read_edit_time(struct cell_context at)
{
    const struct note *note = at.row;
    return time_cell(note_is_blank(note) ? NO_TIME : note->time);
}

#define TEXT(member) .read = read_text_member, .variant = offsetof(struct note, member)

static const struct column columns[] = {
    {"machine", "Machine", TEXT(machine), .min_width = 10, .drop_order = 2},
    {"order", "Order", TEXT(order), .min_width = 10, .is_always_drawn = true},
    {"test", "Test", TEXT(test), .min_width = 14},
    {"metric", "Metric", TEXT(metric), .min_width = 9, .drop_order = 3},
    {"state", "State", .read = read_note_part, .variant = NOTE_STATE, .is_always_drawn = true},
    {"note", "Note", read_note_part, NOTE_TEXT, .min_width = 24, .is_always_drawn = true},
    {"link", "Link", read_note_part, NOTE_LINK, .min_width = 12, .drop_order = 1},
    {"time", "Time (UTC)", read_edit_time, .drops_first = true, .drop_order = 4},
    {"culprit", "Culprit", read_note_part, NOTE_CULPRIT, .min_width = 10, .drop_order = 1},
};

struct table notes_table(void)
{
    return TABLE_OF(columns);
}
