/* As much of LLVM IR text as a profile needs: the functions that a module defines, and its metadata. */
#pragma once

#include "src/base/intern.h"
#include "src/import/text/source.h"

/* A word, a number, a string or a mark, with its sigil and quotes. Empty at the end of the text. */
struct ir_token {
    const char *start;
    size_t length;
};

/* Returns the token at `*at` and moves past it, skipping blanks and comments. */
struct ir_token ir_next_token(const char **at);
bool ir_is(struct ir_token token, const char *text);

/* The text of `@name`, `@"na\22me"` or `!"name"`. Bytes that are not UTF-8 stay escaped. */
const char *ir_unescape(struct arena *arena, struct ir_token token);

struct ir_function {
    struct ir_token name;
    const char *prof, *pgo_name; /* its !prof and !PGOFuncName, for ir_read_tuple(); may be NULL */
    bool is_cold;
};

/* A module's tokens and nodes point into the source's text. */
struct ir_module {
    const struct source *source;
    struct arena *arena;
    VEC(struct ir_function) functions;
    struct texts flags;      /* where each value of !llvm.module.flags starts */
    struct interner numbers; /* the names of numbered nodes, such as "!7" */
    struct texts nodes;      /* where the value of each starts, by number in `numbers` */
};

/* Fills in a module that is zeroed but for its source and arena. Fails on malformed or cut-off text. */
bool ir_scan(struct ir_module *module, struct diag *diag);

/* A tuple's first operands. Each is where its text starts: `i64 5`, `!"Key"`, `!7`, `!{…}`. */
struct ir_tuple {
    struct texts operands;
    bool has_more; /* operands follow those that were read */
};

/* Reads up to `limit` operands of the tuple that stands at `at`, or that is referred to there. Anything but a
 * tuple has none. Fails on a reference to a node that the module lacks. */
bool ir_read_tuple(struct ir_module *module, const char *at, size_t limit, struct ir_tuple *tuple,
                   struct diag *diag);
