#include "ui/print/printer.h"

void print_begin(struct printer *printer, const struct preface *preface)
{
    if (printer->format->begin)
        printer->format->begin(printer, preface);
    arena_release(&printer->scratch);
}

void print_heading(struct printer *printer, const struct styled_line *line)
{
    if (printer->format->heading)
        printer->format->heading(printer, line);
    arena_release(&printer->scratch);
}

void print_styled_line(struct printer *printer, const struct styled_line *line)
{
    if (printer->format->line && line->count)
        printer->format->line(printer, line);
    arena_release(&printer->scratch);
}

void print_line(struct printer *printer, uint16_t style, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    struct styled_text part = {arena_vprintf(&printer->scratch, format, args), style};
    va_end(args);
    print_styled_line(printer, &(struct styled_line){&part, 1, 1});
}

void print_gap(struct printer *printer)
{
    if (printer->format->needs_gaps)
        fputc('\n', printer->out);
}

void print_picture(struct printer *printer, const struct canvas *canvas)
{
    if (printer->format->picture)
        printer->format->picture(printer, canvas);
}

void print_rows(struct printer *printer, const struct table *table)
{
    if (table->rows.count)
        printer->format->rows(printer, table);
    arena_release(&printer->scratch);
    printer->rows += table->rows.count;
}

void print_end(struct printer *printer)
{
    if (printer->format->end)
        printer->format->end(printer);
}

void print_table(struct printer *printer, const struct preface *preface)
{
    print_begin(printer, preface);
    print_rows(printer, preface->table);
    print_end(printer);
}
