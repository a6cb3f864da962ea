#include "src/base/shell_words.h"

/* Whether a backslash takes away the meaning of the character after it, within `quote` or with '\0' none. */
static bool is_escapable(char quote, char next)
{
    return next && (!quote || (quote == '"' && strchr("\"\\$`", next)));
}

static bool is_special(char quote, char character, bool starts_word)
{
    if (quote)
        return quote == '"' && strchr("$`", character);
    return strchr("$`;&|<>()", character) || (starts_word && strchr("~#", character));
}

/* Copies the word at `*line` to `out`, without its quotes, and moves past the word. */
static bool read_word(const char **line, char *out, struct diag *diag)
{
    const char *at = *line;
    char quote = '\0';
    for (; *at && (quote || !strchr(BLANKS, *at)); at++) {
        if (*at == '\\' && is_escapable(quote, at[1]))
            *out++ = *++at;
        else if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '\'' || *at == '"'))
            quote = *at;
        else if (is_special(quote, *at, at == *line))
            return FAIL(diag, NOWHERE, "no shell reads this line, so %c must be in single quotes", *at);
        else
            *out++ = *at;
    }
    *line = at;
    return !quote || FAIL(diag, NOWHERE, "a quote (%c) is not closed", quote);
}

bool shell_split(struct arena *arena, const char *line, struct texts *words, struct diag *diag)
{
    *words = (struct texts){0};
    while (*(line = skip_blanks(line))) {
        char *word = NEW(arena, char, strlen(line) + 1);
        if (!read_word(&line, word, diag))
            return false;
        *PUSH(arena, words) = word;
    }
    return true;
}
