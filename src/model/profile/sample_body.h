/* What a sample profile says of a function: its lines, their calls, and what was inlined there. */
#pragma once

#include "src/model/profile/profile.h"

/* Limits inlining, and a context's callers. Readers enforce this, so bodies may be walked recursively. */
enum { BODY_MAX_DEPTH = 1000 };

/* Some releases of LLVM write this for a probe whose code was optimised away. */
#define COUNT_UNKNOWN UINT64_MAX

struct site {
    uint32_t offset; /* lines after the function's first, or a probe's number */
    uint32_t discriminator;
};

enum line_kind { LINE_SAMPLES, LINE_CALL, LINE_INLINED };

struct line {
    struct site site;
    enum line_kind kind;
    const char *callee; /* NULL for samples */
    union {
        uint64_t count; /* of samples or calls */
        struct body *inlined;
    };
};

struct caller {
    const char *name;
    struct site site; /* of the call that it makes */
};

/* A function as it ran under one chain of callers. */
struct context {
    const char *name;           /* "main:3 @ parse:2.1 @ lex", spelled alike in every file */
    VEC(struct caller) callers; /* the outermost first */
    struct body *body;
};

struct body {
    VEC(struct line) lines;
    VEC(struct context) contexts; /* in a context-sensitive profile; `lines` is then their sum */
    bool is_copy;                 /* an inlined callee whose own function has these samples too */
};

int site_compare(struct site a, struct site b);

/* Compares by site, kind and callee. */
int line_compare(const struct line *a, const struct line *b);

/* Appends the lines of `other`. Both bodies then share their inlined bodies. */
void body_add(struct arena *arena, struct body *body, const struct body *other);

/* Sorts the lines by line_compare() and adds up equal ones, at every depth. */
void body_normalise(struct arena *arena, struct body *body);

/* A line's samples, or the samples of all code that is inlined there. Unknown counts add nothing, and copies
 * count only `with_copies`. */
uint64_t line_samples(const struct line *line, bool with_copies);
uint64_t body_samples(const struct body *body, bool with_copies);

/* "4", or "4.1" with a discriminator. */
const char *site_name(struct arena *arena, struct site site);
