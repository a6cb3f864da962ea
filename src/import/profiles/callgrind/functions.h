/* The functions of a callgrind file, and the profiles that their costs add up to. */
#pragma once

#include "src/base/intern.h"
#include "src/model/profile/line_costs.h"
#include "src/model/profile/profile.h"

/* A function as the file refers to it, by numbers of names. */
struct function_reference {
    uint32_t name;
    uint32_t place;  /* its source file, or else its object; "" if unknown */
    bool is_defined; /* by `fn=`, rather than only called */
};

/* Set the first two members and zero the rest. Until functions_resolve(), `costs` has numbers of references.
 */
struct callgrind_functions {
    struct line_costs *costs;
    const struct interner *names;
    VEC(struct function_reference) references;
    uint64_t name_bytes; /* the sizes of the references' names and places, added up */

    /* Most names have one place, which is found without hashing. Both have a reference's number + 1. */
    VEC(uint32_t) first_by_name, others;
    struct interner other_keys; /* a name and a place; they number `others` */

    struct function *items; /* with only names and calls */
    size_t count;
    const uint32_t *cycles; /* from find_call_cycles() */
};

/* The number of the reference, which is added if it is new. */
uint32_t functions_refer(struct arena *scratch, struct callgrind_functions *functions,
                         struct function_reference reference);

/* Decides which references are the same function, and gives the functions distinct names, in `arena`. */
void functions_resolve(struct arena *arena, struct arena *scratch, struct callgrind_functions *functions);

/* Fills in a profile that has its `event`, and its description from event_describe(). */
void functions_make_profile(struct arena *arena, const struct callgrind_functions *functions,
                            struct profile *profile);
