#include "ui/draw/visible.h"

#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "src/base/text.h"

enum { MAX_COMBINING_MARKS = 2, MAX_ESCAPE_LENGTH = 4 /* per byte replaced */ };

static enum charset chosen_charset; /* set once for the process, like the locale */
static bool is_braille_off;         /* likewise */

/* ASCII for the Unicode signs of the interface. The signs of plots must stay one cell wide. */
static const struct ascii_fallback {
    const char *sign, *ascii;
} ascii_fallbacks[] = {
    {"▁", "_"}, {"▂", "."}, {"▃", ":"}, {"▄", "-"},  {"▅", "="},  {"▆", "+"}, {"▇", "*"},
    {"█", "#"}, {"▒", "="}, {"─", "-"}, {"═", "="},  {"┊", "!"},  {"│", "|"}, {"├", "|"},
    {"┤", "|"}, {"└", "+"}, {"●", "*"}, {"○", "o"},  {"·", "."},  {"×", "x"}, {"▲", "^"},
    {"△", "L"}, {"▼", "v"}, {"↑", "^"}, {"↓", "v"},  {"‹", "<"},  {"›", ">"}, {"…", "~"},
    {"µ", "u"}, {"≠", "#"}, {"√", "/"}, {"±", "+-"}, {"→", "->"}, {"▸", ">"}, {"▏", "|"},
    {"■", "#"}, {"►", ">"}, {"━", "="}, {"┬", "+"},  {"◆", "@"},  {"≈", "~"}, {"┼", "+"},
};

static bool locale_is_utf8(void)
{
    return text_equal(nl_langinfo(CODESET), "UTF-8");
}

/* Whether the environment asks for UTF-8, though the host may lack that locale. */
static bool environment_names_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return strcasestr(name, "UTF-8") || strcasestr(name, "utf8");
    }
    return false;
}

enum charset charset_choose(bool wants_ascii, bool is_terminal)
{
    const bool is_utf8 = setlocale(LC_CTYPE, "") && locale_is_utf8();
    const bool user_has_utf8 = is_utf8 || environment_names_utf8();
    if (!is_utf8 && (user_has_utf8 || !is_terminal))
        setlocale(LC_CTYPE, "C.UTF-8");
    if (wants_ascii || !locale_is_utf8())
        chosen_charset = CHARSET_ASCII;
    else
        chosen_charset = user_has_utf8 ? CHARSET_UNICODE : CHARSET_MIXED;
    return chosen_charset;
}

void braille_choose(bool is_unwanted, bool is_terminal)
{
    const char *setting = getenv("BENCHTOP_NO_BRAILLE"), *type = getenv("TERM");
    is_braille_off =
        is_unwanted || (setting && *setting) || (is_terminal && type && starts_with(type, "linux"));
}

enum line_signs line_signs_in_use(void)
{
    return chosen_charset != CHARSET_UNICODE ? LINES_OF_ASCII
           : is_braille_off                  ? LINES_OF_BLOCKS
                                             : LINES_OF_BRAILLE;
}

bool is_control(int32_t code)
{
    static const int32_t ranges[][2] = {
        {0, 0x1f},        {0x7f, 0x9f},     {0xad, 0xad},     {0x61c, 0x61c},   {0x200b, 0x200f},
        {0x2028, 0x202e}, {0x2060, 0x206f}, {0xfeff, 0xfeff}, {0xfff9, 0xfffb}, {0xe0000, 0xe007f},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

int32_t code_width(int32_t code)
{
    return code < 0x80 ? 1 : wcwidth((wchar_t)code);
}

int32_t visible_width(const char *shown)
{
    int32_t width = 0;
    while (*shown)
        width += visible_next(&shown).width;
    return width;
}

/* The ASCII for the sign that starts at `character`; NULL if that is not one of our signs. */
static const char *find_ascii_fallback(const char *character)
{
    for (size_t i = 0; (uint8_t)*character >= 0x80 && i < COUNT_OF(ascii_fallbacks); i++)
        if (starts_with(character, ascii_fallbacks[i].sign))
            return ascii_fallbacks[i].ascii;
    return NULL;
}

/* Writes an escape such as \n, \x1b or \u202e for the character `code`, and returns its end. `byte` is the
 * first byte of the character, and is shown instead if that is not UTF-8, for which `code` is negative. */
static char *put_escape(char *out, int32_t code, uint8_t byte)
{
    static const char named[] = "\t\n\r", names[] = "tnr";
    const char *name = strchr(named, byte);
    const size_t room = sizeof "\\U0010ffff";
    if (name)
        return out + snprintf(out, room, "\\%c", names[name - named]);
    if (code < 0x80)
        return out + snprintf(out, room, "\\x%02x", byte);
    return out + snprintf(out, room, code <= 0xffff ? "\\u%04x" : "\\U%08x", (uint32_t)code);
}

/* The width of a text that has only printable ASCII and, in Unicode, the bars of sparklines, as most of a
 * table does; -1 for any other. */
static inline int32_t plain_width(const char *text, enum charset charset)
{
    for (int32_t width = 0;; width++) {
        if (*text >= ' ' && *text <= '~')
            text++;
        else if (starts_with_bar(text) && charset == CHARSET_UNICODE)
            text += BAR_BYTES;
        else
            return *text ? -1 : width;
    }
}

/* visible() in `charset`. Only `checks_widths` escapes surplus combining marks and unknown widths. */
static const char *make_visible(struct arena *arena, const char *text, enum charset charset,
                                bool checks_widths)
{
    if (plain_width(text, charset) >= 0)
        return text;
    char *shown = NEW(arena, char, strlen(text) * MAX_ESCAPE_LENGTH + 1), *out = shown;
    for (int32_t marks = MAX_COMBINING_MARKS; *text;) {
        const char *start = text, *fallback = charset == CHARSET_UNICODE ? NULL : find_ascii_fallback(text);
        const int32_t code = utf8_next(&text), width = checks_widths && code > 0 ? code_width(code) : 1;
        marks = width == 0 ? marks + 1 : 0;
        if (fallback)
            out = stpcpy(out, fallback);
        else if (code < 0 || is_control(code) || width < 0 || marks > MAX_COMBINING_MARKS ||
                 (charset == CHARSET_ASCII && code >= 0x80))
            out = put_escape(out, code, (uint8_t)*start);
        else
            out = stpncpy(out, start, (size_t)(text - start));
    }
    return shown;
}

const char *visible(struct arena *arena, const char *text)
{
    return make_visible(arena, text, chosen_charset, true);
}

struct measured_text measure_text(struct arena *arena, const char *text)
{
    const int32_t width = plain_width(text, chosen_charset);
    const char *shown = width < 0 ? visible(arena, text) : text;
    return (struct measured_text){shown, width < 0 ? visible_width(shown) : width};
}

const char *visible_utf8(struct arena *arena, const char *text)
{
    return make_visible(arena, text, CHARSET_UNICODE, false);
}
