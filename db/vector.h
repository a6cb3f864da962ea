/* The packed vectors of benchtop-cache(5). Unpacking trusts nothing in them. */
#pragma once

#include "src/model/run.h"

/* A vector covers this many consecutive test ids: few enough that one test's history reads little
 * else, and enough that a whole run is a few rows. A test's place in its block is its slot. */
enum { BLOCK_TESTS = 512 };

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Each takes `count` > 0 items of one block, whose tests are ids of the cache. */
struct bytes pack_centres(struct arena *arena, const struct measurement *measurements, size_t count);
struct bytes pack_measurements(struct arena *arena, const struct measurement *measurements, size_t count);
struct bytes pack_binaries(struct arena *arena, const struct binary *binaries, size_t count);

/* The size of the packed measurements that go with so many bytes of centres, if each is a single sample. */
size_t size_of_single_samples(size_t centres_size);

/* Reads a vector item by item. Each call gives false at the end, or when the bytes are damaged. */
struct unpacking {
    struct bytes rest;
    uint32_t next_slot; /* slots rise */
    bool damaged;
};

bool unpack_centre(struct unpacking *from, uint32_t *slot, double *centre);

/* `hash` points into the bytes. */
bool unpack_binary(struct unpacking *from, uint32_t *slot, const char **hash);

/* Sets `test` to the slot, and all else but the quantity, the hash and the samples. Those stay
 * packed, for unpack_samples(), since most callers want only some. */
bool unpack_measurement(struct unpacking *from, struct measurement *measurement, struct bytes *samples);

/* Also brings the measurement to the unit of its quantity. False if the bytes are damaged. */
bool unpack_samples(struct arena *arena, struct bytes samples, struct measurement *measurement);
