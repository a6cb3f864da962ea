#include "src/model/names/short_names.h"

#include "src/base/text.h"
#include "src/model/names/jmh_name.h"

/* A table of BenchmarkDotNet names no class once it is renamed or pasted: "Lists.Sort(N=1)" is "Sort(N=1)".
 */
static const char *dotnet_method(struct arena *arena, const char *test)
{
    size_t start = strcspn(test, "( ");
    while (start && test[start - 1] != '.')
        start--;
    return arena_copy(arena, test + start);
}

static bool is_qualified_form(const char *full, const char *name)
{
    return strlen(full) > strlen(name) && ends_with(full, name) &&
           full[strlen(full) - strlen(name) - 1] == '.';
}

static bool dotnet_classes_agree(const char *a, const char *b)
{
    return is_qualified_form(a, b) || is_qualified_form(b, a);
}

const struct short_naming short_namings[SHORT_NAMING_COUNT] = {
    {"jmh-text", "JMH's short names", jmh_name_key, jmh_packages_agree},
    {"benchmarkdotnet", "classes named on one side only", dotnet_method, dotnet_classes_agree},
};

/* The names of one set that the other set lacks, by their keys. */
struct name_index {
    struct interner keys;
    VEC(struct texts) names; /* for each key */
};

static struct name_index index_unpaired(struct arena *arena, const struct short_naming *naming,
                                        const struct interner *names, const struct interner *others)
{
    struct name_index index = {0};
    for (size_t i = 0; i < names->keys.count; i++) {
        const char *name = names->keys.items[i].text;
        if (intern_find(others, name) >= 0)
            continue;
        const uint32_t number = intern(arena, &index.keys, naming->key(arena, name));
        struct texts *alike =
            number < index.names.count ? &index.names.items[number] : PUSH(arena, &index.names);
        *PUSH(arena, alike) = name;
    }
    return index;
}

/* The one of `candidates` that agrees with `name`; NULL if none does, or several do. */
static const char *only_match(const struct short_naming *naming, const struct texts *candidates,
                              const char *name)
{
    const char *match = NULL;
    for (size_t i = 0; i < candidates->count; i++) {
        if (!naming->agree(candidates->items[i], name))
            continue;
        if (match)
            return NULL;
        match = candidates->items[i];
    }
    return match;
}

const char **short_names_match(struct arena *arena, const struct short_naming *naming,
                               const struct interner *names, const struct interner *others)
{
    const char **matches = NEW(arena, const char *, names->keys.count);
    const struct name_index own = index_unpaired(arena, naming, names, others),
                            other = index_unpaired(arena, naming, others, names);
    for (size_t key = 0; other.names.count && key < own.names.count; key++) {
        const struct texts *alike = &own.names.items[key];
        const int64_t other_key = intern_find(&other.keys, own.keys.keys.items[key].text);
        for (size_t i = 0; other_key >= 0 && i < alike->count; i++) {
            const char *match = only_match(naming, &other.names.items[other_key], alike->items[i]);
            if (match && only_match(naming, alike, match))
                matches[intern_find(names, alike->items[i])] = match;
        }
    }
    return matches;
}
