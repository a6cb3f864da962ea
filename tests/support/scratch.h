/* A folder of its own for each test, and the real program run in it. */
#pragma once

#include <criterion/criterion.h>

#include "src/base/text.h"

extern struct arena scratch; /* lasts as long as the test */

/* The folder is the working directory and HOME. `benchtop` is on the PATH, $SAMPLES names the
 * project's samples and $TESTS its tests. */
void scratch_open(void);
void scratch_close(void);

enum { TEST_TIMEOUT_SECONDS = 400 }; /* a slower test is taken to hang, even on a busy machine */

#define SUITE(name) \
    TestSuite(name, .init = scratch_open, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS)

void write_file(const char *path, const char *text);
char *read_file(const char *path, size_t *size); /* `size` may be NULL */

struct outcome {
    int status;
    char *out, *err;
};

PRINTF_LIKE(1, 2) struct outcome shell(const char *format, ...);

/* The standard output of a command that must succeed. */
PRINTF_LIKE(1, 2) char *output_of(const char *format, ...);

void expect_text(const char *actual, const char *expected);
void expect_part(const char *text, const char *part);
void expect_no_part(const char *text, const char *part);
void expect_near(double actual, double expected);

/* Expects status 2, `message` on standard error, and nothing on standard output. */
void expect_refusal(const char *command, const char *message);

/* The next number of a seeded random sequence, below `limit`. */
uint32_t random_below(uint64_t *seed, uint32_t limit);
