#include "src/model/names/jmh_name.h"

#define THREADS "/threads="

/* The length of the leading packages, with their dots. To JMH, a package is a part without capitals. */
static size_t packages_length(const char *test)
{
    size_t length = 0;
    for (size_t i = 0; test[i] && test[i] != '/' && !is_upper(test[i]); i++)
        if (test[i] == '.')
            length = i + 1;
    return length;
}

const char *jmh_name_key(struct arena *arena, const char *test)
{
    const char *name = test + packages_length(test), *last = strrchr(name, '/');
    return last && starts_with(last, THREADS) ? arena_copy_part(arena, name, (size_t)(last - name)) : name;
}

/* The start of the package whose dot is at `end` - 1. */
static size_t package_start(const char *test, size_t end)
{
    size_t start = end - 1;
    while (start && test[start - 1] != '.')
        start--;
    return start;
}

bool jmh_packages_agree(const char *a, const char *b)
{
    for (size_t a_end = packages_length(a), b_end = packages_length(b); a_end && b_end;) {
        const size_t a_start = package_start(a, a_end), b_start = package_start(b, b_end);
        const size_t shorter = MIN(a_end - a_start, b_end - b_start); /* with the dot */
        if (strncmp(a + a_start, b + b_start, shorter == strlen("o.") ? 1 : shorter) != 0)
            return false;
        a_end = a_start;
        b_end = b_start;
    }
    return true;
}
