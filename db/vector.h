/* Private to db/: the packed vectors of benchtop-cache(5). A vector is a blob with one run's centres or
 * measurements of one metric, or its binaries' hashes, for a block of tests. Unpacking checks every byte. */
#pragma once

#include "src/model/run.h"

/* A block is this many consecutive test ids: few enough that one test's history reads little else, and enough
 * that a whole run is a few rows. A test's index in its block is its slot. */
enum { BLOCK_TESTS = 512 };

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Each packs `count` > 0 items of one block, whose `test` members are the cache's test ids. */
struct bytes pack_centres(struct arena *arena, const struct measurement *measurements, size_t count);
struct bytes pack_measurements(struct arena *arena, const struct measurement *measurements, size_t count);
struct bytes pack_binaries(struct arena *arena, const struct binary *binaries, size_t count);

/* The size of the packed measurements that go with so many bytes of centres, if each is a single sample. */
size_t packed_size_of_single_samples(size_t centres_size);

/* A position in a vector. The unpack functions read one item, and return false at the end or on damage. */
struct unpacking {
    struct bytes rest;
    uint32_t next_slot; /* the lowest slot that may follow, since slots rise */
    bool damaged;
};

bool unpack_centre(struct unpacking *from, uint32_t *slot, double *centre);

/* Reads all remaining centres, as far as any damage, and returns their number. */
size_t unpack_centres(struct unpacking *from, uint32_t slots[BLOCK_TESTS], double centres[BLOCK_TESTS]);

/* `hash` points into the vector. */
bool unpack_binary(struct unpacking *from, uint32_t *slot, const char **hash);

/* Sets `test` to the slot, and every other member except the metric, the hash and the samples. The samples
 * stay packed, for unpack_samples(), since most callers want only some measurements. */
bool unpack_measurement(struct unpacking *from, struct measurement *measurement, struct bytes *samples);

/* Moves past the measurements before `slot`, and returns the size of the next. Returns 0, and stays before
 * the fault, if the bytes end or are damaged first. */
size_t skip_measurements(struct unpacking *from, uint32_t slot);

/* Sets the measurement's samples, and scales them and `stddev` to its metric's unit. False on damage. */
bool unpack_samples(struct arena *arena, struct bytes samples, struct measurement *measurement);
