#include "src/import/files/expected_results.h"

#include <string.h>

#include "src/base/text.h"
#include "src/model/commit.h"

/* The file's name with "#" for each number or hash: "out/go-4f70b26.txt" and "go-12.txt" give "go-#.txt". */
static const char *name_pattern(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/'), *in = slash ? slash + 1 : path;
    char *pattern = NEW(arena, char, strlen(in) + 1);
    for (char *out = pattern; *in; out++) {
        const size_t hexadecimal = strspn(in, HEX_DIGITS);
        const size_t length = hexadecimal >= MIN_COMMIT_DIGITS ? hexadecimal : strspn(in, DIGITS);
        *out = (char)(length ? '#' : *in);
        in += MAX(length, 1);
    }
    return pattern;
}

void expected_results_record(struct arena *arena, struct expected_results *expected, const char *path,
                             bool has_results)
{
    const uint32_t number = intern(arena, &expected->patterns, name_pattern(arena, path));
    struct similar_files *files =
        number < expected->files.count ? &expected->files.items[number] : PUSH(arena, &expected->files);
    if (has_results)
        *files = (struct similar_files){arena_copy(arena, path), NULL};
    else if (files->last_success)
        files->later_failure = arena_copy(arena, path);
}
