#include "src/model/profile.h"

const char *const profile_kind_names[PROFILE_KIND_COUNT] = {"front-end", "ir",     "cs-ir",       "sample",
                                                            "cs-sample", "stacks", "instructions"};
const char *const heat_names[HEAT_COUNT] = {"hot", "unclassified", "cold"};
const char *const working_set_names[WORKING_SET_COUNT] = {NULL, "normal", "large", "huge"};
