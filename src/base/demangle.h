/* The names of C++ and Rust symbols, for people. */
#pragma once

#include "src/base/arena.h"

/* The symbol as its source code spells it. A file name in front, as in `a.cc;_ZL1fv`, and a suffix such as
 * `.llvm.123` are kept. A name that is not mangled is returned unchanged. */
const char *demangled(struct arena *arena, const char *name);
