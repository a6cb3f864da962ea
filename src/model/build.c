#include "src/model/build.h"

#include <fnmatch.h>

#define UNSTATED "?"
#define WITHOUT "without"
#define WORD_SEPARATORS BLANKS "'\"[];"

/* The words of a parameter that count: those that match one of `wanted` and none of `unwanted`, which are
 * patterns for fnmatch() with a | between them. A word with a path never counts. */
struct build_part {
    const char *key, *wanted, *unwanted;
    bool is_name; /* its letter case does not matter */
};

#define IMPLEMENTATION                         \
    {                                          \
        "python_implementation", "*", "", true \
    }
#define COMPILER                                     \
    {                                                \
        "python_compiler", "GCC|Clang|MSC", "", true \
    }
#define JVM_NAME                                      \
    {                                                 \
        "vmName", "OpenJ9|Zing|Zero|Client", "", true \
    }
#define JVM_OPTIONS                                                                                \
    {                                                                                              \
        "jvmArgs", "-XX:*|-Xint|-Xcomp|-Xm[snx]*|-Xss*",                                           \
            "*File*|*Path=*|*FlightRecord*|-XX:On*|-XX:?Print*|-XX:?Unlock*|-XX:?HeapDump*", false \
    }

static const struct build_format {
    const char *name;
    struct build_part parts[MAX_BUILD_PARTS];
} build_formats[] = {
    {"pyperf",
     {IMPLEMENTATION,
      COMPILER,
      {"python_cflags", "-O*|-march=*|-fsanitize=*", "", false},
      {"python_config_args", "--enable-*|--disable-*|--with-*|--without-*",
       "*dir=*|*path=*|*version=*|*suffix=*|*-build-python*|*-ensurepip*|*-test-modules|*-option-checking",
       false}}},
    {"pytest-benchmark", {IMPLEMENTATION, COMPILER}},
    {"google-benchmark", {{"library_build_type", "*", "", true}}},
    {"go", {{"goos", "*", "", true}, {"goarch", "*", "", true}}},
    {"jmh", {JVM_NAME, JVM_OPTIONS}},
    {"jmh-log", {JVM_NAME, JVM_OPTIONS}},
};

static const struct build_part *find_part(const char *format, size_t part)
{
    for (size_t i = 0; part < MAX_BUILD_PARTS && i < COUNT_OF(build_formats); i++)
        if (text_equal(build_formats[i].name, format) && build_formats[i].parts[part].key)
            return &build_formats[i].parts[part];
    return NULL;
}

const char *build_key(const char *format, size_t part)
{
    const struct build_part *found = find_part(format, part);
    return found ? found->key : NULL;
}

static struct texts split(struct arena *arena, const char *text, const char *separators)
{
    struct texts words = {0};
    for (; *(text += strspn(text, separators)); text += strcspn(text, separators))
        *PUSH(arena, &words) = arena_copy_part(arena, text, strcspn(text, separators));
    return words;
}

static bool matches_any(const struct texts *patterns, const char *word)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (fnmatch(patterns->items[i], word, 0) == 0)
            return true;
    return false;
}

/* The words of `value` that count, sorted. To configure, --with-lto=yes is --with-lto. */
static const char *part_text(struct arena *arena, const struct build_part *part, const char *value)
{
    enum { MAX_WORDS = 64, MAX_WORD_BYTES = 64 };
    const struct texts words = split(arena, value, WORD_SEPARATORS), wanted = split(arena, part->wanted, "|"),
                       unwanted = split(arena, part->unwanted, "|");
    struct texts kept = {0};
    for (size_t i = 0; i < words.count && kept.count < MAX_WORDS; i++) {
        const char *word = words.items[i];
        const size_t length = strlen(word) - (ends_with(word, "=yes") ? strlen("=yes") : 0);
        if (length > MAX_WORD_BYTES || strpbrk(word, "/\\") || !matches_any(&wanted, word) ||
            matches_any(&unwanted, word))
            continue;
        char *copy = arena_copy_part(arena, word, length);
        texts_add_once(arena, &kept, part->is_name ? lowercase(copy) : copy);
    }
    texts_sort(&kept);
    return texts_join(arena, &kept, " ");
}

const char *build_from_parameters(struct arena *arena, const char *format,
                                  const struct parameters *parameters)
{
    struct texts parts = {0};
    for (const struct build_part *part; (part = find_part(format, parts.count));) {
        const char *value = parameters_find(parameters, part->key);
        *PUSH(arena, &parts) = value ? part_text(arena, part, value) : UNSTATED;
    }
    return parts.count ? texts_join(arena, &parts, "; ") : NULL;
}

bool build_is_described(const char *build)
{
    while (starts_with(build, UNSTATED "; "))
        build += strlen(UNSTATED "; ");
    return !text_equal(build, UNSTATED);
}

