#include "src/import/csv/formula.h"

#include <string.h>

#include "src/base/text.h"

bool is_like_formula(const char *text)
{
    /* East Asian spreadsheets take the full-width signs too. */
    static const char *const wide_signs[] = {"\uff1d", "\uff0b", "\uff0d", "\uff20"};
    text += strspn(text, "' ");
    for (size_t i = 0; (uint8_t)*text >= 0x80 && i < COUNT_OF(wide_signs); i++)
        if (starts_with(text, wide_signs[i]))
            return true;
    return *text && strchr("=+-@\t\r\n", *text);
}

size_t formula_guard_length(const char *text)
{
    return *text == '\'' && is_like_formula(text);
}
