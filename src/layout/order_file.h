/* Reads an order file, as linkers take and llvm-profdata writes: a symbol on each line, and `#` comments. */
#pragma once

#include "src/import/text/source.h"
#include "src/layout/layout.h"

/* Makes a finished layout from the file, in ELF or Mach-O spelling. A repeated symbol counts where it first
 * stands. Fails if the file lists no traced function. */
bool layout_read(struct arena *arena, const struct program *program, const struct source *source,
                 struct layout *layout, struct diag *diag);
