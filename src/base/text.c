#include "src/base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"

bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

static char to_lower(char c)
{
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

/* Compares by hand: importers call this for most cells, and short words do not repay a library call. */
bool is_one_of(const char *text, const char *words)
{
    for (const char *word = words;; word++) {
        const char *rest = text;
        for (; *rest && *word != '|' && to_lower(*word) == to_lower(*rest); rest++)
            word++;
        if (!*rest && (*word == '|' || !*word))
            return true;
        while (*word && *word != '|')
            word++;
        if (!*word)
            return false;
    }
}

int32_t find_word(const char *text, const char *const *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (entries[i] && is_one_of(text, entries[i]))
            return (int32_t)i;
    return -1;
}

bool texts_have(const struct texts *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i], text))
            return true;
    return false;
}

void texts_add_once(struct arena *arena, struct texts *list, const char *text)
{
    if (!texts_have(list, text))
        *PUSH(arena, list) = text;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(struct texts *list)
{
    sort_items(list->items, list->count, sizeof *list->items, compare_texts);
}

char *texts_join(struct arena *arena, const struct texts *list, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + strlen(separator);
    char *joined = NEW(arena, char, size), *end = joined;
    for (size_t i = 0; i < list->count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
    return joined;
}

const char *join_first_names(struct arena *arena, struct texts names, size_t max_listed)
{
    const size_t count = names.count;
    names.count = MIN(count, max_listed);
    const char *list = texts_join(arena, &names, ", ");
    return count > max_listed ? arena_printf(arena, "%s and %zu more", list, count - max_listed) : list;
}

const char *shell_quote(struct arena *arena, const char *text)
{
    bool is_plain = *text != '\0';
    for (const char *c = text; *c; c++)
        is_plain =
            is_plain && (is_letter(*c) || is_digit(*c) || strchr("_-+./:@,", *c) || (*c == '=' && c > text));
    if (is_plain)
        return text;
    char *quoted = NEW(arena, char, 4 * strlen(text) + 3), *end = stpcpy(quoted, "'");
    for (; *text; text++)
        end = stpcpy(end, *text == '\'' ? "'\\''" : (char[]){*text, '\0'});
    *end = '\'';
    return quoted;
}

char *trim(char *text)
{
    text += strspn(text, BLANKS);
    while (starts_with(text, NO_BREAK_SPACE))
        text += 2 + strspn(text + 2, BLANKS);
    for (size_t length = strlen(text); length; text[length] = '\0') {
        if (strchr(BLANKS, text[length - 1]))
            length--;
        else if (ends_with(text, NO_BREAK_SPACE))
            length -= 2;
        else
            break;
    }
    return text;
}

char *lowercase(char *text)
{
    for (char *c = text; *c; c++)
        *c = to_lower(*c);
    return text;
}

int compare_digits(const char **a, const char **b)
{
    const char *left = *a, *right = *b;
    while (*left == '0')
        left++;
    while (*right == '0')
        right++;
    int sign = 0;
    for (; is_digit(*left) && is_digit(*right); left++, right++)
        sign = sign ? sign : *left - *right;
    sign = is_digit(*left) ? 1 : is_digit(*right) ? -1 : sign;
    for (*a = left; is_digit(**a);)
        ++*a;
    for (*b = right; is_digit(**b);)
        ++*b;
    return sign;
}

int compare_naturally(const char *a, const char *b)
{
    size_t same = 0; /* the common prefix, short of any number, which is compared whole */
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        same = is_digit(a[i]) ? same : i + 1;
    const char *left = a + same, *right = b + same;
    while (*left || *right) {
        const bool numbers = is_digit(*left) && is_digit(*right);
        const int sign = numbers ? compare_digits(&left, &right) : (uint8_t)*left++ - (uint8_t)*right++;
        if (sign)
            return sign;
    }
    return strcmp(a, b);
}

int32_t utf8_next(const char **text)
{
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *bytes = (*text)++;
    const uint8_t lead = (uint8_t)bytes[0];
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return -1;
    const size_t continuations = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    int32_t code = lead & (0x3f >> continuations);
    for (size_t i = 1; i <= continuations; i++) {
        if (!is_utf8_continuation(bytes[i]))
            return -1;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (code < smallest[continuations] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return -1;
    *text += continuations;
    return code;
}

bool has_word(const char *name, const char *words)
{
    while (*name) {
        char word[32] = "";
        size_t length = 0;
        while (is_letter(name[length]) && !(length && is_upper(name[length]) && !is_upper(name[length - 1])))
            length++;
        if (length && is_one_of(memcpy(word, name, MIN(length, sizeof word - 1)), words))
            return true;
        name += MAX(length, 1);
    }
    return false;
}

char *utf8_put(char *out, int32_t code)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int32_t continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[continuations] | code >> 6 * continuations);
    while (continuations--)
        *out++ = (char)(0x80 | (code >> 6 * continuations & 0x3f));
    return out;
}
