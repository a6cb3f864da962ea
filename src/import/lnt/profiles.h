/* The profiles that come with an LNT run. One that cannot be read is left out, and the run stands. */
#pragma once

#include "src/import/sink.h"

struct lnt_run;

/* Zeroed, there are none. */
struct lnt_profiles {
    struct interner names;                        /* of tests, and of files */
    VEC(const struct new_profile_file *) by_name; /* NULL for none */
    size_t shared_bytes;

    size_t left_out;
    const char *first_fault; /* names the test; in the sink's arena */
};

/* These two are true for the first that is left out, so that the caller can note where it is. `encoded` is
 * base64; NULL stands for a value that is not text. */
bool lnt_embed_profile(struct lnt_run *run, const char *test, const char *encoded);

/* From the folder "profiles" beside an instance's database. `name` is the path on its server. */
bool lnt_fetch_profile(struct lnt_run *run, const char *test, const struct file *database, const char *name);

/* For a report that has been read: gives a program's profile to its micro-benchmarks too, as LNT does, and
 * says what was left out. */
void lnt_finish_profiles(struct lnt_run *run, struct location first_left_out);

const char *lnt_profiles_notice(struct arena *arena, size_t left_out, const char *first_fault);