bool builds_agree(const char *a, const char *b)
{
    for (; a && b; a = strchr(a, ';'), b = strchr(b, ';')) {
        a += starts_with(a, "; ") ? strlen("; ") : *a == ';';
        b += starts_with(b, "; ") ? strlen("; ") : *b == ';';
        const size_t length = strcspn(a, ";");
        if (*a != *UNSTATED && *b != *UNSTATED && (length != strcspn(b, ";") || strncmp(a, b, length) != 0))
            return false;
        a += length;
        b += strcspn(b, ";");
    }
    return true;
}

static struct texts build_words(struct arena *arena, const char *build)
{
    return split(arena, build, "; " UNSTATED);
}

static size_t count_unstated(const char *build)
{
    size_t count = 0;
    for (; *build; build++)
        count += *build == *UNSTATED;
    return count;
}

/* Builds that state more parts come first, and then the shorter. */
static int compare_builds(const void *a, const void *b)
{
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    if (count_unstated(left) != count_unstated(right))
        return COMPARE(count_unstated(left), count_unstated(right));
    return strlen(left) != strlen(right) ? COMPARE(strlen(left), strlen(right)) : strcmp(left, right);
}

const char *plainest_build(const struct texts *builds)
{
    const char *plainest = NULL;
    for (size_t i = 0; i < builds->count; i++)
        if (build_is_described(builds->items[i]) &&
            (!plainest || compare_builds(&builds->items[i], &plainest) < 0))
            plainest = builds->items[i];
    return plainest;
}

/* The index of the first of `builds` that agrees with `build`; their count if none does. */
static size_t find_agreeing(const struct texts *builds, const char *build)
{
    size_t i = 0;
    while (i < builds->count && !builds_agree(builds->items[i], build))
        i++;
    return i;
}

/* The builds that get a machine each: no two of them agree, and every other build agrees with one. */
static struct texts distinct_builds(struct arena *arena, const struct texts *builds)
{
    struct texts sorted = {0}, distinct = {0};
    for (size_t i = 0; i < builds->count; i++)
        texts_add_once(arena, &sorted, builds->items[i]);
    sort_items(sorted.items, sorted.count, sizeof *sorted.items, compare_builds);
    for (size_t i = 0; i < sorted.count; i++)
        if (find_agreeing(&distinct, sorted.items[i]) == distinct.count)
            *PUSH(arena, &distinct) = sorted.items[i];
    return distinct;
}

/* The `words` that `others` has too if `are_shared`, and else those that it lacks. */
static struct texts select_words(struct arena *arena, struct texts words, struct texts others,
                                 bool are_shared)
{
    struct texts selected = {0};
    for (size_t i = 0; i < words.count; i++)
        if (texts_have(&others, words.items[i]) == are_shared)
            *PUSH(arena, &selected) = words.items[i];
    return selected;
}

static struct texts common_words(struct arena *arena, const struct texts *builds)
{
    struct texts common = build_words(arena, builds->items[0]);
    for (size_t i = 1; i < builds->count; i++)
        common = select_words(arena, common, build_words(arena, builds->items[i]), true);
    return common;
}

static const char *append_words(struct arena *arena, const char *name, struct texts words)
{
    return words.count ? arena_printf(arena, "%s %s", name, texts_join(arena, &words, " ")) : name;
}

/* `host` and the build's words beyond `reference`; and the words that it lacks, if that name is `taken`. */
static const char *name_build(struct arena *arena, const char *host, const char *build,
                              struct texts reference, const struct texts *taken)
{
    const struct texts words = build_words(arena, build),
                       lacking = select_words(arena, reference, words, false);
    const char *name = append_words(arena, host, select_words(arena, words, reference, false));
    if (lacking.count && (text_equal(name, host) || texts_have(taken, name)))
        return append_words(arena, arena_printf(arena, "%s " WITHOUT, name), lacking);
    return name;
}

const char **name_builds(struct arena *arena, const char *host, const struct texts *builds, const char *owner)
{
    const struct texts distinct = distinct_builds(arena, builds);
    if (!distinct.count)
        return NULL;
    const struct texts reference = owner ? build_words(arena, distinct.items[find_agreeing(&distinct, owner)])
                                         : common_words(arena, &distinct);
    struct texts distinct_names = {0};
    for (size_t i = 0; i < distinct.count; i++) {
        const char *name = name_build(arena, host, distinct.items[i], reference, &distinct_names);
        *PUSH(arena, &distinct_names) = name;
    }
    const char **names = NEW(arena, const char *, builds->count);
    for (size_t i = 0; i < builds->count; i++)
        names[i] = build_is_described(builds->items[i])
                       ? distinct_names.items[find_agreeing(&distinct, builds->items[i])]
                       : host;
    return names;
}

bool is_name_of_build(struct arena *arena, const char *machine, const char *host, const char *build)
{
    if (!starts_with(machine, host) || !strchr(" ", machine[strlen(host)]))
        return false;
    const struct texts foreign =
        select_words(arena, split(arena, machine + strlen(host), " "), build_words(arena, build), false);
    return !foreign.count || text_equal(foreign.items[0], WITHOUT) || count_unstated(build);
}
