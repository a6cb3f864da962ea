/* CSV as in RFC 4180, but for its line ends; and TSV, which is the same with tabs. */
#include <string.h>

#include "ui/print/printer.h"

static char separator_of(const struct printer *printer)
{
    return printer->format == &tsv_output ? '\t' : ',';
}

/* Text that a spreadsheet would run as a formula gets an apostrophe, which `import` takes off. So
 * does such text behind apostrophes of its own, or it would lose one. */
static void put_text(FILE *out, char separator, const char *text)
{
    const char first = text[strspn(text, "'")];
    const bool is_formula = first && strchr("=+-@\t\r", first);
    const bool is_padded = *text && (strchr(" \t\xc2", *text) || strchr(" \t\xa0", text[strlen(text) - 1]));
    const bool needs_quotes = is_padded || strchr(text, separator) || strpbrk(text, "\"\r\n");
    fputs(needs_quotes ? "\"" : "", out);
    fputs(is_formula ? "'" : "", out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(needs_quotes ? "\"" : "", out);
}

/* A NULL row is the header. */
static void put_record(struct printer *printer, struct arena *arena, const struct table *table,
                       const void *row)
{
    bool is_first = true;
    for (const struct column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        if (column->is_decoration)
            continue;
        if (!is_first)
            fputc(separator_of(printer), printer->out);
        is_first = false;
        const struct cell cell = row ? table_cell(arena, column, row) : text_cell(column->name);
        if (cell.kind == CELL_TEXT) /* a file gets it as it is, so that it comes back the same */
            put_text(printer->out, separator_of(printer),
                     printer->width ? visible_utf8(arena, cell.text) : cell.text);
        else
            fputs(cell_for_programs(arena, cell), printer->out);
    }
    fputc('\n', printer->out);
}

static void put_header(struct printer *printer, const struct preface *preface)
{
    struct arena arena = {0};
    put_record(printer, &arena, preface->table, NULL);
    arena_release(&arena);
}

static void put_rows(struct printer *printer, const struct table *table)
{
    struct arena arena = {0};
    for (size_t i = 0; i < table->rows.count; i++)
        put_record(printer, &arena, table, table->rows.items[i]);
    arena_release(&arena);
}

const struct output_format csv_output = {
    .name = "csv", .extensions = "csv", .begin = put_header, .rows = put_rows};
const struct output_format tsv_output = {
    .name = "tsv", .extensions = "tsv", .begin = put_header, .rows = put_rows};
