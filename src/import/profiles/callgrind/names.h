/* The names of a callgrind file's objects, files and functions, and the numbers that compress them. */
#pragma once

#include "src/base/intern.h"
#include "src/import/text/source.h"

enum name_kind { NAME_OBJECT, NAME_FILE, NAME_FUNCTION, NAME_KIND_COUNT };
enum { NO_NAME, UNKNOWN_NAME }; /* the numbers of "" and of valgrind's "???" */

struct name_numbers VEC_OF(uint32_t);

struct callgrind_names {
    const struct source *source;
    struct arena *arena, *scratch;                /* for `texts`, and for the rest */
    struct interner texts;                        /* they number the names */
    struct name_numbers aliases[NAME_KIND_COUNT]; /* by the number in brackets */
    struct interner large_aliases; /* each key is a name_kind and a number that is too large for an index */
    struct name_numbers large_alias_names; /* numbered like `large_aliases` */
};

struct callgrind_names names_open(const struct source *source, struct arena *arena, struct arena *scratch);

/* Reads "name", "(12) name", which makes 12 stand for the name, or "(12)". Sets `name` to its number. */
bool names_read(struct callgrind_names *names, const char *at, enum name_kind kind, uint32_t *name,
                struct diag *diag);
