#include "src/measure/program/test_filter.h"

#include "src/base/intern.h"
#include "src/model/names/go_name.h"
#include "src/model/names/jmh_name.h"

enum {
    MAX_FILTER_BYTES = 8000,    /* std::regex recurses over the alternatives */
    CRITERION_TITLE_BYTES = 97, /* Criterion.rs cuts a name after 100 bytes, at a character's start */
};

/* A pattern for the first `length` bytes of `name`. Brackets quote in every dialect. A character that cannot
 * stand in brackets everywhere, or that could end a quotation in a nested shell, becomes a wildcard. */
static const char *literal_pattern(struct arena *arena, const char *name, size_t length)
{
    char *pattern = NEW(arena, char, 3 * length + 1), *end = pattern;
    for (const char *c = name; c < name + length; c++) {
        if ((uint8_t)*c < ' ' || strchr("[]^\\'\"$`", *c))
            *end++ = '.';
        else
            end = stpcpy(end, strchr(".*+?(){}|", *c) ? (char[]){'[', *c, ']', '\0'} : (char[]){*c, '\0'});
    }
    return pattern;
}

/* Without the " #2" that a reader gives to a repeated name. */
static const char *plain_pattern(struct arena *arena, const char *test)
{
    const char *mark = strrchr(test, '#');
    if (!mark || mark == test || mark[-1] != ' ' || !mark[1] || mark[1 + strspn(mark + 1, DIGITS)])
        return literal_pattern(arena, test, strlen(test));
    return arena_printf(arena, "%s(%s)?", literal_pattern(arena, test, (size_t)(mark - 1 - test)), mark - 1);
}

/* Go matches each level of a name apart, and a pattern for one level selects all sub-benchmarks. */
static const char *go_pattern(struct arena *arena, const char *test)
{
    const char *name = go_name_without_package(test);
    return name ? literal_pattern(arena, name, strcspn(name, "/-")) : ".*";
}

/* JMH matches the method's full name, without parameters; our names may have shortened packages. */
static const char *jmh_pattern(struct arena *arena, const char *test)
{
    const char *name = jmh_name_key(arena, test);
    return arena_printf(arena, "(.*[.])?%s", literal_pattern(arena, name, strcspn(name, "/ ")));
}

static const char *criterion_pattern(struct arena *arena, const char *test)
{
    size_t length = CRITERION_TITLE_BYTES;
    if (strlen(test) <= length)
        return plain_pattern(arena, test);
    while (length && is_utf8_continuation(test[length]))
        length--;
    return arena_printf(arena, "%s.*", literal_pattern(arena, test, length));
}

static const struct naming {
    const char *format; /* how the names of the harness's formats start */
    const char *(*pattern)(struct arena *arena, const char *test);
} namings[] = {
    {"google-benchmark", plain_pattern}, /* ahead of "go" */
    {"go", go_pattern},
    {"jmh", jmh_pattern},
    {"cargo-bench", criterion_pattern},
    {"", plain_pattern},
};

const char *test_filter_for(struct arena *arena, const char *format, const struct texts *tests)
{
    const struct naming *naming = namings;
    while (!starts_with(format, naming->format))
        naming++;

    struct interner seen = {0};
    struct texts patterns = {0};
    size_t bytes = 0;
    for (size_t i = 0; tests && i < tests->count && bytes <= MAX_FILTER_BYTES; i++) {
        const char *pattern = naming->pattern(arena, tests->items[i]);
        if (intern(arena, &seen, pattern) < patterns.count)
            continue;
        *PUSH(arena, &patterns) = pattern;
        bytes += strlen(pattern) + 1;
    }
    return patterns.count && bytes <= MAX_FILTER_BYTES
               ? arena_printf(arena, "^(%s)$", texts_join(arena, &patterns, "|"))
               : ALL_TESTS_FILTER;
}
