#include "src/measure/pairs_batch.h"

#include <inttypes.h>
#include <math.h>

#include "src/export/redact.h"
#include "src/model/paired_run.h"

/* A command line or a commit's subject may hold any bytes, but a bundle only UTF-8. */
static const char *as_utf8(struct arena *arena, const char *text)
{
    enum { REPLACEMENT_CHARACTER = 0xfffd, REPLACEMENT_BYTES = 3 };
    char *valid = NEW(arena, char, REPLACEMENT_BYTES *strlen(text) + 1);
    for (char *out = valid; *text;) {
        const int32_t code = utf8_next(&text);
        out = utf8_put(out, code < 0 ? REPLACEMENT_CHARACTER : code);
    }
    return valid;
}

const char *pairs_machine_name(struct arena *arena, const char *name)
{
    if (!name || text_equal(name, "pairs"))
        return "pairs";
    return as_utf8(arena, ends_with(name, "-pairs") ? name : arena_printf(arena, "%s-pairs", name));
}

/* One side of a row, from which a comparison reaches the row's verdict again; NULL if the side has nothing.
 */
static struct measurement *side_measurement(struct arena *arena, const struct paired_row *row,
                                            enum pair_side side)
{
    const struct paired_side *latest = &row->sides[side];
    struct measurement *measurement = NEW(arena, struct measurement, 1);
    *measurement = (struct measurement){.metric = row->metric, .stddev = NAN};
    if (!(VERDICT_BIT(row->judgement.verdict) & VERDICTS_OF_SIDES)) {
        measurement->samples.items = row->values[side].items;
        measurement->samples.count = row->values[side].count;
        return measurement->samples.count ? measurement : NULL;
    }
    if (latest->presence == PRESENCE_MEASURED) {
        measurement->metric = latest->metric;
        *PUSH(arena, &measurement->samples) = latest->value;
    } else {
        measurement->status = STATUS_FAIL;
    }
    return latest->presence == PRESENCE_ABSENT ? NULL : measurement;
}

static struct paired_run describe_pairs(struct arena *arena, const char *id, double threshold,
                                        const struct paired_comparison *comparison)
{
    struct paired_run paired = {id, .tested_rows = MAX(comparison->tested_rows, 1), .threshold = threshold};
    for (size_t i = 0; i < comparison->rows.count; i++) {
        const struct paired_row *row = &comparison->rows.items[i];
        if (row->threshold != threshold && row->threshold != paired_run_threshold(&paired, row->metric))
            *PUSH(arena, &paired.exceptions) = (struct metric_threshold){row->metric->name, row->threshold};
    }
    return paired;
}

/* The keys have the prefix, so that no reader takes the run for part of that commit's history. */
static void add_origin_parameters(struct arena *arena, struct run *run, const struct pairs_origin *origin,
                                  const struct version *version)
{
    const struct parameter parameters[] = {
        {SCOPE_RUN, PAIRS_PARAMETER_PREFIX "commit", version->commit},
        {SCOPE_RUN, PAIRS_PARAMETER_PREFIX "subject", version->subject},
        {SCOPE_RUN, PAIRS_PARAMETER_PREFIX "program", origin->program},
        {SCOPE_RUN, PAIRS_PARAMETER_PREFIX "build", origin->build},
    };
    for (size_t i = 0; i < COUNT_OF(parameters); i++)
        if (parameters[i].value)
            *PUSH(arena, &run->parameters) =
                (struct parameter){SCOPE_RUN, parameters[i].key, as_utf8(arena, parameters[i].value)};
}

static void add_measurements(struct arena *arena, struct batch *batch, struct run *run,
                             const struct paired_comparison *comparison, enum pair_side side)
{
    for (size_t i = 0; i < comparison->rows.count; i++) {
        struct measurement *measurement = side_measurement(arena, &comparison->rows.items[i], side);
        if (!measurement)
            continue;
        measurement->test = intern(arena, &batch->tests, comparison->rows.items[i].test);
        *PUSH(arena, &run->results.measurements) = measurement;
    }
}

void batch_add_pairs(struct arena *arena, struct batch *batch, const struct pairs_origin *origin,
                     const struct paired_comparison *comparison)
{
    const char *id = arena_printf(arena, "%016" PRIx64, hash_word(origin->seed, batch->runs.count));
    struct paired_run paired = describe_pairs(arena, id, origin->threshold, comparison);
    batch->source = "benchtop run";
    batch->format = PAIRS_FORMAT;
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const struct version *version = &origin->versions->items[comparison->versions[side]];
        struct run *run = NEW(arena, struct run, 1);
        paired.is_new = side == SIDE_NEW;
        paired.failures = comparison->failures.alone[side];
        *run = (struct run){.machine = origin->machine,
                            .order = arena_printf(arena, "%s-%.8s %s", paired.is_new ? "new" : "old", id,
                                                  redact_paths(arena, as_utf8(arena, version->label))),
                            .time = origin->time};
        paired_run_add_parameters(arena, &paired, &run->parameters);
        add_origin_parameters(arena, run, origin, version);
        add_measurements(arena, batch, run, comparison, side);
        *PUSH(arena, &batch->runs) = run;
    }
}

void batch_add_profiles(struct arena *arena, struct batch *batch, const struct profiled_pair *pair)
{
    for (enum pair_side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const struct run *run = batch->runs.items[batch->runs.count - SIDE_COUNT + side];
        const struct new_profile_file *recorded = pair->sides[side].file;
        struct new_profile_file *file = NEW(arena, struct new_profile_file, 1);
        *file = (struct new_profile_file){recorded->entry, recorded->profile_file, recorded->bytes,
                                          recorded->size, .run = run};
        file->entry.machine = run->machine;
        file->entry.order = run->order;
        *PUSH(arena, &batch->new_profile_files) = file;
    }
}
