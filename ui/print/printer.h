/* Tables on their way to a file. A format is one file and one row in the table of printer.c. */
#pragma once

#include <stdio.h>

#include "src/base/text.h"
#include "ui/table/table.h"

/* A member of JSON's summary: a table if it has one, or else a cell. */
struct fact {
    const char *name;
    struct cell cell;
    const struct table *table;
};

/* What is known before the rows. */
struct preface {
    const struct table *table; /* for its columns */
    const struct fact *facts;
    size_t fact_count;
    struct texts notices;
};

struct printer {
    const struct output_format *format;
    FILE *out;
    int32_t width; /* cells that a line may take; 0 where there is no terminal */
    bool has_colour;
    bool quotes_empty_text; /* in CSV, so that it differs from none */
    size_t rows;            /* printed so far */
};

/* Members that a format has no use for are NULL. */
struct output_format {
    const char *name, *extensions; /* the latter as for is_one_of() */
    bool is_human_readable;
    void (*begin)(struct printer *printer, const struct preface *preface);
    void (*heading)(struct printer *printer, const struct styled_line *styled_line);
    void (*line)(struct printer *printer, const struct styled_line *styled_line);
    void (*picture)(struct printer *printer, const struct canvas *canvas);
    void (*rows)(struct printer *printer, const struct table *table);
    void (*end)(struct printer *printer);
};

extern const struct output_format text_output, markdown_output, csv_output, tsv_output, json_output;
extern const struct output_format *const output_formats[]; /* NULL last */

/* A document is a beginning, any number of parts, and an end. Programs get only the rows, as one
 * table, so all parts must have the preface's columns. */
void print_begin(struct printer *printer, const struct preface *preface);
void print_heading(struct printer *printer,
                   const struct styled_line *styled_line); /* a title, and then remarks */
void print_styled_line(struct printer *printer, const struct styled_line *styled_line); /* none: nothing */
PRINTF_LIKE(3, 4) void print_line(struct printer *printer, uint8_t style, const char *format, ...);
void print_gap(struct printer *printer);
void print_picture(struct printer *printer, const struct canvas *canvas);
void print_rows(struct printer *printer, const struct table *table);
void print_end(struct printer *printer);

/* A document of one table. */
void print_table(struct printer *printer, const struct preface *preface);
