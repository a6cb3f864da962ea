#include "src/base/pattern.h"

#include <string.h>

bool pattern_set(struct pattern *pattern, const char *text, bool ignore_case, struct diag *diag)
{
    pattern_clear(pattern);
    pattern->text = text;
    pattern->ignore_case = ignore_case;
    if (!strpbrk(text, "\\^$.|?*+()[{"))
        return true;
    const int error = regcomp(&pattern->regex, text,
                              REG_EXTENDED | REG_NEWLINE | REG_NOSUB | (ignore_case ? REG_ICASE : 0));
    pattern->is_regex = !error;
    if (!error)
        return true;
    char reason[128];
    regerror(error, &pattern->regex, reason, sizeof reason);
    return FAIL(diag, NOWHERE, "\"%s\" is not a regular expression: %s%s", text, reason,
                *text == '*' ? "; write .* for any text" : "");
}

bool pattern_matches(const struct pattern *pattern, const char *name)
{
    if (!pattern->text)
        return true;
    if (pattern->ignore_case ? strcasestr(name, pattern->text) : strstr(name, pattern->text))
        return true;
    return pattern->is_regex && regexec(&pattern->regex, name, 0, NULL, 0) == 0;
}

void pattern_clear(struct pattern *pattern)
{
    if (pattern->is_regex)
        regfree(&pattern->regex);
    *pattern = (struct pattern){0};
}
