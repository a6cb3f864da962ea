/* Aligned text: what the screen would show, a line at a time. */
#include "ui/print/printer.h"
#include "ui/table/grid.h"

static void put_ansi_style(FILE *out, uint8_t style)
{
    fputs("\033[0", out);
    if (style & STYLE_COLOURS)
        fprintf(out, ";3%d", style_colours[style & STYLE_COLOURS]);
    fputs(style & STYLE_BOLD ? ";1m" : style & STYLE_FAINT ? ";2m" : "m", out);
}

/* Writes the glyphs as UTF-8, unstyled. Where the output is not UTF-8, a canvas holds only ASCII. */
static void put_glyphs(FILE *out, const struct glyph *glyph, const struct glyph *end)
{
    while (glyph < end) {
        char bytes[1024], *next = bytes;
        for (; glyph < end && next + sizeof glyph->codes <= bytes + sizeof bytes; glyph++) {
            if (!glyph->codes[0] && !glyph->is_covered)
                *next++ = ' ';
            for (size_t i = 0; i < COUNT_OF(glyph->codes) && glyph->codes[i]; i++)
                next = utf8_put(next, glyph->codes[i]);
        }
        fwrite(bytes, 1, (size_t)(next - bytes), out);
    }
}

static void put_trimmed_canvas_row(const struct printer *printer, const struct glyph *glyphs, int32_t width)
{
    while (width && (!glyphs[width - 1].codes[0] || glyphs[width - 1].codes[0] == ' '))
        width--;
    uint8_t style = STYLE_PLAIN;
    const struct glyph *pending = glyphs;
    for (const struct glyph *glyph = glyphs; printer->has_colour && glyph < glyphs + width; glyph++) {
        if (glyph->style == style)
            continue;
        put_glyphs(printer->out, pending, glyph);
        put_ansi_style(printer->out, style = glyph->style);
        pending = glyph;
    }
    put_glyphs(printer->out, pending, glyphs + width);
    if (style != STYLE_PLAIN)
        put_ansi_style(printer->out, STYLE_PLAIN);
    fputc('\n', printer->out);
}

static void put_picture(struct printer *printer, const struct canvas *canvas)
{
    for (int32_t y = 0; y < canvas->height; y++)
        put_trimmed_canvas_row(printer, canvas->glyphs + (size_t)y * (size_t)canvas->width, canvas->width);
}

/* Writes the parts two spaces apart, and wraps only between them. The terminal wraps an overlong part. */
static void put_line(struct printer *printer, const struct styled_line *line)
{
    int32_t x = 0;
    for (const struct styled_text *part = line->items; part < line->items + line->count; part++) {
        const char *shown = visible(&printer->scratch, part->text);
        const bool wraps = x && printer->width && x + visible_width(shown) > printer->width;
        fputs(wraps ? "\n" : x ? "  " : "", printer->out);
        x = (wraps ? 0 : x) + visible_width(shown) + 2;
        if (printer->has_colour && part->style)
            put_ansi_style(printer->out, part->style);
        fputs(shown, printer->out);
        if (printer->has_colour && part->style)
            put_ansi_style(printer->out, STYLE_PLAIN);
    }
    fputc('\n', printer->out);
}

static void put_rows(struct printer *printer, const struct table *table)
{
    struct arena row_arena = {0};
    struct grid grid = grid_of(&printer->scratch, table);
    grid_fit(&grid, printer->width ? printer->width : INT32_MAX);
    for (size_t i = 0; i <= table->rows.count; i++, arena_rewind(&row_arena)) {
        const struct area line = canvas_new(&row_arena, grid.width, 1);
        if (i)
            draw_grid_row(line, 0, &grid, table->rows.items[i - 1], false);
        else
            draw_grid_header(line, 0, &grid, (struct sorting){0}, NULL);
        put_picture(printer, line.canvas);
    }
    arena_release(&row_arena);
}

const struct output_format text_output = {.name = "text",
                                          .extensions = "txt",
                                          .is_human_readable = true,
                                          .needs_gaps = true,
                                          .heading = put_line,
                                          .line = put_line,
                                          .picture = put_picture,
                                          .rows = put_rows};
