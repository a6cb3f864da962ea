#include "src/measure/program/placeholders.h"

static const char *const placeholder_names[PLACEHOLDER_COUNT] = {"{out}", "{tests}"};

static int32_t placeholder_at(const char *text)
{
    for (int32_t i = 0; *text == '{' && i < PLACEHOLDER_COUNT; i++)
        if (starts_with(text, placeholder_names[i]))
            return i;
    return -1;
}

size_t placeholder_length(const char *text)
{
    const int32_t placeholder = placeholder_at(text);
    return placeholder < 0 ? 0 : strlen(placeholder_names[placeholder]);
}

/* Whether the word follows an option such as -c or -ec, which follows the name of a shell. */
static bool is_shell_command(const struct texts *words, size_t index)
{
    const char *option = index ? words->items[index - 1] : "";
    if (option[0] != '-' || option[1] == '-' || !ends_with(option, "c"))
        return false;
    for (size_t i = 0; i + 1 < index; i++) {
        const char *slash = strrchr(words->items[i], '/');
        if (is_one_of(slash ? slash + 1 : words->items[i], "sh|ash|bash|dash|ksh|zsh"))
            return true;
    }
    return false;
}

struct scanner {
    const char *next;
    bool is_shell;
    char quote; /* the open quotation mark, or NUL */
};

/* Moves to the start of the next placeholder and returns that; -1 at the end of the text. */
static int32_t scan_to_placeholder(struct scanner *scanner)
{
    for (; *scanner->next; scanner->next++) {
        const char c = *scanner->next;
        if (placeholder_at(scanner->next) >= 0)
            return placeholder_at(scanner->next);
        if (!scanner->is_shell)
            continue;
        if (scanner->quote != '\'' && ((c == '\\' && scanner->next[1]) || starts_with(scanner->next, "${")))
            scanner->next++;
        else if (c == scanner->quote)
            scanner->quote = '\0';
        else if (!scanner->quote && (c == '\'' || c == '"'))
            scanner->quote = c;
    }
    return -1;
}

bool words_have_placeholder(const struct texts *words, enum placeholder placeholder)
{
    for (size_t i = 0; i < words->count; i++) {
        struct scanner scanner = {words->items[i], .is_shell = is_shell_command(words, i)};
        for (int32_t found; (found = scan_to_placeholder(&scanner)) >= 0; scanner.next++)
            if (found == (int32_t)placeholder)
                return true;
    }
    return false;
}

/* Closes the open quotation, if any, around the quoted value. */
static const char *quoted_for_place(struct arena *arena, const struct scanner *scanner, const char *value)
{
    const char *quoted = scanner->is_shell ? shell_quote(arena, value) : value;
    return scanner->quote && !text_equal(quoted, value)
               ? arena_printf(arena, "%c%s%c", scanner->quote, quoted, scanner->quote)
               : quoted;
}

static const char *fill_word(struct arena *arena, struct scanner scanner,
                             const char *const values[PLACEHOLDER_COUNT])
{
    struct texts parts = {0};
    const char *rest = scanner.next;
    for (int32_t found; (found = scan_to_placeholder(&scanner)) >= 0; rest = scanner.next) {
        *PUSH(arena, &parts) = arena_copy_part(arena, rest, (size_t)(scanner.next - rest));
        *PUSH(arena, &parts) = quoted_for_place(arena, &scanner, values[found]);
        scanner.next += strlen(placeholder_names[found]);
    }
    return parts.count ? arena_printf(arena, "%s%s", texts_join(arena, &parts, ""), rest) : rest;
}

struct texts placeholders_fill(struct arena *arena, const struct texts *words,
                               const char *const values[PLACEHOLDER_COUNT])
{
    struct texts filled = {0};
    for (size_t i = 0; i < words->count; i++)
        *PUSH(arena, &filled) = fill_word(
            arena, (struct scanner){words->items[i], .is_shell = is_shell_command(words, i)}, values);
    return filled;
}
