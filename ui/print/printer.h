/* Prints documents. A format is one file, and a row in the table of ui/print/formats.c. */
#pragma once

#include <stdio.h>

#include "src/base/text.h"
#include "ui/table/table.h"

/* A member of JSON's summary. Its value is `table` or, if that is NULL, `cell`. */
struct fact {
    const char *name;
    struct cell cell;
    const struct table *table;
};

/* What a format may print before the rows: the header of CSV, or the summary and notices of JSON. */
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
    bool quotes_empty_text; /* in CSV and TSV, to tell an empty text from a missing one */
    size_t rows;            /* how many have been printed so far */
    struct arena scratch;   /* for the format; released after each part */
};

/* Members that a format has no use for are NULL. */
struct output_format {
    const char *name, *extensions; /* extensions are separated by `|` */
    bool is_human_readable;
    bool needs_gaps; /* its parts do not end in a blank line of their own */
    void (*begin)(struct printer *printer, const struct preface *preface);
    void (*heading)(struct printer *printer, const struct styled_line *line);
    void (*line)(struct printer *printer, const struct styled_line *line);
    void (*picture)(struct printer *printer, const struct canvas *canvas);
    void (*rows)(struct printer *printer, const struct table *table);
    void (*end)(struct printer *printer);
};

extern const struct output_format text_output, markdown_output, csv_output, tsv_output, json_output;

/* A document is a beginning, any number of parts, and an end. Programs get only the rows, as one
 * table, so all parts must have the preface's columns. */
void print_begin(struct printer *printer, const struct preface *preface);
void print_heading(struct printer *printer, const struct styled_line *line);     /* a title, then remarks */
void print_styled_line(struct printer *printer, const struct styled_line *line); /* nothing if it is empty */
PRINTF_LIKE(3, 4) void print_line(struct printer *printer, uint16_t style, const char *format, ...);
void print_gap(struct printer *printer); /* a blank line between parts, if the format needs one */
void print_picture(struct printer *printer, const struct canvas *canvas);
void print_rows(struct printer *printer, const struct table *table); /* nothing, not even titles, if none */
void print_end(struct printer *printer);

/* Prints a whole document, which is the preface's table. */
void print_table(struct printer *printer, const struct preface *preface);
