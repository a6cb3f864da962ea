#include "ui/table/name_groups.h"

#include <string.h>

enum { MIN_HEADING_BYTES = 12, MAX_DEPTH = 64 };

/* What a heading must save, in the units of end_cost(). One that ends inside a name's word reads worse. */
enum { HEADING_COST = 24, WEAK_HEADING_COST = 60 };

struct grouper {
    struct arena *arena;
    struct name_groups *groups;
    enum grouping grouping;
    int32_t end_width;
};

/* Names by their indices, from `first` to before `end`. */
struct name_range {
    size_t first, end;
};

/* What it costs to show so many bytes in a row: a little for their room, and much more if they may be cut. */
static double end_cost(size_t bytes, int32_t end_width)
{
    const double excess = (double)bytes - end_width;
    return 0.25 * MAX(excess + end_width / 2.0, 0) + (excess > 0 ? 4 + 0.75 * excess : 0);
}

/* What a heading of the name's first `length` bytes costs; 0 if none may end there. No heading parts a key
 * from its value, as in "size 64" or "v1.2". */
static int32_t heading_cost(const struct grouper *grouper, const char *name, size_t length)
{
    const char last = name[length - 1], next = name[length];
    const bool ends_scope = last == '/' || last == ';' || (last == ':' && name[length - 2] == ':');
    if (grouper->grouping == GROUP_BY_SCOPES)
        return ends_scope && strcspn(name, "(<") >= length ? HEADING_COST : 0;
    if (ends_scope || (last == ' ' && !is_digit(next)))
        return HEADING_COST;
    return last == '_' || strchr("<([", next) || (strchr(".-,", last) && !is_digit(next) && next != ' ')
               ? WEAK_HEADING_COST
               : 0;
}

/* What the range's rows save under a heading of `length` bytes, against one of `inherited` bytes. */
static double heading_saving(const struct grouper *grouper, struct name_range range, size_t inherited,
                             size_t length)
{
    double saving = 0;
    for (size_t i = range.first; i < range.end; i++) {
        const size_t bytes = strlen(grouper->groups->names.items[i].name);
        saving +=
            end_cost(bytes - inherited, grouper->end_width) - end_cost(bytes - length, grouper->end_width);
    }
    return saving;
}

/* Whether the range's first name can be the whole heading, since the others go on with another word. */
static bool first_name_is_heading(const struct grouper *grouper, struct name_range range, size_t shared)
{
    const struct neighbour *names = grouper->groups->names.items;
    const char next = names[range.first + 1].name[shared];
    return grouper->grouping == GROUP_BY_WORDS && !names[range.first].name[shared] && strchr(" /,", next) &&
           next == names[range.end - 1].name[shared];
}

/* The length of the heading that gains most over one of `inherited` bytes, for names that share `shared`
 * bytes. That is `inherited` if none gains. */
static size_t best_heading(const struct grouper *grouper, struct name_range range, size_t shared,
                           size_t inherited)
{
    const char *name = grouper->groups->names.items[range.first].name;
    size_t best = inherited;
    double best_gain = 0;
    int32_t lowest_cost = INT32_MAX; /* a shorter heading can gain more only by costing less */
    for (size_t length = shared; length > inherited && length >= MIN_HEADING_BYTES; length--) {
        const int32_t cost = name[length] ? heading_cost(grouper, name, length)
                             : first_name_is_heading(grouper, range, shared) ? HEADING_COST
                                                                             : 0;
        if (!cost || cost >= lowest_cost)
            continue;
        lowest_cost = cost;
        const double gain = heading_saving(grouper, range, inherited, length) - cost;
        best = gain > best_gain ? length : best;
        best_gain = MAX(best_gain, gain);
    }
    return best;
}

static void add_group(const struct grouper *grouper, struct name_range range, size_t heading_bytes)
{
    struct name_groups *groups = grouper->groups;
    struct name_group *group = NEW(grouper->arena, struct name_group, 1);
    *group = (struct name_group){groups->names.items[range.first].name, heading_bytes, groups->count++};
    for (size_t i = range.first; i < range.end; i++)
        groups->group_of[i] = group;
}

/* Gives the range a heading if that pays, and then tries each branch of names that share more. The range
 * stands under a heading of `inherited` bytes so far. */
static void group_range(const struct grouper *grouper, struct name_range range, size_t inherited,
                        int32_t depth)
{
    const struct neighbour *names = grouper->groups->names.items;
    if (range.end - range.first < 2 || depth > MAX_DEPTH)
        return;
    size_t shared = SIZE_MAX;
    for (size_t i = range.first + 1; i < range.end; i++)
        shared = MIN(shared, names[i].shared);
    const size_t heading = best_heading(grouper, range, shared, inherited);
    if (heading > inherited)
        add_group(grouper, range, heading);
    for (size_t first = range.first, end = first + 1; first < range.end; first = end++) {
        while (end < range.end && names[end].shared > shared)
            end++;
        group_range(grouper, (struct name_range){first, end}, heading, depth + 1);
    }
}

struct name_groups group_names(struct arena *arena, struct neighbours names, enum grouping grouping,
                               int32_t end_width)
{
    struct name_groups groups = {names, NEW(arena, const struct name_group *, names.count), 0};
    const struct grouper grouper = {arena, &groups, grouping, end_width};
    for (size_t i = 0; grouping == GROUP_BY_TEXT && i < names.count; i++)
        add_group(&grouper, (struct name_range){i, i + 1}, strlen(names.items[i].name));
    if (grouping != GROUP_BY_TEXT)
        group_range(&grouper, (struct name_range){0, names.count}, 0, 0);
    return groups;
}

const struct name_group *group_of_name(const struct name_groups *groups, const char *name)
{
    const struct neighbour *found = groups->count ? find_neighbour(&groups->names, name) : NULL;
    return found ? groups->group_of[found - groups->names.items] : NULL;
}

struct byte_range name_end(const struct name_group *group, const char *name)
{
    const size_t first = group ? group->heading_bytes + strspn(name + group->heading_bytes, " ,") : 0;
    return (struct byte_range){first, strlen(name)};
}
