/* perf.data, which the installed perf turns into the text of `perf script`. Only that text is kept. */
#include <sys/stat.h>

#include "src/base/process.h"
#include "src/import/profiles/perf/empty_chains.h"
#include "src/import/profiles/perf/script.h"

/* Offsets in the file's header. A recording that perf wrote to a pipe has a header of 16 bytes. */
enum { HEADER_SIZE_AT = 8, FEATURES_AT = 72, HEADER_SIZE = 104, HAS_BUILD_IDS = 1 << 2 };
enum { MAX_CONFIG_BYTES = 1 << 20, MAX_MESSAGE_BYTES = 600 };

static bool recognise(const struct source *source)
{
    return (starts_with(source->text, "PERFILE2") || starts_with(source->text, "2ELIFREP")) &&
           strlen(source->text) < source->length;
}

/* Without build ids, perf takes symbols from whichever program now has the recorded path. */
static bool lacks_build_ids(const struct source *source)
{
    const uint8_t *bytes = (const uint8_t *)source->text;
    const size_t low_byte = *bytes == 'P' ? 0 : 7;
    return source->length < HEADER_SIZE || bytes[HEADER_SIZE_AT + low_byte] < HEADER_SIZE ||
           !(bytes[FEATURES_AT + low_byte] & HAS_BUILD_IDS);
}

/* The build-id cache, if the user's configuration moves it: the one setting that is used. Else NULL. */
static const char *configured_cache(struct arena *arena)
{
    static const char key[] = "buildid.dir=";
    const struct process child = {.arguments = (const char *[]){"perf", "config", "buildid.dir", NULL},
                                  .max_output_bytes = MAX_CONFIG_BYTES};
    struct process_result result;
    struct diag unused;
    return process_run(arena, &child, &result, &unused) && starts_with(result.output, key)
               ? trim(result.output + strlen(key))
               : NULL;
}

/* Whether perf finds the same bytes at the file's path, unlike those of a pipe or a compressed file. */
static bool is_plain_file(const struct file *file)
{
    struct stat status;
    return file->is_on_disk && stat(file->path, &status) == 0 && S_ISREG(status.st_mode) &&
           (size_t)status.st_size == file->size;
}

/* `option` may be NULL. */
static bool run_perf(struct arena *arena, const struct file *file, const char *option,
                     struct process_result *result, struct diag *diag)
{
    static const char *const variables[] = {"PERF_CONFIG=/dev/null", "DEBUGINFOD_URLS=", "LC_ALL=C", NULL};
    const bool is_plain = is_plain_file(file);
    const char *cache = configured_cache(arena);
    const char *input = arena_printf(arena, "--input=%s", is_plain ? file->path : "/dev/stdin");
    const char *const fields = "--fields=period,event,ip,sym,dso";
    const char *const with_cache[] = {"perf", "--buildid-dir", cache, "script", input, fields, option, NULL};
    const char *const without_cache[] = {"perf", "script", input, fields, option, NULL};
    const struct process child = {.arguments = cache ? with_cache : without_cache,
                                  .input = is_plain ? NULL : file->bytes,
                                  .input_size = is_plain ? 0 : file->size,
                                  .max_output_bytes = MAX_INPUT_BYTES,
                                  .variables = variables};
    return process_run(arena, &child, result, diag);
}

/* perf's messages as one line. */
static const char *join_lines(struct arena *arena, char *errors)
{
    struct texts lines = {0};
    for (char *line; (line = strsep(&errors, "\n"));)
        if (*(line = trim(line)))
            *PUSH(arena, &lines) = line;
    return texts_join(arena, &lines, " ");
}

/* Symbols and paths may hold any bytes, but the cache keeps text. */
static void replace_invalid_bytes(char *text, size_t size)
{
    for (char *at = text; at < text + size;) {
        const char *next = at + 1;
        if ((int8_t)*at <= 0 && (next = at, utf8_next(&next) <= 0)) {
            *at = '?';
            next = at + 1;
        }
        at += next - at;
    }
}

static void name_samples_without_stacks(struct arena *arena, const struct file *file,
                                        struct process_result *script)
{
    struct process_result leaves;
    struct diag unused; /* those samples then count as unknown, which gets a notice */
    if (!has_empty_chains(script->output) || !run_perf(arena, file, "--hide-call-graph", &leaves, &unused) ||
        leaves.status)
        return;
    replace_invalid_bytes(leaves.output, leaves.size);
    script->output = fill_empty_chains(arena, script->output, leaves.output);
    script->size = strlen(script->output);
}

static bool read_recording(const struct source *source, struct sink *sink, struct diag *diag)
{
    const struct location whole = WHOLE_FILE(source->path);
    struct process_result result;
    struct diag cause;
    if (!recognise(source))
        return FAIL(diag, whole, "is not a recording by perf");
    if (!run_perf(sink->arena, source->file, NULL, &result, &cause))
        return FAIL(diag, whole,
                    "a recording by perf; %s. Run `perf script > perf.txt` where it was recorded, and give "
                    "that file",
                    cause.text);
    const char *errors = join_lines(sink->arena, result.errors);
    if (result.status)
        return FAIL(diag, whole, "`perf script` failed with status %d%s%.*s", result.status,
                    *errors ? ": " : "", MAX_MESSAGE_BYTES, errors);
    if (!*skip_blanks(result.output))
        return FAIL(diag, whole, "`perf script` found no samples%s%.*s", *errors ? ": " : "",
                    MAX_MESSAGE_BYTES, errors);
    if (*errors)
        SINK_NOTICE(sink, whole, "perf says: %.*s", MAX_MESSAGE_BYTES, errors);
    if (lacks_build_ids(source))
        SINK_NOTICE(sink, whole,
                    "lists no build ids, so its symbols may be wrong if a program was rebuilt since");
    replace_invalid_bytes(result.output, result.size);
    name_samples_without_stacks(sink->arena, source->file, &result);
    const struct source script = {.path = arena_printf(sink->arena, "%s (perf script)", source->path),
                                  .text = result.output,
                                  .length = result.size,
                                  .options = source->options};
    return perf_script_format.read(&script, sink, diag);
}

/* Not `is_profile_file`, so that nothing in a cache or a bundle can have perf started. */
const struct format perf_data_format = {
    .name = "perf-data",
    .summary = "perf.data, by way of the installed perf",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = read_recording,
};
