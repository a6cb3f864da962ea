/* What can be fuzzed: each row of `formats`, and each of `targets`. */
#pragma once

#include "src/import/format.h"

/* A target may overwrite the bytes. A NUL follows them. */
struct input {
    struct arena *arena;
    char *bytes;
    size_t size;
    const struct format *format; /* of the target, if it is a format's */
};

struct target {
    const char *name;
    bool (*run)(const struct input *input); /* true if it understood the input, which makes that a seed */
};

extern const struct target targets[]; /* a NULL name last */

bool fuzz_format(const struct input *input);
bool fuzz_recognition(const struct input *input);
bool fuzz_unpacking(const struct input *input);
bool fuzz_lnt_replies(const struct input *input);

/* Writes into `folder` the seeds that the files at `paths` give for the target. */
void write_seeds(const struct target *target, const struct format *format, const char *folder,
                 char *const *paths);

/* The entry points that libFuzzer calls. */
int LLVMFuzzerInitialize(const int *count, char **const *arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
