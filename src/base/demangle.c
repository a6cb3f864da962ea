#include "src/base/demangle.h"

#define HAVE_DECL_BASENAME 1 /* or libiberty declares basename() again */
#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/text.h"

const char *demangled(struct arena *arena, const char *name)
{
    const char *start = name + strlen(name);
    while (start > name && start[-1] != ';' && start[-1] != ':')
        start--;
    const char *symbol = start + starts_with(start, "__"); /* Mach-O adds an underscore */
    if (!starts_with(symbol, "_Z") && !starts_with(symbol, "_R"))
        return name;
    const char *suffix = strstr(symbol, ".llvm.");
    suffix = suffix ? suffix : strstr(symbol, ".__uniq.");
    symbol = suffix ? arena_copy_part(arena, symbol, (size_t)(suffix - symbol)) : symbol;
    char *readable = rust_demangle(symbol, DMGL_NO_OPTS); /* first: Rust's older names are valid C++ names */
    readable = readable ? readable : cplus_demangle_v3(symbol, DMGL_PARAMS | DMGL_ANSI);
    const char *result =
        readable ? arena_printf(arena, "%.*s%s%s", (int)(start - name), name, readable, suffix ? suffix : "")
                 : name;
    free(readable);
    return result;
}
