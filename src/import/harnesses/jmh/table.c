#include "src/import/harnesses/jmh/table.h"

#include <math.h>
#include <string.h>

bool jmh_parse_header(struct arena *arena, const char *line, struct jmh_header *header)
{
    if (!starts_with(line, "Benchmark") || !ends_with(line, "Units"))
        return false;
    const struct console_words titles = console_split(arena, line);
    size_t mode = 1;
    while (*console_word(&titles, mode) == '(' && ends_with(console_word(&titles, mode), ")"))
        mode++;
    if (!text_equal(console_word(&titles, mode), "Mode") ||
        !is_one_of(console_word(&titles, mode + 1), "Cnt|Samples") ||
        !is_one_of(console_word(&titles, mode + 2), "Score|Mean"))
        return false;
    *header = (struct jmh_header){titles, mode - 1};
    return true;
}

/* Whether the word can be what an encoding has made of "±", "±(99.9%)" or "≈". */
static bool is_sign(const char *word)
{
    return *word == '?' || *word == '+' || *word == '~' || (uint8_t)*word >= 0x80;
}

bool jmh_parse_score(struct arena *arena, const char *text, struct jmh_score *score)
{
    const struct console_words words = console_split(arena, text);
    double number;
    if (words.count < 2 || console_number(console_word(&words, words.count - 1), &number))
        return false;
    const size_t unit = words.count - 1;
    *score = (struct jmh_score){.error = NAN, .unit = console_word(&words, unit)};
    size_t next = unit > 1 && console_count(console_word(&words, 0), &score->count);
    const char *value = console_word(&words, next++), *after = console_word(&words, next);
    if (is_sign(value))
        return next + 1 == unit && (text_equal(after, "0") || starts_with(after, "10"));
    if (!console_number(value, &score->value))
        return false;
    next += next + 1 < unit && is_sign(after);
    return next == unit || (next + 1 == unit && console_number(console_word(&words, next), &score->error));
}

char *jmh_clean_label(char *label)
{
    for (char *at = label; *at; at++) {
        size_t length = 0;
        while ((uint8_t)at[length] >= 0x80)
            length++;
        if (at == label || starts_with(at + length, "p0.") || starts_with(at + length, "p1."))
            memset(at, ' ', length);
        at += length ? length - 1 : 0;
    }
    return label;
}

/* Whether the row's name, parameters and mode end where the header's columns do. */
static bool is_aligned(const struct jmh_header *header, const char *line, const struct console_words *words,
                       size_t mode)
{
    const struct console_word *titles = header->titles.items;
    if (words->items[mode].end != titles[header->parameter_count + 1].end)
        return false;
    for (size_t i = 1; i <= header->parameter_count; i++)
        if (titles[i].end < words->items[0].end || line[titles[i].end] != ' ')
            return false;
    return true;
}

/* A value may be empty or have spaces, so the columns tell the values apart where they are intact. */
static bool parse_parameters(struct arena *arena, const struct jmh_header *header, const char *line,
                             const struct console_words *words, size_t mode, struct jmh_benchmark *benchmark)
{
    const bool has_columns = header->parameter_count && is_aligned(header, line, words, mode);
    if (!has_columns && mode != header->parameter_count + 1)
        return false;
    size_t start = words->items[0].end;
    for (size_t i = 1; i <= header->parameter_count; i++) {
        const struct console_word title = header->titles.items[i];
        const size_t end = has_columns ? title.end : words->items[i].end;
        const char *value = trim(arena_copy_part(arena, line + start, end - start));
        *PUSH(arena, &benchmark->parameters) =
            (struct test_parameter){.key = arena_copy_part(arena, title.text + 1, strlen(title.text) - 2),
                                    .value = text_equal(value, "N/A") ? NULL : value};
        start = end;
    }
    return true;
}

/* Whether the text is CLASS.METHOD, with or without packages. */
static bool is_benchmark_name(const char *text)
{
    const char *dot = strrchr(text, '.');
    return dot && dot > text && dot[1] && !is_digit(dot[1]) && !strpbrk(text, "/\\()");
}

enum jmh_line jmh_parse_row(struct arena *arena, const struct jmh_header *header, const char *line,
                            struct jmh_row *row)
{
    char *label = arena_copy_part(arena, line, strcspn(line, " \t"));
    *row = (struct jmh_row){.benchmark.name = strsep(&label, ":")};
    if (!is_benchmark_name(row->benchmark.name) || text_equal(label, ""))
        return JMH_OTHER_TEXT;
    row->label = label ? jmh_clean_label(label) : NULL;
    const struct console_words words = console_split(arena, line);
    size_t mode = words.count - 1;
    while (mode && !jmh_is_mode(console_word(&words, mode)))
        mode--;
    row->benchmark.mode = console_word(&words, mode);
    const bool is_whole = mode && parse_parameters(arena, header, line, &words, mode, &row->benchmark) &&
                          jmh_parse_score(arena, line + words.items[mode].end, &row->score) &&
                          (label || jmh_is_primary_unit(arena, row->score.unit));
    return is_whole ? JMH_ROW : JMH_DAMAGED_ROW;
}
