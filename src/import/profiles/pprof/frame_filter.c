#include "src/import/profiles/pprof/frame_filter.h"

#include <string.h>

#include "src/base/demangle.h"
#include "src/base/text.h"

enum { MAX_PATTERN_BYTES = 4096, MAX_OPERATORS = 200 };

/* No anchors, bounds, classes such as \d, flags, or repetition of more than one character. */
static bool is_plain(const char *pattern)
{
    size_t operators = 0;
    char previous = '(';
    for (const char *at = pattern; *at; at++) {
        if (strchr("{^$", *at) || (strchr("*+", *at) && strchr("()|*+?", previous)) ||
            (*at == '?' && strchr("(|*+?", previous)))
            return false;
        operators += strchr("(*+?", *at) != NULL;
        previous = *at;
        if (*at == '\\' && (!*++at || !strchr(".[](){}*+?|^$\\/:-", *at)))
            return false;
    }
    return strlen(pattern) <= MAX_PATTERN_BYTES && operators <= MAX_OPERATORS;
}

static bool compile(regex_t *regex, const char *pattern)
{
    return *pattern && is_plain(pattern) && regcomp(regex, pattern, REG_EXTENDED) == 0;
}

bool frame_filter_open(struct frame_filter *filter, const char *drop, const char *keep)
{
    filter->has_keep = compile(&filter->keep, keep);
    filter->has_drop = (filter->has_keep || !*keep) && compile(&filter->drop, drop);
    return filter->has_drop || !*drop;
}

void frame_filter_close(struct frame_filter *filter)
{
    if (filter->has_drop)
        regfree(&filter->drop);
    if (filter->has_keep)
        regfree(&filter->keep);
}

static bool matches_whole(const regex_t *regex, const char *text)
{
    regmatch_t match;
    return regexec(regex, text, 1, &match, 0) == 0 && match.rm_so == 0 && !text[match.rm_eo];
}

static const char *without_parameters(struct arena *arena, const char *name)
{
    const char *end = strchr(name, '(');
    while (end && (starts_with(end, "(anonymous namespace)") || starts_with(end, "()(")))
        end = strchr(end + 1, '(');
    return end ? arena_copy_part(arena, name, (size_t)(end - name)) : name;
}

bool frame_filter_drops(const struct frame_filter *filter, struct arena *scratch, const char *name)
{
    if (!filter->has_drop)
        return false;
    name = without_parameters(scratch, demangled(scratch, name));
    return matches_whole(&filter->drop, name) && !(filter->has_keep && matches_whole(&filter->keep, name));
}
