#include "src/import/files/expected_results.h"

#include <string.h>

#include "src/base/text.h"
#include "src/model/commit.h"

/* "out/go-4f70b26.txt" and "go-12.txt" give "go-#.txt". */
static const char *pattern_of(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *in = slash ? slash + 1 : path;
    char *pattern = NEW(arena, char, strlen(in) + 1);
    for (char *out = pattern; *in; out++) {
        const size_t hexadecimal = strspn(in, HEX_DIGITS);
        const size_t length = hexadecimal >= SHORTEST_HASH ? hexadecimal : strspn(in, DIGITS);
        *out = (char)(length ? '#' : *in);
        in += MAX(length, 1);
    }
    return pattern;
}

void expected_results_note(struct arena *arena, struct expected_results *expected, const char *path,
                           bool has_results)
{
    const uint32_t number = intern(arena, &expected->patterns, pattern_of(arena, path));
    struct named_alike *files =
        number < expected->files.count ? &expected->files.items[number] : PUSH(arena, &expected->files);
    if (has_results)
        *files = (struct named_alike){arena_copy(arena, path), NULL};
    else if (files->result)
        files->failure = arena_copy(arena, path);
}
