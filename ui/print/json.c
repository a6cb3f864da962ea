/* JSON, with a line for each row. cJSON would round the numbers, and hold every row at once. */
#include "ui/print/printer.h"

static void put_string(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        const char *start = text;
        const int32_t code = utf8_next(&text);
        if (code == '"' || code == '\\')
            fprintf(out, "\\%c", code);
        else if (code < 0 || (code <= 0xffff && is_control(code)))
            fprintf(out, "\\u%04x", code < 0 ? 0xfffdU : (uint32_t)code);
        else
            fwrite(start, 1, (size_t)(text - start), out);
    }
    fputc('"', out);
}

static void put_cell(struct printer *printer, struct cell cell)
{
    if (cell_is_string(cell))
        put_string(printer->out, cell_raw(&printer->scratch, cell));
    else
        fputs(cell.kind ? cell_raw(&printer->scratch, cell) : "null", printer->out);
}

/* Writes each row as an object, in an array that already has `before` items. */
static void put_objects(struct printer *printer, const struct table *table, size_t before, const char *indent)
{
    FILE *out = printer->out;
    for (size_t i = 0; i < table->rows.count; i++) {
        const char *separator = "{";
        fprintf(out, "%s\n%s", before + i ? "," : "", indent);
        for (const struct column *column = table->columns; column < table->columns + table->column_count;
             column++) {
            if (column->is_display_only)
                continue;
            fputs(separator, out);
            put_string(out, column->name);
            fputs(": ", out);
            put_cell(printer, table_cell(&printer->scratch, column, table->rows.items[i]));
            separator = ", ";
        }
        fputc('}', out);
    }
}

static void put_preface(struct printer *printer, const struct preface *preface)
{
    FILE *out = printer->out;
    fputs("{\n  \"summary\": {", out);
    for (size_t i = 0; i < preface->fact_count; i++) {
        const struct fact *fact = &preface->facts[i];
        fprintf(out, "%s\n    \"%s\": %s", i ? "," : "", fact->name, fact->table ? "[" : "");
        if (fact->table)
            put_objects(printer, fact->table, 0, "      ");
        else
            put_cell(printer, fact->cell);
        fputs(fact->table ? "\n    ]" : "", out);
    }
    fputs("\n  },\n  \"notices\": [", out);
    for (size_t i = 0; i < preface->notices.count; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        put_string(out, preface->notices.items[i]);
    }
    fprintf(out, "%s],\n  \"rows\": [", preface->notices.count ? "\n  " : "");
}

static void put_rows(struct printer *printer, const struct table *table)
{
    put_objects(printer, table, printer->rows, "    ");
}

static void put_end(struct printer *printer)
{
    fputs("\n  ]\n}\n", printer->out);
}

const struct output_format json_output = {
    .name = "json", .extensions = "json", .begin = put_preface, .rows = put_rows, .end = put_end};
