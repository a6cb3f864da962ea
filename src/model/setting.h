/* What the user says of a series, overriding what its files say. */
#ifndef BENCHTOP_SETTING_H
#define BENCHTOP_SETTING_H

#include "src/model/machine.h"

struct setting {
    const char *key, *value;
    const char *machine, *test, *metric; /* each "" for any */
};

/* Of two that apply, the later holds. */
struct settings {
    struct setting *items;
    size_t count, capacity;
};

struct setting_key {
    const char *name;
    const char *values; /* as for is_one_of(); NULL for any text */
    void (*apply)(struct arena *arena, struct quantity *quantity, const char *value);
    bool is_percentage; /* and so means the same for every metric */
};

extern const struct setting_key setting_keys[]; /* a NULL name last */

/* Changes the machine's quantities, and gives it exceptions for the settings that name a test. */
void machine_settle(struct machine *machine, struct arena *arena, const struct settings *settings);

/* What one of the machine's quantities is for this test. */
const struct quantity *machine_quantity(const struct machine *machine, const struct quantity *quantity,
                                        const char *test);

#endif
