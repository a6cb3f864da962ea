#include "src/import/harnesses/metric_names.h"

#include <string.h>
#include <strings.h>

#define MIDDLE_DOT "\u00b7"

bool names_revision(const char *key)
{
    char letters[32] = "";
    size_t length = 0;
    for (; *key && length + 1 < sizeof letters; key++)
        if (!strchr("_-. ", *key))
            letters[length++] = *key;
    return is_one_of(letters, "githash") ||
           is_one_of(letters + (strncasecmp(letters, "git", 3) == 0 ? 3 : 0),
                     "commit|commitid|commithash|commitsha|revision|rev|sha");
}

const char *as_metric_name(struct arena *arena, const char *label)
{
    char *name = NEW(arena, char, strlen(label) * sizeof "_percent" + 1), *out = name;
    bool is_apart = false;
    for (const char *at = label; *at; at++) {
        const char *word = *at == '/' ? "per" : *at == '%' ? "percent" : NULL;
        const bool is_dot = starts_with(at, MIDDLE_DOT);
        if (is_dot || !(word || is_letter(*at) || is_digit(*at) || (uint8_t)*at >= 0x80)) {
            at += is_dot;
            is_apart = true;
            continue;
        }
        if ((is_apart || word) && out > name)
            *out++ = '_';
        if (word)
            out = stpcpy(out, word);
        else
            *out++ = *at;
        is_apart = word != NULL;
    }
    return lowercase(name);
}

static bool is_name_part(char c)
{
    return is_letter(c) || is_digit(c) || c == '+' || (uint8_t)c > 0x7f;
}

const char *metric_of_label(struct arena *arena, const char *label)
{
    char *name = NEW(arena, char, strlen(label) + 1), *end = name;
    for (const char *c = label; *c; c++) {
        if (!is_name_part(*c))
            continue;
        if (end > name && !is_name_part(c[-1]))
            *end++ = '_';
        *end++ = (char)(*c == '+' ? 'p' : *c);
    }
    return lowercase(name);
}
