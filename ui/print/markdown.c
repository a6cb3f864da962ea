/* GitHub's Markdown. */
#include <string.h>
#include <strings.h>

#include "ui/print/printer.h"
#include "ui/table/grid.h"

enum { TREND_CELLS = 16, MIN_FENCE_LENGTH = 3 };

static bool is_letter_or_digit(char c)
{
    return is_letter(c) || is_digit(c);
}

static bool is_preceded_by(const char *text, const char *at, const char *word)
{
    const size_t length = strlen(word);
    return (size_t)(at - text) >= length && strncasecmp(at - length, word, length) == 0;
}

/* Whether the sign at `at` would make an @mention, a link to an issue or a website, or an :emoji:. */
static bool starts_reference(const char *text, const char *at)
{
    if (*at == ':') {
        const size_t word = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz_+-" DIGITS);
        const bool is_in_clock = at > text && is_digit(at[-1]) && is_digit(at[1]);
        return at[1] == '/' || (word && at[1 + word] == ':' && !is_in_clock);
    }
    return ((*at == '@' || *at == '#') && at[1] && at[1] != ' ') ||
           (*at == '.' && is_preceded_by(text, at, "www")) ||
           (*at == '-' && is_digit(at[1]) && is_preceded_by(text, at, "gh"));
}

/* Writes `text` so that it shows as it is; nothing if it is blank. References are broken up by an HTML
 * comment, as GitHub ignores backslashes in them. A space at either end becomes an entity, so that it is
 * neither trimmed nor undoes the emphasis around it. */
static void put_escaped(struct printer *printer, const char *text)
{
    FILE *out = printer->out;
    const char *shown = visible_utf8(&printer->scratch, text);
    const bool is_blank = !shown[strspn(shown, " ")];
    for (const char *c = shown; *c && !is_blank; c++) {
        const bool is_inside_word = c > shown && is_letter_or_digit(c[-1]) && is_letter_or_digit(c[1]);
        const bool breaks_up = starts_reference(shown, c);
        if (*c == ' ' && (c == shown || !c[1]))
            fputs("&#32;", out);
        else if (strchr("\\`*[]<>|~&$#", *c) || (*c == '_' && !is_inside_word))
            fprintf(out, "\\%c", *c);
        else if (*c == '.' && breaks_up)
            fputs("<!---->.", out);
        else
            fputc(*c, out);
        if (breaks_up && *c != '.')
            fputs("<!---->", out);
    }
}

/* Writes an underlined web address as a link, with every byte that could end the link, a table's cell or the
 * line percent-encoded. Any other text is only escaped. */
static void put_link_or_text(struct printer *printer, const char *text, uint16_t style)
{
    if (!(style & STYLE_UNDERLINED) || !(starts_with(text, "https://") || starts_with(text, "http://")) ||
        strchr(text, ' ')) {
        put_escaped(printer, text);
        return;
    }
    fputc('<', printer->out);
    for (const char *c = text; *c; c++)
        fprintf(printer->out, is_letter_or_digit(*c) || strchr("-._~:/?#@!$&'()*+,;=%", *c) ? "%c" : "%%%02X",
                (uint8_t)*c);
    fputc('>', printer->out);
}

/* Writes a code span whose delimiters are longer than any row of backticks in it, so that none can close it.
 */
static void put_code(struct printer *printer, const char *text)
{
    const char *shown = visible_utf8(&printer->scratch, text), *delimiter = "`";
    while (strstr(shown, delimiter))
        delimiter = arena_printf(&printer->scratch, "%s`", delimiter);
    const char *space = delimiter[1] ? " " : "";
    fprintf(printer->out, "%s%s%s%s%s", delimiter, space, shown, space, delimiter);
}

/* Drops leading spaces. If "- a", "1. a" or "---" would make a list or a rule, writes what stands before the
 * sign, and a backslash. Returns the text that is still to be written. */
