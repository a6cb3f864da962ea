#include "ui/draw/canvas.h"

#include <string.h>

#include "src/base/text.h"

struct area canvas_new(struct arena *arena, int32_t width, int32_t height)
{
    struct canvas *canvas = NEW(arena, struct canvas, 1);
    *canvas = (struct canvas){arena, NEW(arena, struct glyph, (size_t)width * (size_t)height), width, height,
                              NO_COLOURS};
    return (struct area){canvas, 0, 0, width, height, 0, height};
}

struct area area_part(struct area area, int32_t x, int32_t y, int32_t width, int32_t height)
{
    width = MAX(MIN(width, area.width - x), 0);
    height = MAX(height, 0);
    const int32_t top = MAX(area.top, area.y + y), bottom = MIN(area.bottom, area.y + y + height);
    return (struct area){area.canvas, area.x + x, area.y + y, width, height, top, bottom};
}

struct area area_scrolled(struct area area, int32_t first)
{
    area.y -= first;
    return area;
}

bool area_shows_row(struct area area, int32_t y)
{
    return area.y + y >= area.top && area.y + y < area.bottom;
}

/* The canvas's glyph at this position of the area; NULL if the area does not show that position. */
static struct glyph *glyph_at(struct area area, int32_t x, int32_t y)
{
    if (!area_shows_row(area, y) || x < 0 || x >= area.width || area.x + x < 0)
        return NULL;
    return &area.canvas->glyphs[(size_t)(area.y + y) * (size_t)area.canvas->width + (size_t)(area.x + x)];
}

/* Overwrites the glyph at `x`. If that is half of a wide character, the other half becomes a blank. */
static void replace_glyph(struct area area, int32_t x, struct glyph *glyph, int32_t code, uint16_t style)
{
    if (glyph->is_covered)
        glyph[-1] = (struct glyph){.style = glyph[-1].style};
    if (area.x + x + 1 < area.canvas->width && glyph[1].is_covered)
        glyph[1].is_covered = false;
    *glyph = (struct glyph){{code}, style, false};
}

/* Stores the characters of a text from visible() that fit before `end`, which must not be beyond the area.
 * Returns the x after them. */
static inline int32_t put_characters(struct area area, int32_t x, int32_t y, uint16_t style,
                                     const char *shown, int32_t end)
{
    const int32_t first_x = MAX(-area.x, 0); /* the first that the canvas has */
    struct glyph *first = glyph_at(area, first_x, y), *base = NULL;
    while (*shown) {
        const struct shown_character character = visible_next(&shown);
        if (x + character.width > end)
            break;
        if (character.width == 0 && base)
            base->codes[base->codes[1] ? 2 : 1] = character.code;
        if (character.width == 0)
            continue;
        base = first && x >= first_x ? first + (x - first_x) : NULL;
        if (base)
            replace_glyph(area, x, base, character.code, style);
        if (base && character.width == 2) {
            replace_glyph(area, x + 1, base + 1, 0, style);
            base[1].is_covered = true;
        }
        x += character.width;
    }
    return x;
}

int32_t draw_measured_text(struct area area, int32_t x, int32_t y, uint16_t style, struct measured_text text)
{
    if (x + text.width <= area.width)
        return put_characters(area, x, y, style, text.shown, area.width);
    x = put_characters(area, x, y, style, text.shown, area.width - 1);
    return put_characters(area, x, y, style, visible(area.canvas->arena, "…"), area.width);
}

int32_t draw_text(struct area area, int32_t x, int32_t y, uint16_t style, const char *text)
{
    return draw_measured_text(area, x, y, style, measure_text(area.canvas->arena, text));
}

int32_t text_width(struct arena *arena, const char *text)
{
    return measure_text(arena, text).width;
}

int32_t draw_text_before(struct area area, int32_t end, int32_t y, uint16_t style, const char *text)
{
    const int32_t start = MAX(end - text_width(area.canvas->arena, text), 0);
    draw_text(area, start, y, style, text);
    return start;
}

/* The bytes of `shown` that go in its first row: up to the last space that fits, or else all that fit. */
static size_t first_row_length(const char *shown, int32_t width)
{
    const char *at = shown, *space = NULL;
    while (*at) {
        const char *next = at;
        space = *at == ' ' && at > shown ? at : space;
        width -= code_width(utf8_next(&next));
        if (width < 0 && at > shown)
            return (size_t)((space ? space : at) - shown);
        at = next;
    }
    return (size_t)(at - shown);
}

int32_t draw_wrapped(struct area area, int32_t y, int32_t max_rows, uint16_t style, const char *text)
{
    struct arena *arena = area.canvas->arena;
    int32_t rows = 0;
    for (const char *shown = visible(arena, text); *shown && rows < max_rows; rows++) {
        const size_t length = rows + 1 == max_rows ? strlen(shown) : first_row_length(shown, area.width);
        draw_text(area, 0, y + rows, style, arena_copy_part(arena, shown, length));
        shown += length + strspn(shown + length, " ");
    }
    return rows;
}

void draw_repeated(struct area area, int32_t x, int32_t end, int32_t y, uint16_t style, const char *sign)
{
    const char *shown = visible(area.canvas->arena, sign);
    for (; x < end; x++)
        put_characters(area, x, y, style, shown, area.width);
}

void draw_heading(struct area area, int32_t y, const char *title)
{
    const int32_t end = draw_text(area, draw_text(area, 0, y, STYLE_FAINT, "── "), y, STYLE_BOLD, title);
    draw_repeated(area, end + 1, area.width, y, STYLE_FAINT, "─");
}

void area_restyle(struct area area, int32_t x, int32_t end, int32_t y, uint16_t style)
{
    for (; x < end; x++) {
        struct glyph *glyph = glyph_at(area, x, y);
        if (glyph)
            glyph->style = style;
    }
}

void styled_line_add(struct arena *arena, struct styled_line *line, uint16_t style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    *PUSH(arena, line) = (struct styled_text){text, style};
}

int32_t draw_styled_line(struct area area, int32_t y, int32_t max_rows, const struct styled_line *line)
{
    int32_t x = 0, rows = line->count > 0;
    for (size_t i = 0; i < line->count; i++) {
        const struct styled_text *part = &line->items[i];
        const bool fits = !x || x + text_width(area.canvas->arena, part->text) <= area.width;
        if (!fits && rows >= max_rows) {
            if (area.width - x >= area.width / 2) /* enough room for the part's start to be useful */
                draw_text(area, x, y + rows - 1, part->style, part->text);
            else
                draw_text(area, MIN(x - 1, area.width - 1), y + rows - 1, STYLE_FAINT, "…");
            break;
        }
        rows += !fits;
        x = 2 + draw_text(area, fits ? x : 0, y + rows - 1, part->style, part->text);
    }
    return rows;
}
