/* Tells a Markdown table from other text with bars between its fields, and takes its marks off. */
#pragma once

#include "src/import/csv/record.h"

/* Whether the line is the |---|--:| below a header. */
bool markdown_is_rule(const char *line);

/* The first rule from `text` on, or NULL. */
const char *markdown_find_rule(const char *text);

/* Whether the line has a bar. A table ends at the first line that has none. */
bool markdown_is_row(const char *line);

/* Whether every line of the text is empty, a heading, a code fence or a table's row. */
bool markdown_is_only_table(const char *text);

/* Takes emphasis, code marks and backslash escapes off the fields, in place. */
void markdown_strip_record(struct splitter *record);
