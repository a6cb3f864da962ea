/* Reads the real sizes of functions from the output of `nm -S`. */
#pragma once

#include "src/import/text/source.h"
#include "src/layout/program.h"

/* Gives the program real sizes and pages, and merges its functions by symbol. Fails if the listing is
 * malformed, too large, decimal or demangled, or has no traced function. */
bool program_read_sizes(struct arena *arena, struct program *program, const struct source *source,
                        uint32_t page_size, struct diag *diag);

/* The space that a symbol takes in a layout: 1 without real sizes, and 0 if the binary lacks the symbol. */
uint32_t program_symbol_size(const struct program *program, const char *symbol);
