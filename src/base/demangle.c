#include "src/base/demangle.h"

#define HAVE_DECL_BASENAME 1 /* or libiberty declares it again */
#include <libiberty/demangle.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/text.h"

/* Mach-O adds an underscore. NULL if it is no mangled name. */
static const char *symbol_at(const char *text)
{
    text += starts_with(text, "__Z") || starts_with(text, "__R");
    return starts_with(text, "_Z") || starts_with(text, "_R") ? text : NULL;
}

const char *demangled(struct arena *arena, const char *name)
{
    const char *own = name + strlen(name);
    while (own > name && own[-1] != ';' && own[-1] != ':')
        own--;
    const char *symbol = symbol_at(own);
    if (!symbol)
        return name;
    const char *suffix = strstr(symbol, ".llvm.");
    suffix = suffix ? suffix : strstr(symbol, ".__uniq.");
    symbol = suffix ? arena_copy_part(arena, symbol, (size_t)(suffix - symbol)) : symbol;
    char *plain = rust_demangle(symbol, DMGL_NO_OPTS); /* first, as its older names are valid C++ ones */
    plain = plain ? plain : cplus_demangle_v3(symbol, DMGL_PARAMS | DMGL_ANSI);
    const char *whole =
        plain ? arena_printf(arena, "%.*s%s%s", (int)(own - name), name, plain, suffix ? suffix : "") : name;
    free(plain);
    return whole;
}
