/* Aligned text: what the screen would show, a line at a time. */
#include <stdlib.h>
#include <string.h>

#include "src/base/parallel.h"
#include "ui/print/printer.h"
#include "ui/table/outline.h"

enum { BATCH_ROWS = 128, MAX_BATCHES = 32 };

static void put_ansi_style(FILE *out, uint16_t style)
{
    const int16_t foreground = palette_colours(style, ANSI_COLOURS).foreground;
    fputs("\033[0", out);
    if (foreground != DEFAULT_COLOUR)
        fprintf(out, ";3%d", foreground);
    fputs(style & STYLE_BOLD ? ";1m" : style & STYLE_FAINT ? ";2m" : "m", out);
}

/* Writes the glyphs as UTF-8, unstyled. Where the output is not UTF-8, a canvas holds only ASCII. */
static void put_glyphs(FILE *out, const struct glyph *glyph, const struct glyph *end)
{
    while (glyph < end) {
        char bytes[1024], *next = bytes;
        for (; glyph < end && next + sizeof glyph->codes <= bytes + sizeof bytes; glyph++) {
            const bool is_ascii = glyph->codes[0] < 0x80; /* or blank */
            if (is_ascii && !glyph->is_covered)
                *next++ = (char)MAX(glyph->codes[0], ' ');
            for (size_t i = is_ascii; i < COUNT_OF(glyph->codes) && glyph->codes[i]; i++)
                next = utf8_put(next, glyph->codes[i]);
        }
        fwrite(bytes, 1, (size_t)(next - bytes), out);
    }
}

static void put_trimmed_canvas_row(const struct printer *printer, const struct glyph *glyphs, int32_t width)
{
    while (width && (!glyphs[width - 1].codes[0] || glyphs[width - 1].codes[0] == ' '))
        width--;
    uint16_t style = STYLE_PLAIN;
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

/* Writes the parts two spaces apart, and wraps only between them. The terminal wraps an overlong part. An
 * indented line continues further in, where the part fits there. */
static void put_line(struct printer *printer, const struct styled_line *line)
{
    const int32_t indent = line->count ? (int32_t)strspn(line->items->text, " ") : 0;
    const int32_t hanging_indent = indent ? indent + 2 : 0;
    int32_t x = 0;
    for (const struct styled_text *part = line->items; part < line->items + line->count; part++) {
        const char *shown = visible(&printer->scratch, part->text);
        const bool wraps = x && printer->width && x + visible_width(shown) > printer->width;
        if (wraps) {
            x = hanging_indent + visible_width(shown) <= printer->width ? hanging_indent : 0;
            fprintf(printer->out, "\n%*s", x, "");
        } else if (x) {
            fputs("  ", printer->out);
        }
        x += visible_width(shown) + 2;
        if (printer->has_colour && part->style)
            put_ansi_style(printer->out, part->style);
        fputs(shown, printer->out);
        if (printer->has_colour && part->style)
            put_ansi_style(printer->out, STYLE_PLAIN);
    }
    fputc('\n', printer->out);
}

/* Lines of a grid that one thread formats. */
struct row_batch {
    struct printer printer;
    const struct grid *grid;
    const struct outline *outline;
    size_t first, end;
    char *text; /* from open_memstream() */
    size_t size;
};

/* The cells for a line that is not bound to the grid's columns, and has a text of so many bytes. */
static int32_t heading_width(const struct printer *printer, const struct grid *grid, size_t bytes)
{
    return printer->width ? printer->width : grid->width + (int32_t)bytes;
}

static void format_batch(void *batches, size_t index)
{
    struct row_batch *batch = (struct row_batch *)batches + index;
    const struct grid *grid = batch->grid;
    struct arena row_arena = {0};
    batch->printer.out = open_memstream(&batch->text, &batch->size);
    if (!batch->printer.out)
        out_of_memory();
    for (size_t i = batch->first; i < batch->end; i++, arena_rewind(&row_arena)) {
        const struct grid_line line = outline_line(batch->outline, i);
        const struct area area = canvas_new(
            &row_arena,
            line.kind == LINE_ROW ? grid->width
                                  : heading_width(&batch->printer, grid, line.group->heading_bytes),
            1);
        draw_grid_line(area, 0, grid, line, false);
        put_picture(&batch->printer, area.canvas);
    }
    arena_release(&row_arena);
    const bool has_failed = ferror(batch->printer.out);
    if (fclose(batch->printer.out) != 0 || has_failed)
        out_of_memory();
}

/* Prints the lines from `first` on in batches, which are formatted at once if they can be. Returns their end.
 */
static size_t put_batches(const struct printer *printer, const struct grid *grid,
                          const struct outline *outline, size_t first)
{
    struct row_batch batches[MAX_BATCHES];
    size_t count = 0;
    for (; count < (grid->table->is_reentrant ? MAX_BATCHES : 1) && first < outline->count;
         first = batches[count++].end)
        batches[count] = (struct row_batch){*printer, grid, outline, first,
                                            .end = MIN(first + BATCH_ROWS, outline->count)};
    parallel_for(count, format_batch, batches);
    for (size_t i = 0; i < count; i++) {
        fwrite(batches[i].text, 1, batches[i].size, printer->out);
        free(batches[i].text);
    }
    return first;
}

static void put_rows(struct printer *printer, const struct table *given)
{
    struct arena *arena = &printer->scratch;
    struct table table = *given; /* with its own array of rows, since groups move them */
    table.rows.items = memcpy(NEW(arena, const void *, table.rows.count), given->rows.items,
                              table.rows.count * sizeof *table.rows.items);
    struct grid grid = grid_of(arena, &table);
    struct outline outline = {0};
    grid.remark.place = printer->has_colour ? REMARK_IN_TITLE_OR_ABOVE : REMARK_ABOVE;
    grid_group_names(&grid);
    gather_groups(&grid, table.rows.items);
    outline_build(&outline, &grid, NULL);
    grid_fit(&grid, printer->width ? printer->width : INT32_MAX);
    const struct area header = canvas_new(
        arena, heading_width(printer, &grid, (size_t)remark_width(&grid.remark, grid.remark.parts.count)),
        grid_header_height(&grid));
    draw_grid_header(header, 0, &grid, (struct sorting){0}, NULL);
    put_picture(printer, header.canvas);
    for (size_t first = 0; first < outline.count;)
        first = put_batches(printer, &grid, &outline, first);
}

const struct output_format text_output = {.name = "text",
                                          .extensions = "txt",
                                          .is_human_readable = true,
                                          .needs_gaps = true,
                                          .heading = put_line,
                                          .line = put_line,
                                          .picture = put_picture,
                                          .rows = put_rows};
