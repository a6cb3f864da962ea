#include "src/model/path_order.h"

#include <string.h>

#include "src/base/path.h"
#include "src/base/text.h"

#define SEPARATORS "-_. "

const char *name_without_extensions(struct arena *arena, const char *path)
{
    char *name = arena_copy(arena, path_file_name(arena, path));
    for (char *dot; (dot = strrchr(name, '.')) && dot > name && is_letter(dot[1]) &&
                    (strlen(dot) <= 6 || is_one_of(dot, ".profdata|.proftext|.folded|.lntprof"));) {
        if ((strpbrk(dot, DIGITS) && !is_one_of(dot, ".bz2")) || is_one_of(dot, ".dev|.alpha|.beta|.pre|.rc"))
            break;
        *dot = '\0';
    }
    return name;
}

/* Like starts_with(), but a 9 in the pattern stands for any digit. */
static bool starts_with_pattern(const char *text, const char *pattern)
{
    for (; *pattern; text++, pattern++)
        if (*pattern == '9' ? !is_digit(*text) : *text != *pattern)
            return false;
    return true;
}

/* The path's folders, without "." and "..", and then the file's name. 2024/12/25 counts as one folder. */
static struct texts split_path(struct arena *arena, const char *path)
{
    struct texts parts = {0};
    for (const char *at = path; *(at += strspn(at, "/"));) {
        const size_t length =
            starts_with_pattern(at, "9999/99/99/") ? strlen("9999/99/99") : strcspn(at, "/");
        const char *part = arena_copy_part(arena, at, length);
        if (!is_one_of(part, ".|.."))
            *PUSH(arena, &parts) = part;
        at += length;
    }
    return parts;
}

bool paths_may_be_equal(const char *a, const char *b)
{
    struct arena arena = {0};
    struct texts left = split_path(&arena, a), right = split_path(&arena, b);
    while (left.count && right.count && text_equal(left.items[left.count - 1], right.items[right.count - 1]))
        left.count--, right.count--;
    arena_release(&arena);
    return !left.count || !right.count;
}

/* Whether the name starts with one of the words and then a number, as "run2" and "run-2" do for "run". */
static bool is_numbered_word(const char *name, const char *words)
{
    char word[16] = "";
    size_t length = 0;
    for (; is_letter(name[length]) && length + 1 < sizeof word; length++)
        word[length] = name[length];
    const char *number = name + length + strspn(name + length, SEPARATORS);
    return is_one_of(word, words) && is_digit(*number);
}

static bool is_repetition_name(const char *name)
{
    return is_numbered_word(name, "run|rep|repeat|repetition|trial|try|attempt|round|iter|iteration|sample");
}

static bool has_hash_or_date(const char *name)
{
    for (const char *word = name; *(word += strspn(word, SEPARATORS)); word += strcspn(word, SEPARATORS)) {
        const size_t length = strcspn(word, SEPARATORS);
        if (length >= 7 && strspn(word, HEX_DIGITS) == length)
            return true;
        if (starts_with_pattern(word, "9999-99-99") || starts_with_pattern(word, "9999/99/99") ||
            starts_with_pattern(word, "99999999T"))
            return true;
    }
    return false;
}

enum revision_likeness revision_likeness(const char *name)
{
    const char *version = name + (*name == 'v');
    if (has_hash_or_date(name) ||
        (is_digit(*version) && starts_with_pattern(version + strspn(version, DIGITS), ".9")))
        return LIKE_COMMIT;
    return is_digit(*name) || is_numbered_word(name, "r|v|rev|build|commit|nightly|pr|release") ||
                   is_one_of(name, "before|after|old|new|base|baseline|head")
               ? LIKE_NUMBER
               : LIKE_WORD;
}

/* A folder's name, or an archive's name without its extensions. */
static const char *label_of_folder(struct arena *arena, const char *folder)
{
    const char *extension = strrchr(folder, '.');
    return extension && is_one_of(extension, ".zip|.tar|.tgz|.txz|.gz|.xz|.zst|.bz2")
               ? name_without_extensions(arena, folder)
               : folder;
}

/* The folder at `index` of a split path as an order; no label if the file's name is more like a revision. */
static struct folder_order folder_as_order(struct arena *arena, const struct texts *parts, size_t index)
{
    const char *label = label_of_folder(arena, parts->items[index]);
    const char *file = name_without_extensions(arena, parts->items[parts->count - 1]);
    struct folder_order order = {label, revision_likeness(label), false};
    for (size_t i = index + 1; i < parts->count; i++) {
        const char *name = i + 1 < parts->count ? parts->items[i] : file;
        order.is_repeat =
            order.is_repeat || is_repetition_name(name) || (strlen(name) <= 2 && !name[strspn(name, DIGITS)]);
    }
    return revision_likeness(file) > order.likeness ? (struct folder_order){0} : order;
}

struct folder_order distinguishing_folder(struct arena *arena, const char *path, const char *other)
{
    const struct texts parts = split_path(arena, path), others = split_path(arena, other);
    struct folder_order best = {0};
    for (size_t depth = 2; depth <= MIN(parts.count, others.count); depth++) {
        const size_t index = parts.count - depth;
        if (text_equal(parts.items[index], others.items[others.count - depth]))
            continue;
        struct folder_order order = folder_as_order(arena, &parts, index);
        if (index && is_repetition_name(parts.items[index]) &&
            folder_as_order(arena, &parts, index - 1).likeness != LIKE_WORD)
            order = folder_as_order(arena, &parts, index - 1);
        if (!best.label || order.likeness > best.likeness)
            best = order;
    }
    return best;
}

static const char *join_parts(struct arena *arena, const struct texts *parts, size_t first, size_t end)
{
    return texts_join(arena, &(struct texts){parts->items + first, end - first, 0}, "/");
}

void path_patterns_add(struct path_patterns *patterns, const char *path, const char *label)
{
    struct arena scratch = {0};
    const struct texts parts = split_path(&scratch, path);
    size_t end = parts.count ? parts.count - 1 : 0;
    while (end && !text_equal(label_of_folder(&scratch, parts.items[end - 1]), label))
        end--;
    if (end) {
        intern(patterns->arena, &patterns->parents, join_parts(&scratch, &parts, 0, end - 1));
        intern(patterns->arena, &patterns->folders, join_parts(&scratch, &parts, 0, end));
        intern(patterns->arena, &patterns->tails, join_parts(&scratch, &parts, end, parts.count));
    }
    arena_release(&scratch);
}

struct folder_order path_patterns_match(const struct path_patterns *patterns, struct arena *arena,
                                        const char *path)
{
    const struct texts parts = split_path(arena, path);
    struct folder_order best = {0};
    int most_signs = 1;
    for (size_t i = 0; patterns->folders.keys.count && i + 1 < parts.count; i++) {
        const struct folder_order order = folder_as_order(arena, &parts, i);
        const int signs = 2 * (intern_find(&patterns->folders, join_parts(arena, &parts, 0, i + 1)) >= 0) +
                          (order.likeness != LIKE_WORD) +
                          (intern_find(&patterns->parents, join_parts(arena, &parts, 0, i)) >= 0) +
                          (intern_find(&patterns->tails, join_parts(arena, &parts, i + 1, parts.count)) >= 0);
        if (order.label && signs > most_signs) {
            best = order;
            most_signs = signs;
        }
    }
    return best;
}
