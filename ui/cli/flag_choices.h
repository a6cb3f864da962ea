/* The words that flags such as --format and --fail-on choose from, for parsing, errors and completion. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

/* The words that the flag called `name` takes, each in its first spelling. Empty if it takes any text. */
struct texts flag_choices(struct arena *arena, const char *name);

/* Always false. `diag` lists the `choices`, and suggests the closest to `value`. */
bool fail_not_one_of(struct arena *arena, const char *value, const struct texts *choices, struct diag *diag);

/* Finds the index of `value`, in any of its spellings, among the choices of the flag called `name`. */
bool flag_find_choice(struct arena *arena, const char *name, const char *value, int32_t *index,
                      struct diag *diag);

/* For each comma-separated word of `value`, sets the bit with its index among the flag's choices. */
bool flag_add_choices(struct arena *arena, const char *name, const char *value, uint32_t *set,
                      struct diag *diag);
