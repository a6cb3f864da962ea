/* Files that only the tools that made them can read. The error names the command that converts them. */
#include <string.h>

#include "src/import/format.h"

static const struct converter {
    const char *what, *where_to_run, *command, *extension; /* the file's name follows `command` */
    const char *output_option;                             /* precedes the new file's name */
} raw = {"a raw profile", " where the program was built, with the llvm-profdata of that compiler",
         "llvm-profdata merge", "profdata", "-o"},
  sample = {"a binary sample profile", "", "llvm-profdata merge --sample --text", "proftext", "-o"},
  bitcode = {"LLVM bitcode", "", "llvm-dis", "ll", "-o"},
  legacy_pprof = {"a profile in one of pprof's legacy forms", " with the PROGRAM that was profiled",
                  "go tool pprof -proto PROGRAM", "pb.gz", ">"};

/* How each kind of file starts. In `magic`, `?` stands for any byte, and `_` for NUL. */
static const struct signature {
    const char *magic;
    const struct converter *converter;
    size_t version_at; /* the offset of the version's lowest byte; 0 for none */
    bool is_text;
} signatures[] = {
    {"\x81?forpl\xff", &raw, .version_at = 8},
    {"\xfflprof?\x81", &raw,
     .version_at = 15}, /* big-endian; matches an indexed profile, which is tried first */
    {"??\xd0\xb1\xf4\xc9\x94\xa8S", &sample, .version_at = 0},
    {"________\3_______________", &legacy_pprof,
     .version_at = 0}, /* gperftools' CPU profile, in 64-bit words */
    {"____\3_______", &legacy_pprof, .version_at = 0},
    {"heap profile: ", &legacy_pprof, .is_text = true},
    {"goroutine profile: total ", &legacy_pprof, .is_text = true},
    {"threadcreate profile: total ", &legacy_pprof, .is_text = true},
    {"--- heapz ", &legacy_pprof, .is_text = true},
    {"--- threadz ", &legacy_pprof, .is_text = true},
    {"--- mutex:", &legacy_pprof, .is_text = true},
    {"--- contention", &legacy_pprof, .is_text = true},
    {"BC\xc0\xde", &bitcode, .version_at = 0},
    {"\xde\xc0\x17\x0b", &bitcode, .version_at = 0}, /* in Apple's wrapper */
};

static bool has_magic(const struct source *source, const char *magic)
{
    for (size_t i = 0; magic[i]; i++)
        if (i == source->length ||
            (magic[i] != '?' && source->text[i] != (magic[i] == '_' ? '\0' : magic[i])))
            return false;
    return true;
}

/* The signature that the file starts with, or NULL. A binary file must also have a NUL, to rule out text. */
static const struct signature *find_signature(const struct source *source)
{
    for (const struct signature *signature = signatures; signature < signatures + COUNT_OF(signatures);
         signature++)
        if (has_magic(source, signature->magic) &&
            (signature->is_text || strlen(source->text) < source->length))
            return signature;
    return NULL;
}

static bool recognise(const struct source *source)
{
    return find_signature(source) != NULL;
}

static const char *shell_operand(struct arena *arena, const char *path)
{
    return shell_quote(arena, *path == '-' ? arena_printf(arena, "./%s", path) : path);
}

/* `name` with its extension replaced. A name with that extension gets a second, so the two differ. */
static const char *converted_name(struct arena *arena, const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    const size_t stem = dot && !is_one_of(dot + 1, extension) ? (size_t)(dot - name) : strlen(name);
    return arena_printf(arena, "%.*s.%s", (int)stem, name, extension);
}

static bool refuse(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct arena *arena = sink->arena;
    const struct signature *signature = find_signature(source);
    const struct converter *converter = signature->converter;
    const char *slash = strrchr(source->path, '/');
    char *name = arena_copy(arena, slash ? slash + 1 : source->path), *dot = strrchr(name, '.');
    const bool is_compressed = dot && is_one_of(dot, ".gz|.xz|.zst|.bz2");
    if (is_compressed)
        *dot = '\0';
    const bool is_on_disk = source->file->is_on_disk && !is_compressed;
    const char *input = is_on_disk ? source->path : name;
    const char *output = converted_name(arena, name, converter->extension);
    const char *version =
        signature->version_at && signature->version_at < source->length
            ? arena_printf(arena, " (version %d)", (uint8_t)source->text[signature->version_at])
            : "";
    return FAIL(diag, WHOLE_FILE(source->path), "%s%s; %sconvert it%s: `%s %s %s %s`", converter->what,
                version, is_on_disk ? "" : "save it as a plain file and ", converter->where_to_run,
                converter->command, shell_operand(arena, input), converter->output_option,
                shell_operand(arena, output));
}

const struct format unreadable_profile_format = {
    .name = "unreadable-profile",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = refuse,
};
