#include "src/model/names/go_name.h"

#include <string.h>

#include "src/base/text.h"

const char *go_name_without_package(const char *name)
{
    static const char prefix[] = "Benchmark";
    for (const char *at = name; (at = strstr(at, prefix)); at++) {
        const char next = at[strlen(prefix)];
        if ((at == name || at[-1] == '.') && !(next >= 'a' && next <= 'z'))
            return strchr(name, ' ') ? NULL : at;
    }
    return NULL;
}

const char *go_name_suffix(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && dash[1] && !dash[1 + strspn(dash + 1, DIGITS)] ? dash : name + strlen(name);
}
