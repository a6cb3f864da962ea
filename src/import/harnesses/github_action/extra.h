/* The free text in github-action-benchmark's "extra", as far as it tells results of one name apart. */
#pragma once

#include "src/base/intern.h"
#include "src/base/text.h"

/* A part of "extra" that says what was run: "threads: 4", "size=10", "8 procs" or "cold cache". */
struct extra_label {
    const char *key; /* "" for plain text */
    const char *value;
    size_t place; /* among the labels of its text, which is all that identifies plain text */
};

struct extra_labels VEC_OF(struct extra_label);

/* One result of a run. */
struct extra_row {
    const char *name;
    const char *extra; /* may be NULL */
};

/* For the names of one suite, the keys whose values differ within some run. Zeroed, it has none. */
struct extra_keys {
    struct interner pairs; /* of a name and a key */
};

/* Learns from the results of one run. What it keeps lives in `arena`. */
void extra_keys_learn(struct extra_keys *keys, struct arena *arena, const struct extra_row *rows,
                      size_t count);

/* The labels that tell the row from others of its name; mostly none. */
struct extra_labels extra_distinguishing(const struct extra_keys *keys, struct arena *arena,
                                         struct extra_row row);
