/* Files that only the tools that made them can read. We recognise them to say what converts them. */
#include <string.h>

#include "src/import/format.h"

static const struct remedy {
    const char *what, *where, *command, *extension; /* the command goes on with the file's name */
    const char *output;                             /* what leads from there to the new file's name */
} raw = {"a raw profile", " where the program was built, with the llvm-profdata of that compiler",
         "llvm-profdata merge", "profdata", "-o"},
  sample = {"a binary sample profile", "", "llvm-profdata merge --sample --text", "proftext", "-o"},
  bitcode = {"LLVM bitcode", "", "llvm-dis", "ll", "-o"},
  perf = {"a recording by perf", " where it was recorded", "perf script report stackcollapse -i", "folded",
          ">"};

/* `?` stands for any byte. */
static const struct signature {
    const char *magic;
    const struct remedy *remedy;
    size_t version_at; /* the offset of its lowest byte; 0 for none */
} signatures[] = {
    {"\x81?forpl\xff", &raw, 8},
    {"\xfflprof?\x81", &raw, 15}, /* big-endian; an indexed profile looks like it, and is tried first */
    {"??\xd0\xb1\xf4\xc9\x94\xa8S", &sample, 0},
    {"BC\xc0\xde", &bitcode, 0},
    {"\xde\xc0\x17\x0b", &bitcode, 0}, /* in Apple's wrapper */
    {"PERFILE2", &perf, 0},
    {"2ELIFREP", &perf, 0},
};

static bool has_magic(const char *text, const char *magic)
{
    for (; *magic; text++, magic++)
        if (!*text || (*magic != '?' && *magic != *text))
            return false;
    return true;
}

/* Each has a NUL early on, which a text that starts with the same letters has not. */
static const struct signature *signature_of(const struct source *source)
{
    for (const struct signature *signature = signatures; signature < signatures + COUNT_OF(signatures);
         signature++)
        if (has_magic(source->text, signature->magic) && strlen(source->text) < source->length)
            return signature;
    return NULL;
}

static bool recognise(const struct source *source)
{
    return signature_of(source) != NULL;
}

static const char *as_operand(struct arena *arena, const char *path)
{
    return shell_quote(arena, *path == '-' ? arena_printf(arena, "./%s", path) : path);
}

/* Extensions prove nothing, so the new one may be the old one; the command must not overwrite its input. */
static const char *converted_name(struct arena *arena, const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    const size_t stem = dot && !is_one_of(dot + 1, extension) ? (size_t)(dot - name) : strlen(name);
    return arena_printf(arena, "%.*s.%s", (int)stem, name, extension);
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct arena *arena = sink->arena;
    const struct signature *signature = signature_of(source);
    const struct remedy *remedy = signature->remedy;
    const char *slash = strrchr(source->path, '/');
    char *name = arena_copy(arena, slash ? slash + 1 : source->path), *dot = strrchr(name, '.');
    const bool is_compressed = dot && is_one_of(dot, ".gz|.xz|.zst|.bz2");
    if (is_compressed)
        *dot = '\0';
    const bool is_on_disk = source->file->is_on_disk && !is_compressed;
    const char *input = is_on_disk ? source->path : name;
    const char *output = converted_name(arena, name, remedy->extension);
    const char *version =
        signature->version_at && signature->version_at < source->length
            ? arena_printf(arena, " (version %d)", (uint8_t)source->text[signature->version_at])
            : "";
    return FAIL(diag, WHOLE_FILE(source->path), "%s%s; %sconvert it%s: `%s %s %s %s`", remedy->what, version,
                is_on_disk ? "" : "save it as a plain file and ", remedy->where, remedy->command,
                as_operand(arena, input), remedy->output, as_operand(arena, output));
}

const struct format unreadable_profile_format = {
    .name = "unreadable-profile",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = refuse,
};
