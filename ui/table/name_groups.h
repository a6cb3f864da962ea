/* Finds the beginnings under which a column's long names are grouped. */
#pragma once

#include "ui/draw/abbreviate.h"

enum grouping {
    GROUP_NEVER,
    GROUP_BY_WORDS,  /* names that begin with the same words */
    GROUP_BY_SCOPES, /* symbols or paths in the same scope or folder */
    GROUP_BY_TEXT,   /* equal texts; the heading then replaces the column */
};

struct name_group {
    const char *name;     /* of one member */
    size_t heading_bytes; /* the beginning of `name` that the members share */
    size_t index;         /* counts from 0 */
};

struct name_groups {
    struct neighbours names;
    const struct name_group **group_of; /* by the index of a name; NULL for a name that stands alone */
    size_t count;
};

/* Groups the names so that their ends come to about `end_width` cells or fewer, under few headings. The
 * result does not depend on the terminal, so that rows keep their places when it is resized. */
struct name_groups group_names(struct arena *arena, struct neighbours names, enum grouping grouping,
                               int32_t end_width);

const struct name_group *group_of_name(const struct name_groups *groups, const char *name); /* or NULL */

/* The part of a member's name that is shown under the heading, which may be empty. NULL gives all of it. */
struct byte_range name_end(const struct name_group *group, const char *name);
