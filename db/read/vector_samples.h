/* Private to db/: fetches a vector's packed measurements, within a transaction. The bytes are valid until the
 * next call. A missing vector gives a position that is `damaged`. */
#pragma once

#include "db/sql.h"

struct unpacking open_all_samples(struct db *db, int64_t vector);

/* Has at least the measurement of `slot`, if the vector does. Reads the vector only that far, which on
 * average halves the pages that the history of one test needs. */
struct unpacking open_samples_of_slot(struct db *db, int64_t vector, uint32_t slot);
