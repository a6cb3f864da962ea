/* GitHub's Markdown. */
#include <string.h>

#include "ui/print/printer.h"
#include "ui/tables/grid.h"

enum { TREND_CELLS = 16 };

/* A backslash does not keep @name from notifying someone, or #1 from linking; a comment does. */
static void put_text(FILE *out, struct arena *arena, const char *text)
{
    const char *shown = visible_utf8(arena, text);
    for (const char *c = shown; *c; c++) {
        const bool is_inside_word =
            c > shown && (is_letter(c[-1]) || is_digit(c[-1])) && (is_letter(c[1]) || is_digit(c[1]));
        if (strchr("\\`*[]<>|~&$#", *c) || (*c == '_' && !is_inside_word))
            fputc('\\', out);
        fputc(*c, out);
        if (strchr("@#:", *c) && c[1] && c[1] != ' ' && !(*c == ':' && is_digit(c[1])))
            fputs("<!---->", out);
    }
}

static void put_line(struct printer *printer, const struct phrases *phrases)
{
    struct arena arena = {0};
    for (size_t i = 0; i < phrases->count; i++) {
        const char *emphasis = phrases->items[i].style & STYLE_BOLD ? "**" : "",
                   *text = phrases->items[i].text;
        const bool starts_list = !i && !*emphasis && (*text == '+' || *text == '-');
        fprintf(printer->out, "%s%s", i ? " · " : starts_list ? "\\" : "", emphasis);
        put_text(printer->out, &arena, text);
        fputs(emphasis, printer->out);
    }
    fputs("\n\n", printer->out);
    arena_release(&arena);
}

/* No row of a picture is a bare fence of this length, so none can close it. */
static void put_picture(struct printer *printer, const struct canvas *canvas)
{
    struct printer plain = {.format = &text_output, .out = printer->out};
    fputs("````````````````````\n", printer->out);
    print_picture(&plain, canvas);
    fputs("````````````````````\n\n", printer->out);
}

static void put_rows(struct printer *printer, const struct table *table)
{
    struct arena arena = {0};
    const struct grid grid = grid_of(&arena, table);
    for (size_t i = 0; i < grid.slots.count; i++)
        fprintf(printer->out, "| %s ", grid.slots.items[i].column->title);
    fputs("|\n", printer->out);
    for (size_t i = 0; i < grid.slots.count; i++)
        fputs(grid.slots.items[i].is_flush_right ? "|--:" : "|---", printer->out);
    fputs("|\n", printer->out);
    for (size_t row = 0; row < table->rows.count; row++) {
        for (size_t i = 0; i < grid.slots.count; i++) {
            const struct cell cell = table_cell(&arena, grid.slots.items[i].column, table->rows.items[row]);
            fputs(i ? " | " : "| ", printer->out);
            put_text(printer->out, &arena, cell_for_people(&arena, cell, TREND_CELLS));
        }
        fputs(" |\n", printer->out);
    }
    fputc('\n', printer->out);
    arena_release(&arena);
}

const struct output_format markdown_output = {.name = "markdown",
                                              .extensions = "md|markdown",
                                              .is_for_people = true,
                                              .line = put_line,
                                              .picture = put_picture,
                                              .rows = put_rows};
