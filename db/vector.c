#include "db/vector.h"

#include <math.h>
#include <string.h>

enum { SLOT_BYTES = 2, COUNT_BYTES = 4, DOUBLE_BYTES = 8 };

/* The flags byte of a measurement. With WIDE_COUNT, the number of samples takes COUNT_BYTES, not one byte.
 * With HAS_ERROR, a summary has its relative error in place of its standard deviation. */
enum {
    STATUS_MASK = 3,
    STATISTIC_SHIFT = 2,
    STATISTIC_MASK = 3,
    LATE_HASH = 16,
    WIDE_COUNT = 32,
    HAS_ERROR = 64
};

/* Writes `size` bytes of the value, little-endian whatever the host, and returns their end. */
static inline uint8_t *put_integer(uint8_t *out, uint64_t value, size_t size)
{
    const uint8_t bytes[] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                             (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
    memcpy(out, bytes, size);
    return out + size;
}

static uint8_t *put_double(uint8_t *out, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return put_integer(out, bits, DOUBLE_BYTES);
}

struct bytes pack_centres(struct arena *arena, const struct measurement *measurements, size_t count)
{
    uint8_t *start = arena_alloc(arena, count, SLOT_BYTES + DOUBLE_BYTES), *out = start;
    for (size_t i = 0; i < count; i++)
        out = put_double(put_integer(out, measurements[i].test % BLOCK_TESTS, SLOT_BYTES),
                         measurement_centre(&measurements[i]));
    return (struct bytes){start, (size_t)(out - start)};
}

static uint8_t *put_measurement(uint8_t *out, const struct measurement *measurement)
{
    const size_t count = measurement->samples.count;
    const uint32_t flags = measurement->status | measurement->statistic << STATISTIC_SHIFT |
                           (measurement->hash_is_late ? LATE_HASH : 0) |
                           (count > UINT8_MAX ? WIDE_COUNT : 0) |
                           (measurement->relative_error > 0 ? HAS_ERROR : 0);
    out = put_integer(out, measurement->test % BLOCK_TESTS, SLOT_BYTES);
    out = put_integer(out, flags, 1);
    out = put_integer(out, count, flags & WIDE_COUNT ? COUNT_BYTES : 1);
    if (measurement->statistic)
        out = put_double(put_integer(out, measurement->summary_size, COUNT_BYTES),
                         flags & HAS_ERROR ? (double)measurement->relative_error : measurement->stddev);
    for (size_t i = 0; i < count; i++)
        out = put_double(out, measurement->samples.items[i]);
    return out;
}

struct bytes pack_measurements(struct arena *arena, const struct measurement *measurements, size_t count)
{
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += SLOT_BYTES + 1 + 2 * COUNT_BYTES + (1 + measurements[i].samples.count) * DOUBLE_BYTES;
    uint8_t *start = NEW(arena, uint8_t, room), *out = start;
    for (size_t i = 0; i < count; i++)
        out = put_measurement(out, &measurements[i]);
    return (struct bytes){start, (size_t)(out - start)};
}

size_t packed_size_of_single_samples(size_t centres_size)
{
    return centres_size / (SLOT_BYTES + DOUBLE_BYTES) * (SLOT_BYTES + 1 + 1 + DOUBLE_BYTES);
}

struct bytes pack_binaries(struct arena *arena, const struct binary *binaries, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += SLOT_BYTES + strlen(binaries[i].hash) + 1;
    uint8_t *start = NEW(arena, uint8_t, size), *out = start;
    for (size_t i = 0; i < count; i++) {
        out = put_integer(out, binaries[i].test % BLOCK_TESTS, SLOT_BYTES);
        out = (uint8_t *)stpcpy((char *)out, binaries[i].hash) + 1;
    }
    return (struct bytes){start, size};
}

/* The next `size` bytes. If there are fewer, returns none and marks the vector as damaged. */
static inline struct bytes read_bytes(struct unpacking *from, uint64_t size)
{
    if (size > from->rest.size) {
        from->damaged = true;
        size = 0;
    }
    const struct bytes bytes = {from->rest.data, size};
    from->rest = (struct bytes){bytes.data + size, from->rest.size - size};
    return bytes;
}

static inline uint64_t read_integer(struct unpacking *from, size_t size)
{
    const struct bytes bytes = read_bytes(from, size);
    uint8_t b[8] = {0};
    if (bytes.size)
        memcpy(b, bytes.data, size);
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

static inline double read_double(struct unpacking *from)
{
    const uint64_t bits = read_integer(from, DOUBLE_BYTES);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Reads an item's slot. False at the end, or on damage, which includes a slot that does not rise. */
static inline bool read_slot(struct unpacking *from, uint32_t *slot)
{
    if (!from->rest.size)
        return false;
    *slot = (uint32_t)read_integer(from, SLOT_BYTES);
    from->damaged = from->damaged || *slot >= BLOCK_TESTS || *slot < from->next_slot;
    from->next_slot = *slot + 1;
    return !from->damaged;
}

static inline bool read_centre(struct unpacking *from, uint32_t *slot, double *centre)
{
    if (!read_slot(from, slot))
        return false;
    *centre = read_double(from);
    from->damaged = from->damaged || isinf(*centre);
    return !from->damaged;
}

bool unpack_centre(struct unpacking *from, uint32_t *slot, double *centre)
{
    return read_centre(from, slot, centre);
}

size_t unpack_centres(struct unpacking *from, uint32_t slots[BLOCK_TESTS], double centres[BLOCK_TESTS])
{
    struct unpacking position = *from; /* a copy, which the compiler can keep in registers */
    size_t count = 0;
    uint32_t slot;
    for (double centre; read_centre(&position, &slot, &centre); count++) { /* slots rise, so they fit */
        slots[count] = slot;
        centres[count] = centre;
    }
    *from = position;
    return count;
}

bool unpack_binary(struct unpacking *from, uint32_t *slot, const char **hash)
{
    if (!read_slot(from, slot))
        return false;
    *hash = (const char *)from->rest.data;
    read_bytes(from, strnlen(*hash, from->rest.size) + 1);
    return !from->damaged;
}

static inline bool read_measurement(struct unpacking *from, struct measurement *measurement,
                                    struct bytes *samples)
{
    *measurement = (struct measurement){.stddev = NAN};
    if (!read_slot(from, &measurement->test))
        return false;
    const uint64_t flags = read_integer(from, 1),
                   count = flags & WIDE_COUNT ? read_integer(from, COUNT_BYTES) : read_integer(from, 1);
    measurement->status = (enum status)(flags & STATUS_MASK);
    measurement->statistic = (enum statistic)(flags >> STATISTIC_SHIFT & STATISTIC_MASK);
    measurement->hash_is_late = flags & LATE_HASH;
    if (measurement->statistic) {
        measurement->summary_size = (uint32_t)read_integer(from, COUNT_BYTES);
        const double spread = read_double(from);
        if (!(flags & HAS_ERROR))
            measurement->stddev = spread;
        else if (spread > 0 && spread <= MAX_RELATIVE_ERROR)
            measurement->relative_error = (float)spread;
        else
            from->damaged = true;
        from->damaged = from->damaged || measurement->statistic >= STATISTIC_COUNT || count != 1;
    }
    *samples = read_bytes(from, count * DOUBLE_BYTES);
    return !from->damaged;
}

bool unpack_measurement(struct unpacking *from, struct measurement *measurement, struct bytes *samples)
{
    return read_measurement(from, measurement, samples);
}

size_t skip_measurements(struct unpacking *from, uint32_t slot)
{
    struct measurement measurement;
    struct bytes samples;
    for (struct unpacking next = *from; read_measurement(&next, &measurement, &samples); *from = next)
        if (measurement.test >= slot)
            return from->rest.size - next.rest.size;
    return 0;
}

bool unpack_samples(struct arena *arena, struct bytes samples, struct measurement *measurement)
{
    const struct scale scale = measurement->metric->scale;
    const size_t count = samples.size / DOUBLE_BYTES;
    struct unpacking from = {.rest = samples};
    double *values = NEW(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = scaled(read_double(&from), scale);
        if (!isfinite(values[i]))
            return false;
    }
    measurement->samples.items = values;
    measurement->samples.count = measurement->samples.capacity = count;
    measurement->stddev = scaled(measurement->stddev, scale);
    return true;
}
