#include "src/import/harnesses/nvbench/sidecar.h"

#include <math.h>
#include <string.h>

#include "src/import/files/siblings.h"
#include "src/stats/summary.h"

static const double mean_tolerance = 1e-5; /* a fraction; float32 keeps seven digits */

static double little_endian_float(const char *bytes)
{
    uint32_t bits = 0;
    for (size_t i = sizeof bits; i--;)
        bits = bits << 8 | (uint8_t)bytes[i];
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The path's last two parts. Older files have the whole path as it was typed, perhaps on another machine. */
static const char *relative_name(struct arena *arena, const char *written)
{
    char *path = arena_copy(arena, written);
    for (char *backslash = path; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    return path_tail(path, 2);
}

const char *nvbench_load_sidecar(struct arena *arena, const struct file *json, const char *path, double count,
                                 double mean, struct sidecar *sidecar)
{
    const char *name = relative_name(arena, path);
    struct file file;
    if (!json || !sibling_find(arena, json, name, &file))
        return arena_printf(arena, "%.200s is not beside this file", name);
    if (!file.size || file.size % sizeof(float) || (double)file.size != count * sizeof(float))
        return arena_printf(arena, "%.200s has %zu bytes, but should have %.0f samples of 4", name, file.size,
                            count);

    sidecar->count = file.size / sizeof(float);
    sidecar->times = NEW(arena, double, sidecar->count);
    for (size_t i = 0; i < sidecar->count; i++)
        sidecar->times[i] = little_endian_float(file.bytes + i * sizeof(float));
    /* A file that was renamed still names its old sidecars, which the next run writes over. */
    if (fabs(mean_of(sidecar->times, sidecar->count) - mean) <= mean_tolerance * mean)
        return NULL;
    return arena_printf(arena, "%.200s has another mean than stated, so it is damaged or of another run",
                        name);
}

void nvbench_claim_sidecars(struct file_list *files, const struct import_options *options)
{
    (void)options;
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i];
        const char *name = path_tail(file->path, 1);
        file->is_claimed |= is_digit(*name) && text_equal(name + strspn(name, DIGITS), ".bin") &&
                            strstr(path_tail(file->path, 2), "-bin/");
    }
}
