/* The words that flags take, for reading a command line and for completing one. */
#pragma once

#include "src/base/diag.h"
#include "src/base/text.h"

/* Each in its first spelling. None if the flag of that name takes any text. */
struct texts flag_choices(struct arena *arena, const char *name);

/* Finds the index of `value`, in any of its spellings, among the words of the flag of that name. */
bool flag_choose(struct arena *arena, const char *name, const char *value, int32_t *index, struct diag *diag);
