/* The free text in github-action-benchmark's "extra", as far as it tells results of one name apart. */
#pragma once

#include "src/base/intern.h"
#include "src/base/text.h"

/* A label is a part of "extra" that says what was run: "threads: 4", "size=10", "8 procs", "cold cache". */
struct extra_label {
    const char *key; /* "" for plain text */
    const char *value;
    size_t position; /* among the labels of one "extra"; plain text has no other identity */
};

struct extra_labels VEC_OF(struct extra_label);

/* One result of a run. */
struct extra_row {
    const char *name;
    const char *extra; /* may be NULL */
};

/* For each name of one suite, the label keys whose values differ within some run. Zeroed, it is empty. */
struct extra_keys {
    struct interner pairs; /* each a result's name with a key; see name_and_key() */
};

/* Adds, in `arena`, the keys that tell apart results of one name among the `rows` of one run. */
void extra_keys_learn(struct extra_keys *keys, struct arena *arena, const struct extra_row *rows,
                      size_t count);

/* The labels that tell the row from other rows of its name; usually none. */
struct extra_labels extra_distinguishing_labels(const struct extra_keys *keys, struct arena *arena,
                                                struct extra_row row);
