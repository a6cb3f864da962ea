#include "src/base/path.h"

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/text.h"

enum { MAX_LINKS = 40, MAX_DESCRIPTOR_DIGITS = 9 };

const char *path_folder(struct arena *arena, const char *path)
{
    return arena_copy(arena, dirname(arena_copy(arena, path)));
}

const char *path_file_name(struct arena *arena, const char *path)
{
    return arena_copy(arena, basename(arena_copy(arena, path)));
}

static bool is_same_inode(const char *a, const char *b)
{
    struct stat left, right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

int path_descriptor(struct arena *arena, const char *path)
{
    const char *name = path_file_name(arena, path);
    const size_t digits = strspn(name, DIGITS);
    if (name[digits] || digits > MAX_DESCRIPTOR_DIGITS || !is_same_inode(path_folder(arena, path), "/dev/fd"))
        return -1;
    return (int)strtol(name, NULL, 10);
}

const char *path_follow_links(struct arena *arena, const char *path)
{
    for (size_t i = 0; i < MAX_LINKS && path_descriptor(arena, path) < 0; i++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0)
            break;
        const char *next = arena_copy_part(arena, link, (size_t)length);
        path = *next == '/' ? next : arena_printf(arena, "%s/%s", path_folder(arena, path), next);
    }
    return path;
}

bool is_same_destination(struct arena *arena, const char *a, const char *b)
{
    a = path_follow_links(arena, a);
    b = path_follow_links(arena, b);
    while (text_equal(path_file_name(arena, a), path_file_name(arena, b))) {
        a = path_folder(arena, a);
        b = path_folder(arena, b);
        if (access(a, F_OK) == 0 || is_one_of(a, ".|/"))
            return is_same_inode(a, b);
    }
    return false;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat status;
    return a && stat(a, &status) == 0 && S_ISREG(status.st_mode) && is_same_inode(a, b);
}

bool have_same_content(const char *a, const char *b)
{
    FILE *first = fopen(a, "rb"), *second = fopen(b, "rb");
    bool is_same = first && second;
    for (size_t size = BUFSIZ; is_same && size == BUFSIZ;) {
        char first_part[BUFSIZ], second_part[BUFSIZ];
        size = fread(first_part, 1, BUFSIZ, first);
        is_same = fread(second_part, 1, BUFSIZ, second) == size && !ferror(first) &&
                  memcmp(first_part, second_part, size) == 0;
    }
    if (first)
        fclose(first);
    if (second)
        fclose(second);
    return is_same;
}

bool is_stream(const char *path)
{
    struct stat status;
    return text_equal(path, "-") || starts_with(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}
