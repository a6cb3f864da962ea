#include "src/import/profiles/callgrind/names.h"

#include <inttypes.h>

#include "src/import/profiles/callgrind/scan.h"

struct callgrind_names names_open(const struct source *source, struct arena *arena, struct arena *scratch)
{
    struct callgrind_names names = {.source = source, .arena = arena, .scratch = scratch};
    intern(arena, &names.texts, "");
    intern(arena, &names.texts, "???");
    return names;
}

/* Where the name that `alias` stands for is kept. Tools count aliases up from 1, but need not. */
static uint32_t *find_alias(struct callgrind_names *names, enum name_kind kind, uint64_t alias)
{
    const bool is_large = alias > names->source->length / 8;
    const uint64_t key[] = {kind, alias};
    struct name_numbers *numbers = is_large ? &names->large_alias_names : &names->aliases[kind];
    const size_t index =
        is_large ? intern_bytes(names->scratch, &names->large_aliases, key, sizeof key) : (size_t)alias;
    while (numbers->count <= index)
        PUSH(names->scratch, numbers);
    return &numbers->items[index];
}

bool names_read(struct callgrind_names *names, const char *at, enum name_kind kind, uint32_t *name,
                struct diag *diag)
{
    uint64_t alias = 0;
    const char *bracket = *at == '(' ? parse_number(at + 1, &alias) : NULL;
    const bool has_alias = bracket && *bracket == ')';
    const char *text = has_alias ? skip_spaces(bracket + 1) : at;
    size_t length = strcspn(text, "\r\n");
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    if (length || !has_alias)
        *name = length ? intern_bytes(names->arena, &names->texts, text, length) : UNKNOWN_NAME;
    if (!has_alias)
        return true;
    uint32_t *kept = find_alias(names, kind, alias);
    *name = *kept = length ? *name : *kept;
    return *name != NO_NAME || kind == NAME_OBJECT || /* early versions left some objects unnamed */
           FAIL(diag, source_locate(names->source, at),
                "no earlier line says which name (%" PRIu64 ") stands for", alias);
}