static const char *put_line_start(FILE *out, const char *text)
{
    text += strspn(text, " ");
    const size_t digits = strspn(text, DIGITS);
    if (!text[digits] || !strchr(digits ? ".)" : "+-", text[digits]))
        return text;
    fprintf(out, "%.*s\\", (int)digits, text);
    return text + digits;
}

static void put_paragraph(struct printer *printer, const struct styled_line *line)
{
    for (size_t i = 0; i < line->count; i++) {
        const char *emphasis = line->items[i].style & STYLE_BOLD ? "**" : "", *text = line->items[i].text;
        const bool is_code = line->items[i].style & STYLE_VERBATIM;
        fprintf(printer->out, "%s%s",
                !i                                                   ? ""
                : is_code || ends_with(line->items[i - 1].text, ".") ? " "
                                                                     : " · ",
                emphasis);
        if (is_code)
            put_code(printer, text);
        else
            put_link_or_text(printer, i || *emphasis ? text : put_line_start(printer->out, text),
                             line->items[i].style);
        fputs(emphasis, printer->out);
    }
    fputs("\n\n", printer->out);
}

static void put_heading(struct printer *printer, const struct styled_line *line)
{
    fputs("### ", printer->out);
    put_escaped(printer, line->items->text);
    fputs("\n\n", printer->out);
    print_styled_line(printer, &(struct styled_line){line->items + 1, line->count - 1, 0});
}

/* Writes a code fence that is longer than any row of backticks in the picture, so that none can close it. */
static void put_fence(FILE *out, const struct canvas *canvas)
{
    size_t length = MIN_FENCE_LENGTH, backticks = 0;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        backticks = canvas->glyphs[i].codes[0] == '`' ? backticks + 1 : 0;
        length = MAX(length, backticks + 1);
    }
    while (length--)
        fputc('`', out);
    fputc('\n', out);
}

static void put_picture(struct printer *printer, const struct canvas *canvas)
{
    put_fence(printer->out, canvas);
    print_picture(&(struct printer){.format = &text_output, .out = printer->out}, canvas);
    put_fence(printer->out, canvas);
    fputc('\n', printer->out);
}

/* Writes the cell. A sparkline is code, as only a fixed-width font keeps its bars even and its gaps open. */
static void put_cell(struct printer *printer, struct cell cell)
{
    const char *text = cell_display(&printer->scratch, cell, TREND_CELLS);
    if (cell.kind == CELL_TREND && text[strspn(text, " ")])
        fprintf(printer->out, "`%s`", text);
    else
        put_link_or_text(printer, text, cell.style);
}

static void put_rows(struct printer *printer, const struct table *table)
{
    FILE *out = printer->out;
    const struct grid grid = grid_of(&printer->scratch, table);
    struct styled_line remark = {0};
    for (size_t i = 0; i < grid.remark.parts.count; i++)
        styled_line_add(&printer->scratch, &remark, STYLE_FAINT, "%s", grid.remark.parts.items[i]);
    if (remark.count)
        put_paragraph(printer, &remark);
    for (size_t i = 0; i < grid.slots.count; i++) {
        fputs(i ? " | " : "| ", out);
        put_escaped(printer, grid.slots.items[i].column->title);
    }
    fputs(" |\n", out);
    for (size_t i = 0; i < grid.slots.count; i++)
        fputs(grid.slots.items[i].is_right_aligned ? "|--:" : "|---", out);
    fputs("|\n", out);
    for (size_t row = 0; row < table->rows.count; row++) {
        for (size_t i = 0; i < grid.slots.count; i++) {
            fputs(i ? " | " : "| ", out);
            put_cell(printer,
                     table_cell(&printer->scratch, grid.slots.items[i].column, table->rows.items[row]));
        }
        fputs(" |\n", out);
    }
    fputc('\n', out);
}

const struct output_format markdown_output = {.name = "markdown",
                                              .extensions = "md|markdown",
                                              .is_human_readable = true,
                                              .heading = put_heading,
                                              .line = put_paragraph,
                                              .picture = put_picture,
                                              .rows = put_rows};
