/* The order of a file that names none: its name, or the folder in which it differs from its namesakes. */
#pragma once

#include "src/base/intern.h"

/* "runs/v1.2.csv.gz" gives "v1.2": an extension starts with a letter and is short. */
const char *name_without_extensions(struct arena *arena, const char *path);

/* Whether one path is the end of the other, so that both may name one file from different folders. */
bool paths_may_be_equal(const char *a, const char *b);

/* How plainly a name is that of a revision. */
enum revision_likeness {
    LIKE_WORD,
    LIKE_NUMBER, /* 101, r101, build-101, before */
    LIKE_COMMIT, /* it has a hash or a date, or is a version */
};

enum revision_likeness revision_likeness(const char *name);

/* A folder or archive in a path, as an order. */
struct folder_order {
    const char *label; /* NULL for none */
    enum revision_likeness likeness;
    bool is_repeat; /* the rest of the path counts repetitions, as in LABEL/run2/out.json */
};

/* The folder of `path` that tells it from `other`, a path to a file of the same name. There is none if the
 * file's own name looks more like a revision. */
struct folder_order path_difference(struct arena *arena, const char *path, const char *other);

/* Where orders are known to stand in paths. Zeroed but for `arena`, it knows of none. */
struct path_patterns {
    struct arena *arena;
    struct interner parents, folders, tails; /* what precedes an order, that with the order, what follows */
};

/* Does nothing unless `label` is a folder of the path. */
void path_patterns_add(struct path_patterns *patterns, const char *path, const char *label);

struct folder_order path_patterns_match(const struct path_patterns *patterns, struct arena *arena,
                                        const char *path);
