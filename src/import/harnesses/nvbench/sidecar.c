/* The samples of --jsonbin X.json: X.json-bin/N.bin holds a state's times as little-endian float32. */
#include <math.h>
#include <string.h>

#include "src/import/files/siblings.h"
#include "src/import/harnesses/nvbench/state.h"
#include "src/stats/summary.h"

static const double mean_tolerance = 1e-5; /* a fraction; float32 keeps seven digits */

static double float_at(const char *bytes)
{
    uint32_t bits = 0;
    for (size_t i = sizeof bits; i--;)
        bits = bits << 8 | (uint8_t)bytes[i];
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Older files have the path as it was typed, on another machine perhaps: only its end still holds. */
static const char *relative_name(struct arena *arena, const char *written)
{
    char *path = arena_copy(arena, written);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return path_tail(path, 2);
}

/* What is wrong with the sidecar, or NULL. */
static const char *load(struct arena *arena, const struct file *json, const cJSON *node, double mean,
                        struct sidecar *sidecar)
{
    const char *written = cJSON_GetStringValue(nvbench_datum(node, "filename"));
    double count;
    if (!written || !json_number(nvbench_datum(node, "size"), &count))
        return "NVBench could not write a file of samples";
    const char *name = relative_name(arena, written);
    struct file file;
    if (!json || !nearby_find(arena, json, name, &file))
        return arena_printf(arena, "%.200s is not beside this file", name);
    if (!file.size || file.size % sizeof(float) || (double)file.size != count * sizeof(float))
        return arena_printf(arena, "%.200s has %zu bytes, but should have %.0f samples of 4", name, file.size,
                            count);

    sidecar->count = file.size / sizeof(float);
    sidecar->times = NEW(arena, double, sidecar->count);
    for (size_t i = 0; i < sidecar->count; i++)
        sidecar->times[i] = float_at(file.bytes + i * sizeof(float));
    /* A file that was renamed still names its old sidecars, which the next run writes over. */
    if (fabs(mean_of(sidecar->times, sidecar->count) - mean) <= mean_tolerance * mean)
        return NULL;
    return arena_printf(arena, "%.200s has another mean than stated, so it is damaged or of another run",
                        name);
}

struct sidecar nvbench_sidecar(struct nvbench *reader, struct arena *arena, const cJSON *node, double mean)
{
    struct sidecar sidecar = {0};
    const char *fault = load(arena, reader->harness.source->file, node, mean, &sidecar);
    if (fault && !reader->lost_sidecars++) {
        reader->first_lost = node;
        reader->first_loss = arena_copy(reader->harness.sink->arena, fault);
    }
    return fault ? (struct sidecar){0} : sidecar;
}

void nvbench_report_lost_sidecars(const struct nvbench *reader)
{
    const size_t lost = reader->lost_sidecars;
    if (lost)
        SINK_NOTICE(reader->harness.sink, json_locate(reader->harness.source, reader->first_lost),
                    "used the summary in place of the samples for %zu state%s: %s", lost,
                    lost > 1 ? "s; for the first" : "", reader->first_loss);
}

/* Their bytes could be anything, so only the name tells. This covers X.json-freqs-bin too. */
void nvbench_claim_sidecars(struct shelf *shelf, const struct import_options *options)
{
    (void)options;
    for (size_t i = 0; i < shelf->count; i++) {
        struct file *file = &shelf->items[i];
        const char *name = path_tail(file->path, 1);
        file->is_claimed |= is_digit(*name) && text_equal(name + strspn(name, DIGITS), ".bin") &&
                            strstr(path_tail(file->path, 2), "-bin/");
    }
}
