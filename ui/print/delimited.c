/* CSV as in RFC 4180, except for its line ends; and TSV, which is the same with tabs. */
#include <string.h>

#include "src/import/csv/formula.h"
#include "ui/print/printer.h"

static char separator_of(const struct printer *printer)
{
    return printer->format == &tsv_output ? '\t' : ',';
}

/* Whether a formula follows a semicolon or a tab, where spreadsheets in some locales split CSV too. */
static bool would_split_into_formula(const char *text)
{
    for (const char *c = text; (c = strpbrk(c, ";\t")); c++)
        if (is_like_formula(c + 1))
            return true;
    return false;
}

static bool needs_quotes(const struct printer *printer, const char *text)
{
    if (!*text)
        return printer->quotes_empty_text;
    const bool is_padded = /* with a space, a tab, or a no-break space, which is C2 A0 */
        strchr(" \t\xc2", *text) || strchr(" \t\xa0", text[strlen(text) - 1]);
    return is_padded || strchr(text, separator_of(printer)) || strpbrk(text, "\"\r\n") ||
           (printer->format == &csv_output && would_split_into_formula(text));
}

/* Writes the text, quoted where needed, and after an apostrophe if a spreadsheet sees a formula in it. */
static void put_field(const struct printer *printer, const char *text)
{
    FILE *out = printer->out;
    const char *quote = needs_quotes(printer, text) ? "\"" : "";
    fputs(quote, out);
    fputs(is_like_formula(text) ? "'" : "", out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(quote, out);
}

/* Writes one line: the row, or with NULL the header. */
static void put_record(struct printer *printer, const struct table *table, const void *row)
{
    struct arena *arena = &printer->scratch;
    bool is_first = true;
    for (const struct column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        if (column->is_display_only)
            continue;
        if (!is_first)
            fputc(separator_of(printer), printer->out);
        is_first = false;
        const struct cell cell = row ? table_cell(arena, column, row) : text_cell(column->name);
        if (cell.kind == CELL_TEXT) /* only a terminal gets escapes, so that a file imports the same */
            put_field(printer, printer->width ? visible_utf8(arena, cell.text) : cell.text);
        else
            fputs(cell_raw(arena, cell), printer->out);
    }
    fputc('\n', printer->out);
}

static void put_header(struct printer *printer, const struct preface *preface)
{
    put_record(printer, preface->table, NULL);
}

static void put_rows(struct printer *printer, const struct table *table)
{
    for (size_t i = 0; i < table->rows.count; i++)
        put_record(printer, table, table->rows.items[i]);
}

const struct output_format csv_output = {
    .name = "csv", .extensions = "csv", .begin = put_header, .rows = put_rows};
const struct output_format tsv_output = {
    .name = "tsv", .extensions = "tsv", .begin = put_header, .rows = put_rows};
