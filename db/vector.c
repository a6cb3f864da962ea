#include "db/vector.h"

#include <math.h>
#include <string.h>

enum { SLOT_BYTES = 2, COUNT_BYTES = 4, NUMBER_BYTES = 8 };

/* The flags byte of a measurement. */
enum { STATUS_MASK = 3, STATISTIC_SHIFT = 2, STATISTIC_MASK = 3, LATE_HASH = 16, WIDE_COUNT = 32 };

/* Little-endian, whatever the host. */
static inline uint8_t *put(uint8_t *out, uint64_t value, size_t size)
{
    const uint8_t bytes[] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                             (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
    memcpy(out, bytes, size);
    return out + size;
}

static uint8_t *put_number(uint8_t *out, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return put(out, bits, NUMBER_BYTES);
}

struct bytes pack_centres(struct arena *arena, const struct measurement *measurements, size_t count)
{
    uint8_t *start = arena_alloc(arena, count, SLOT_BYTES + NUMBER_BYTES), *out = start;
    for (size_t i = 0; i < count; i++)
        out = put_number(put(out, measurements[i].test % BLOCK_TESTS, SLOT_BYTES),
                         measurement_centre(&measurements[i]));
    return (struct bytes){start, (size_t)(out - start)};
}

static uint8_t *put_measurement(uint8_t *out, const struct measurement *measurement)
{
    const size_t count = measurement->samples.count;
    const uint32_t flags = measurement->status | measurement->statistic << STATISTIC_SHIFT |
                           (measurement->hash_is_late ? LATE_HASH : 0) | (count > UINT8_MAX ? WIDE_COUNT : 0);
    out = put(out, measurement->test % BLOCK_TESTS, SLOT_BYTES);
    out = put(out, flags, 1);
    out = put(out, count, flags & WIDE_COUNT ? COUNT_BYTES : 1);
    if (measurement->statistic)
        out = put_number(put(out, measurement->summarized, COUNT_BYTES), measurement->stddev);
    for (size_t i = 0; i < count; i++)
        out = put_number(out, measurement->samples.items[i]);
    return out;
}

struct bytes pack_measurements(struct arena *arena, const struct measurement *measurements, size_t count)
{
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += SLOT_BYTES + 1 + 2 * COUNT_BYTES + (1 + measurements[i].samples.count) * NUMBER_BYTES;
    uint8_t *start = NEW(arena, uint8_t, room), *out = start;
    for (size_t i = 0; i < count; i++)
        out = put_measurement(out, &measurements[i]);
    return (struct bytes){start, (size_t)(out - start)};
}

size_t size_of_single_samples(size_t centres_size)
{
    return centres_size / (SLOT_BYTES + NUMBER_BYTES) * (SLOT_BYTES + 1 + 1 + NUMBER_BYTES);
}

struct bytes pack_binaries(struct arena *arena, const struct binary *binaries, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += SLOT_BYTES + strlen(binaries[i].hash) + 1;
    uint8_t *start = NEW(arena, uint8_t, size), *out = start;
    for (size_t i = 0; i < count; i++)
        out = (uint8_t *)stpcpy((char *)put(out, binaries[i].test % BLOCK_TESTS, SLOT_BYTES),
                                binaries[i].hash) +
              1;
    return (struct bytes){start, size};
}

/* The next `size` bytes, or none if there are not that many. */
static inline struct bytes take_bytes(struct unpacking *from, uint64_t size)
{
    if (size > from->rest.size) {
        from->damaged = true;
        size = 0;
    }
    const struct bytes taken = {from->rest.data, size};
    from->rest = (struct bytes){taken.data + size, from->rest.size - size};
    return taken;
}

static inline uint64_t take(struct unpacking *from, size_t size)
{
    const struct bytes bytes = take_bytes(from, size);
    uint8_t b[8] = {0};
    if (bytes.size)
        memcpy(b, bytes.data, size);
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

static inline double take_number(struct unpacking *from)
{
    const uint64_t bits = take(from, NUMBER_BYTES);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline bool take_slot(struct unpacking *from, uint32_t *slot)
{
    if (!from->rest.size)
        return false;
    *slot = (uint32_t)take(from, SLOT_BYTES);
    from->damaged = from->damaged || *slot >= BLOCK_TESTS || *slot < from->next_slot;
    from->next_slot = *slot + 1;
    return !from->damaged;
}

bool unpack_centre(struct unpacking *from, uint32_t *slot, double *centre)
{
    if (!take_slot(from, slot))
        return false;
    *centre = take_number(from);
    from->damaged = from->damaged || isinf(*centre);
    return !from->damaged;
}

bool unpack_binary(struct unpacking *from, uint32_t *slot, const char **hash)
{
    if (!take_slot(from, slot))
        return false;
    *hash = (const char *)from->rest.data;
    take_bytes(from, strnlen(*hash, from->rest.size) + 1);
    return !from->damaged;
}

bool unpack_measurement(struct unpacking *from, struct measurement *measurement, struct bytes *samples)
{
    *measurement = (struct measurement){.stddev = NAN};
    if (!take_slot(from, &measurement->test))
        return false;
    const uint64_t flags = take(from, 1),
                   count = flags & WIDE_COUNT ? take(from, COUNT_BYTES) : take(from, 1);
    measurement->status = (enum status)(flags & STATUS_MASK);
    measurement->statistic = (enum statistic)(flags >> STATISTIC_SHIFT & STATISTIC_MASK);
    measurement->hash_is_late = flags & LATE_HASH;
    if (measurement->statistic) {
        measurement->summarized = (uint32_t)take(from, COUNT_BYTES);
        measurement->stddev = take_number(from);
        from->damaged = from->damaged || measurement->statistic >= STATISTIC_COUNT || count != 1;
    }
    *samples = take_bytes(from, count * NUMBER_BYTES);
    return !from->damaged;
}

bool unpack_samples(struct arena *arena, struct bytes samples, struct measurement *measurement)
{
    const struct scale scale = measurement->metric->scale;
    const size_t count = samples.size / NUMBER_BYTES;
    struct unpacking from = {.rest = samples};
    double *values = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = scaled(take_number(&from), scale);
        if (!isfinite(values[i]))
            return false;
    }
    measurement->samples.items = values;
    measurement->samples.count = measurement->samples.capacity = count;
    measurement->stddev = scaled(measurement->stddev, scale);
    return true;
}
