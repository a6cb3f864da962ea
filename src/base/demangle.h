#pragma once

#include "src/base/arena.h"

/* A C++ or Rust symbol as its source spells it. A file's name before it, as in `a.cc;_ZL1fv`, and a suffix
 * such as `.llvm.123` stay. Any other name is returned as it is. */
const char *demangled(struct arena *arena, const char *name);
