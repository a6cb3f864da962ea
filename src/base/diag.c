#include "src/base/diag.h"

#include <stdio.h>
#include <string.h>

void diag_set(struct diag *diag, struct location at, const char *format, ...)
{
    diag->text[0] = '\0';
    if (at.path && at.line)
        snprintf(diag->text, sizeof diag->text, "%.1000s:%zu:%zu: ", at.path, at.line, at.column);
    else if (at.path)
        snprintf(diag->text, sizeof diag->text, "%.1000s: ", at.path);

    const size_t used = strlen(diag->text);
    va_list args;
    va_start(args, format);
    vsnprintf(diag->text + used, sizeof diag->text - used, format, args);
    va_end(args);
}
