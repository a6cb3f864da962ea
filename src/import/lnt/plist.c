/* Recognises LNT's property lists, which no test runner writes any more, to say how to convert them. */
#include <string.h>

#include "src/import/format.h"

static bool contains(const struct source *source, const char *text)
{
    return memmem(source->text, source->length, text, strlen(text)) != NULL;
}

static bool recognise(const struct source *source)
{
    const bool is_plist =
        starts_with(source->text, "bplist0") || (source->text[0] == '<' && contains(source, "<plist"));
    return is_plist && (contains(source, "Machine") || contains(source, "machine")) &&
           (contains(source, "Run") || contains(source, "run"));
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct arena *arena = sink->arena;
    const char *path = source->path[0] == '-' ? arena_printf(arena, "./%s", source->path) : source->path;
    const size_t stem = strlen(path) - (ends_with(path, ".plist") ? strlen(".plist") : 0);
    return FAIL(diag, source_locate(source, source->text),
                "an LNT report as a property list; convert it with: lnt convert --to json %s %s",
                shell_quote(arena, path),
                shell_quote(arena, arena_printf(arena, "%.*s.json", (int)stem, path)));
}

const struct format lnt_plist_format = {
    .name = "lnt-plist", .kind = FORMAT_BINARY, .recognise = recognise, .read = refuse};
