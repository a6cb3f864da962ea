/* Makes profiles of call stacks: one for each metric, such as a sample type or an event, that a file has. */
#pragma once

#include "src/base/intern.h"
#include "src/model/profile/profile_file.h"

/* A stack is a number. The empty stack is 0, and stack_push() gives the others. */
enum { EMPTY_STACK = 0, MAX_STACK_DEPTH = 1000000 };

/* A zeroed builder is empty and ready. Release `scratch` in the end; a reader may use that arena too. */
struct stack_builder {
    struct arena scratch;
    struct interner names;
    VEC(struct stack_top) stacks; /* by a stack's number less 1 */
    struct stack_slot *slots;     /* a hash table of the stacks */
    size_t slot_count;
    VEC(struct stack_metric) metrics;
    const char *error; /* why a call failed; the reader adds the position */
};

/* Adds a metric and returns its number, which counts from 0. `description` has the `name`, which must outlive
 * the builder, and any of `unit`, `decimals`, `is_exact`, `names_files` and a `sample_size` for all stacks.
 */
size_t stack_add_metric(struct stack_builder *builder, struct profile description);

/* Makes stack_make_profiles() leave the metric out. */
void stack_drop_metric(struct stack_builder *builder, size_t metric);

/* The number of a function's name, which is copied. An empty name becomes "[unknown]". */
uint32_t stack_name(struct stack_builder *builder, const char *name, size_t length);

/* Makes `*stack` the stack in which its innermost frame calls the function `name`. Fails beyond
 * MAX_STACK_DEPTH. */
bool stack_push(struct stack_builder *builder, uint32_t *stack, uint32_t name);

struct stack_weight {
    uint64_t count;   /* in the metric's unit and decimals */
    uint64_t samples; /* how many samples make up `count`; 0 if that is unknown or the metric is exact */
};

/* Adds to the metric's count of a stack. An empty stack counts for "[unknown]". A metric's profile has only
 * the stacks that were counted for it, even if with 0. Fails if the metric's total exceeds 64 bits. */
bool stack_count(struct stack_builder *builder, size_t metric, uint32_t stack, struct stack_weight weight);

/* Appends a profile for each metric to `file`, in `arena`: the metric `first`, and then the others. */
void stack_make_profiles(struct stack_builder *builder, size_t first, struct arena *arena,
                         struct profile_file *file);
