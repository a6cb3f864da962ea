#include "tests/support/instrumented.h"

#include <inttypes.h>
#include <string.h>

#include "src/analysis/profile/parts.h"
#include "src/model/profile/temporal_traces.h"

struct profile_file read_instrumented(const char *path)
{
    size_t size;
    output_of("gzip -cdf <%s >unpacked", shell_quote(&scratch, path));
    char *bytes = read_file("unpacked", &size);
    const size_t bom_length = starts_with(bytes, "\xef\xbb\xbf") ? 3 : 0; /* imports drop a byte order mark */
    const struct profile_file_entry entry = {.source = path,
                                             .format = *bytes == '\xff' ? "llvm-indexed" : "llvm-text"};
    struct profile_file profile_file;
    struct diag diag;
    cr_assert(
        profile_file_read(&scratch, &entry, bytes + bom_length, size - bom_length, &profile_file, &diag),
        "%s", diag.text);
    return profile_file;
}

const struct function *instrumented_function(const struct profile *profile, const char *name)
{
    size_t i = 0;
    while (i < profile->functions.count && !text_equal(profile->functions.items[i].name, name))
        i++;
    cr_assert_lt(i, profile->functions.count, "no function %s", name);
    return &profile->functions.items[i];
}

static const char *function_line(const struct profile *profile, const struct function *function)
{
    const struct parts parts = list_parts(&scratch, profile, function);
    struct texts pieces = {0};
    *PUSH(&scratch, &pieces) = arena_printf(&scratch, "%s %s #%" PRIx64 " %s", profile->name, function->name,
                                            function->hash, heat_names[function->heat]);
    for (const struct part *part = parts.items; part < parts.items + parts.count; part++) {
        const char *detail = part->function ? part->function : part->text;
        *PUSH(&scratch, &pieces) =
            arena_printf(&scratch, "%s%s%s%s", part->label,
                         part->has_count ? arena_printf(&scratch, " = %" PRIu64, part->count) : "",
                         detail ? " " : "", detail ? detail : "");
    }
    return texts_join(&scratch, &pieces, " | ");
}

static const char *trace_line(const struct temporal_traces *traces, const struct temporal_trace *trace)
{
    struct texts names = {0};
    for (size_t i = 0; i < trace->count; i++)
        *PUSH(&scratch, &names) = traces->functions.items[trace->functions[i]].name;
    return arena_printf(&scratch, "trace of weight %" PRIu64 " among %" PRIu64 ": %s", trace->weight,
                        traces->runs_seen, texts_join(&scratch, &names, ", "));
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *instrumented_listing(const struct profile_file *profile_file)
{
    struct texts lines = {0};
    for (size_t p = 0; p < profile_file->profiles.count; p++) {
        const struct profile *profile = &profile_file->profiles.items[p];
        for (size_t i = 0; i < profile->functions.count; i++)
            *PUSH(&scratch, &lines) = function_line(profile, &profile->functions.items[i]);
    }
    sort_items(lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (size_t i = 0; profile_file->traces && i < profile_file->traces->traces.count; i++)
        *PUSH(&scratch, &lines) = trace_line(profile_file->traces, &profile_file->traces->traces.items[i]);
    return texts_join(&scratch, &lines, "\n");
}
