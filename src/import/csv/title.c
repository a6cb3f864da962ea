#include "src/import/csv/title.h"

#include <string.h>

#include "src/base/units.h"

#define DURATIONS "time|duration|latency|elapsed|runtime|walltime"

/* Each cuts the unit off the end of a title and returns it, or else returns NULL. */
static char *cut_bracketed_unit(char *name)
{
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"\uff08", "\uff09"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        char *open = NULL;
        for (char *at = name; *at && (at = strstr(at + 1, brackets[i][0])); open = at)
            continue;
        if (open && ends_with(name, brackets[i][1])) {
            name[strlen(name) - strlen(brackets[i][1])] = '\0';
            *open = '\0';
            return trim(open + strlen(brackets[i][0]));
        }
    }
    return NULL;
}

/* Only words that can be nothing but a unit: "time_min" is a minimum, and "ops_per_ms" a rate. */
static char *cut_trailing_unit(char *name)
{
    size_t end = strlen(name);
    while (end && !strchr("_ /", name[end - 1]))
        end--;
    char *unit = name + end;
    const bool is_rate = has_word(name, "per") || (strchr(name, '/') && !has_word(name, DURATIONS));
    if (end < 2 || is_rate || !is_one_of(unit, "ns|us|\u00b5s|ms|s|sec|secs|seconds|kB|MB|KiB|MiB") ||
        (is_one_of(unit, "s") && !has_word(name, DURATIONS)))
        return NULL;
    name[end - 1] = '\0';
    if (ends_with(name, " in") || ends_with(name, "_in") || ends_with(name, " /"))
        name[strlen(name) - (ends_with(name, "/") ? 2 : 3)] = '\0';
    return unit;
}

/* "Time (user)" and "Time (sys)" are told from "Time (ms)" later, by being twins. */
struct title title_split(struct arena *arena, const char *text)
{
    char *name = trim(arena_copy(arena, text));
    const char *unit = cut_bracketed_unit(name);
    unit = unit ? unit : cut_trailing_unit(name);
    char *space = strrchr(name, ' '), *word = space ? space + 1 : name;
    if (!unit && *word != '/' && strchr(word, '/') &&
        unit_parse(arena, word).known) { /* "ops/sec", "read MB/s" */
        if (!space)
            return (struct title){dimension_name(unit_parse(arena, word).base), word};
        *space = '\0';
        unit = word;
    }
    return (struct title){lowercase(trim(name)), unit ? unit : ""};
}

bool title_is_repeat(const char *name)
{
    static const char *const words[] = {"run", "sample", "trial", "iteration", "repetition", "rep", "try"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *number = starts_with(name, words[i]) ? name + strlen(words[i]) : "";
        number += strspn(number, " _-#");
        if (*number && !number[strspn(number, DIGITS)])
            return true;
    }
    return false;
}

bool title_takes_row_unit(const char *name)
{
    return title_is_repeat(name) ||
           has_word(name, DURATIONS "|mean|average|avg|median|min|max|p|stddev|stdev|sd|error|score|result");
}
