/* Reads the real sizes of functions from the output of `nm -S`. */
#pragma once

#include "src/import/text/source.h"
#include "src/layout/program.h"

/* Changes the program to the model of real pages. Fails if no traced function is in the listing. */
bool program_read_sizes(struct arena *arena, struct program *program, const struct source *source,
                        uint32_t page_size, struct diag *diag);

/* The space that a symbol takes when a layout names it; 0 if the binary lacks the symbol. */
uint32_t program_symbol_size(const struct program *program, const char *symbol);
