/* What a sample profile says of a function, its body: its lines, their calls, and what was inlined there. */
#pragma once

#include "src/model/profile/profile.h"

/* Limits inlining, and a context's callers. Readers enforce this, so bodies may be walked recursively. */
enum { BODY_MAX_DEPTH = 1000 };

/* Some releases of LLVM write this for a probe whose code was optimised away. */
#define COUNT_UNKNOWN UINT64_MAX

/* A place in a function. A probe is a numbered marker that the compiler can use instead of a line. */
struct site {
    uint32_t offset;        /* lines after the function's first, or a probe's number */
    uint32_t discriminator; /* tells apart the blocks of code on one line */
};

enum line_kind { LINE_SAMPLES, LINE_CALL, LINE_INLINED };

struct sample_line {
    struct site site;
    enum line_kind kind;
    const char *callee; /* NULL for samples */
    union {
        uint64_t count; /* of samples or calls */
        struct sample_body *inlined;
    };
};

struct caller {
    const char *name;
    struct site site; /* of the call that it makes */
};

/* A function as it ran under one chain of callers. */
struct call_context {
    const char *name;           /* "main:3 @ parse:2.1 @ lex", spelled alike in every file */
    VEC(struct caller) callers; /* the outermost first */
    struct sample_body *body;
};

struct sample_body {
    VEC(struct sample_line) lines;
    VEC(struct call_context) contexts; /* in a context-sensitive profile; `lines` is then their sum */
    bool is_copy;                      /* an inlined callee whose own function has these samples too */
};

int site_compare(struct site a, struct site b);

int line_compare(const struct sample_line *a, const struct sample_line *b); /* by site, kind and callee */

/* Appends the lines of `other`. Both bodies then share their inlined bodies. */
void body_append_lines(struct arena *arena, struct sample_body *body, const struct sample_body *other);

/* Sorts the lines by line_compare() and adds up equal ones, at every depth. */
void body_normalise(struct arena *arena, struct sample_body *body);

/* A line's samples, or the samples of all code that is inlined there. Unknown counts add nothing, and copies
 * count only `with_copies`. */
uint64_t line_samples(const struct sample_line *line, bool with_copies);
uint64_t body_samples(const struct sample_body *body, bool with_copies);

const char *site_name(struct arena *arena, struct site site); /* "4", or "4.1" with a discriminator */
