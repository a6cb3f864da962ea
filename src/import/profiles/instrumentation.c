#include "src/import/profiles/instrumentation.h"

#include <math.h>
#include <md5.h>
#include <string.h>

#include "src/analysis/profile/summary.h"

enum { CS_HASH_BIT = 60 }; /* set in the hash of a context-sensitive record */

uint64_t llvm_name_ref(const char *name)
{
    MD5_CTX context;
    uint8_t digest[MD5_DIGEST_LENGTH];
    MD5Init(&context);
    MD5Update(&context, (const uint8_t *)name, strlen(name));
    MD5Final(digest, &context);
    return read_little_endian(digest, sizeof(uint64_t));
}

static bool first_counter_counts_calls(uint32_t flags)
{
    return !(flags & INSTRUMENTED_COVERAGE) && /* IR otherwise puts it on whichever edge is cheapest */
           (!(flags & INSTRUMENTED_IR) || flags & INSTRUMENTED_ENTRY_FIRST);
}

void instrumentation_add(struct instrumentation *file, const char *name, uint64_t hash,
                         struct counters *counters)
{
    const bool is_context_sensitive = file->flags & INSTRUMENTED_IR && hash >> CS_HASH_BIT & 1;
    struct profile *profile = is_context_sensitive ? &file->context_sensitive : &file->plain;
    struct function *function = PUSH(file->arena, &profile->functions);
    *function = (struct function){.name = name, .hash = hash, .counters = counters};
    const uint64_t first = counters->counts[0];
    counters->marker = first == UINT64_MAX ? MARKER_HOT : first == UINT64_MAX - 1 ? MARKER_WARM : MARKER_NONE;
    if (counters->marker) {
        counters->count = 0;
        return;
    }
    uint64_t sum = 0, internal = 0;
    for (size_t i = 1; i < counters->count; i++) {
        sum = saturated_sum(sum, counters->counts[i]);
        internal = MAX(internal, counters->counts[i]);
    }
    function->has_count = true;
    function->count = saturated_sum(sum, first);
    function->hottest = MAX(internal, first);
    function->has_entries = first_counter_counts_calls(file->flags);
    function->entries = function->has_entries ? first : 0;

    struct profile_summary *summary = &profile->summary;
    summary->functions++;
    summary->counts += counters->count;
    summary->max_function_count = MAX(summary->max_function_count, first);
    summary->max_internal_count = MAX(summary->max_internal_count, internal);
}

/* Sets the profile's kind and summary, and each function's share and heat. */
static void finish_profile(struct arena *arena, struct profile *profile, enum profile_kind kind)
{
    profile->kind = kind;
    profile->name = profile_kind_names[kind];
    profile->has_hashes = true;

    struct arena scratch = {0};
    uint64_t *counts = NEW(&scratch, uint64_t, profile->summary.counts);
    size_t count = 0;
    double total = 0; /* unlike the summary's total, this cannot saturate */
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct function *function = &profile->functions.items[i];
        memcpy(counts + count, function->counters->counts, function->counters->count * sizeof *counts);
        count += function->counters->count;
        total += (double)function->count;
    }
    profile_summarise(arena, profile, counts, count);
    arena_release(&scratch);

    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        function->share = function->has_count && total > 0 ? (double)function->count / total : NAN;
        if (function->counters->marker == MARKER_HOT)
            function->heat = HEAT_HOT;
    }
}

void instrumentation_finish(struct instrumentation *file, const struct source *source, struct sink *sink)
{
    struct new_profile_file *added = sink_new_profile_file(sink, source);
    struct profile_file *profile_file = &added->profile_file;
    if (file->plain.functions.count || !file->context_sensitive.functions.count) {
        finish_profile(file->arena, &file->plain,
                       file->flags & INSTRUMENTED_IR ? PROFILE_IR : PROFILE_FRONT_END);
        *PUSH(file->arena, &profile_file->profiles) = file->plain;
    }
    if (file->context_sensitive.functions.count) {
        finish_profile(file->arena, &file->context_sensitive, PROFILE_CS_IR);
        *PUSH(file->arena, &profile_file->profiles) = file->context_sensitive;
    }
    if (file->traces.traces.count) {
        struct temporal_traces *traces = NEW(file->arena, struct temporal_traces, 1);
        *traces = file->traces;
        profile_file->traces = traces;
        added->entry.traces = (int64_t)traces->traces.count;
    }
}
