/* Infers the order of a file that names none: from the file's name, or from the folder in which its path
 * differs from those of other files of the same name. */
#pragma once

#include "src/base/intern.h"

/* "runs/v1.2.csv.gz" gives "v1.2": an extension starts with a letter and is short. */
const char *name_without_extensions(struct arena *arena, const char *path);

/* Whether one path is the end of the other, so that both may name one file from different folders. */
bool paths_may_be_equal(const char *a, const char *b);

/* How strongly a name suggests a revision. */
enum revision_likeness {
    LIKE_WORD,
    LIKE_NUMBER, /* 101, r101, build-101, before */
    LIKE_COMMIT, /* has a hash or a date, or is a version */
};

enum revision_likeness revision_likeness(const char *name);

/* A folder or archive in a path, taken as an order. */
struct folder_order {
    const char *label; /* NULL for none */
    enum revision_likeness likeness;
    bool is_repeat; /* the rest of the path counts repetitions, as in LABEL/run2/out.json */
};

/* The folder that tells `path` from `other`, a path to a file of the same name. The result has no label if
 * the file's own name looks more like a revision. */
struct folder_order distinguishing_folder(struct arena *arena, const char *path, const char *other);

/* Where orders are known to stand in paths. Set `arena` and zero the rest. */
struct path_patterns {
    struct arena *arena;
    struct interner parents, folders, tails; /* the path before an order, up to its end, and after it */
};

/* Records where the order `label` stands in the path. Does nothing unless `label` is a folder of the path. */
void path_patterns_add(struct path_patterns *patterns, const char *path, const char *label);

/* The folder of `path` that is an order, going by the recorded paths. The result has no label if none is. */
struct folder_order path_patterns_match(const struct path_patterns *patterns, struct arena *arena,
                                        const char *path);
