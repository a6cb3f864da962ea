/* Layouts as linkers and llvm-profdata write them: a symbol a line, and `#` before comments. */
#pragma once

#include "src/import/text/source.h"
#include "src/layout/layout.h"

/* Takes ELF and Mach-O spelling. A symbol counts where it first stands. Fails if none is traced. */
bool layout_read(struct arena *arena, const struct program *program, const struct source *source,
                 struct layout *layout, struct diag *diag);
