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
    LIKE_WORD,   /* no sign of a revision */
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

/* Of the folders in which `path` differs from `other`, a path to a file of the same name, the most like a
 * revision. Paths are aligned at their ends, since they may start in different folders. The result has no
 * label if no folder differs, or if the file's own name looks more like a revision. */
struct folder_order distinguishing_folder(struct arena *arena, const char *path, const char *other);

/* Where orders are known to stand in paths. Set `arena` and zero the rest. */
struct path_patterns {
    struct arena *arena;
    struct interner parents, folders, tails; /* of runs/v1/out.json: runs, runs/v1 and out.json */
};

/* Records where the order `label` stands in the path. Does nothing unless `label` is a folder of the path. */
void path_patterns_add(struct path_patterns *patterns, const char *path, const char *label);

/* The folder of `path` that is an order: a recorded folder, or one with two of these three signs: a name like
 * a revision, a recorded parent, and a recorded tail. The result has no label if there is none. */
struct folder_order path_patterns_match(const struct path_patterns *patterns, struct arena *arena,
                                        const char *path);
