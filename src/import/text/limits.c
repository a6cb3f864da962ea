#include "src/import/text/limits.h"

#include <string.h>

bool fail_too_deep(struct location at, struct diag *diag)
{
    return FAIL(diag, at, "nested deeper than the limit of %d levels", MAX_NESTING_DEPTH);
}

bool check_name_length(const struct source *source, const char *name, size_t limit, struct diag *diag)
{
    enum { SHOWN_BYTES = 40 };
    if (!name || strnlen(name, limit + 1) <= limit)
        return true;
    const char *at = memmem(source->text, source->length, name, SHOWN_BYTES);
    return FAIL(diag, source_locate(source, at ? at : source->text),
                "the name \"%.*s...\" is longer than the limit of %zu bytes", SHOWN_BYTES, name, limit);
}
