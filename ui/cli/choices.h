/* The fixed words that some flags take, for parsing and for completion. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

/* The choices of the flag called `name`, each in its first spelling. Empty if the flag takes any text. */
struct texts flag_choices(struct arena *arena, const char *name);

/* Finds the index of `value`, in any of its spellings, among the choices of the flag called `name`. */
bool flag_parse_choice(struct arena *arena, const char *name, const char *value, int32_t *index,
                       struct diag *diag);
