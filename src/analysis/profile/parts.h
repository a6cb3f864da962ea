/* What a function is made of, as far as its profile's kind tells. */
#pragma once

#include "src/model/profile/profile.h"

/* None for IR text. */
struct parts parts_of(struct arena *arena, const struct profile *profile, const struct function *function);

/* By kind, for parts_of(): */
struct parts counter_parts(struct arena *arena, const struct profile *profile,
                           const struct function *function);
struct parts line_parts(struct arena *arena, const struct profile *profile, const struct function *function);
struct parts call_parts(struct arena *arena, const struct profile *profile, const struct function *function);
struct parts instruction_parts(struct arena *arena, const struct profile *profile,
                               const struct function *function);

/* For those: a part with its share of `whole`, or with none if that is 0. */
struct part counted_part(const char *label, uint64_t count, uint64_t whole);
