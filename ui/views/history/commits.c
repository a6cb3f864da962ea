#include "ui/views/history/commits.h"

#include <string.h>

#include "src/base/text.h"

enum {
    MAX_FULL_HASH = 16,
    BRIEF_HASH_LENGTH = 10,
    SHORT_HASH_LENGTH = 7,
    COMMAND_HASH_LENGTH = 12
}; /* in hex digits */
enum { YEAR_DIGITS = 4 };

/* The bytes of the folder that begins the labels of all the machine's columns; 0 for a history. */
static size_t shared_folder_length(const struct machine *machine)
{
    const char *first = machine->orders->label;
    size_t length = machine->has_columns ? strlen(first) : 0;
    for (size_t i = 1; length && i < machine->order_count; i++)
        while (strncmp(first, machine->orders[i].label, length) != 0)
            length--;
    while (length && (first[length - 1] != '/' || !first[length]))
        length--;
    return length;
}

/* The run set's label with a hash of at least `min_length` digits cut to `length`, unless an order next to it
 * begins with the same digits, as build numbers such as 20250801a and 20250801b do. */
static const char *cut_label(struct arena *arena, struct run_set run_set, size_t min_length, size_t length)
{
    const struct order *order = run_set.order;
    const struct machine *machine = order->machine;
    const char *label = order->label, *whole = run_set_label(arena, run_set);
    const bool is_ambiguous =
        (order > machine->orders && strncmp(order[-1].label, label, length) == 0) ||
        (order + 1 < machine->orders + machine->order_count && strncmp(order[1].label, label, length) == 0);
    if (label_is_hash(label, min_length) &&
        (label[strspn(label, DIGITS)] || label_is_commit(label, order->runs->format)) && !is_ambiguous)
        return arena_printf(arena, "%.*s%s", (int)length, label, whole + strlen(label));
    return whole + shared_folder_length(machine);
}

const char *brief_label(struct arena *arena, struct run_set run_set)
{
    return cut_label(arena, run_set, MAX_FULL_HASH + 1, BRIEF_HASH_LENGTH);
}

const char *short_label(struct arena *arena, struct run_set run_set)
{
    return cut_label(arena, run_set, SHORT_HASH_LENGTH, SHORT_HASH_LENGTH);
}

const char *range_text(struct arena *arena, struct run_set good, struct run_set bad)
{
    return arena_printf(arena, "%s..%s", brief_label(arena, good), brief_label(arena, bad));
}

size_t count_commits(struct run_set good, struct run_set bad)
{
    const struct commit *first = good.order->commit, *last = bad.order->commit;
    return first && last && first->depth && last->depth > first->depth && first->chain_id == last->chain_id
               ? (size_t)(last->depth - first->depth)
               : 0;
}

/* The order's abbreviated hash; NULL if it has none. A label of digits alone is taken for a build number. */
static const char *hash_for_command(struct arena *arena, const struct order *order)
{
    const bool is_known = order->commit && *order->commit->hash;
    const char *label = order->machine->has_columns ? order->stored_label : order->label;
    const char *hash =
        is_known || label ? hash_in_label(arena, is_known ? order->commit->hash : label) : NULL;
    if (!hash || (!is_known && !hash[strspn(hash, DIGITS)]))
        return NULL;
    return arena_printf(arena, "%.*s", COMMAND_HASH_LENGTH, hash);
}

const char *bisect_command(struct arena *arena, struct run_set good, struct run_set bad)
{
    const char *first = hash_for_command(arena, good.order), *last = hash_for_command(arena, bad.order);
    return first && last && !text_equal(first, last)
               ? arena_printf(arena, "git bisect start %s %s", last, first)
               : NULL;
}

/* Whether the label could name a branch or a tag, and can mean nothing else to git or to a shell. Build
 * numbers, dates and the name of the run's file are taken for what they are. */
static bool is_revision_name(const struct order *order)
{
    const char *label = order->label;
    for (const char *c = label; *c; c++)
        if (!is_letter(*c) && !is_digit(*c) && !strchr("._/-", *c))
            return false;
    const size_t digits = strspn(label, DIGITS);
    const bool is_version = digits && digits < YEAR_DIGITS && label[digits] == '.';
    return (is_letter(*label) || is_version) && strlen(label) <= MAX_COMMIT_DIGITS && !strstr(label, "..") &&
           !ends_with(label, ".") && !ends_with(order->runs->source, label);
}

static const char *revision_of(struct arena *arena, const struct order *order)
{
    const char *hash = hash_for_command(arena, order);
    const bool is_in_history = !order->machine->has_columns && !order->runs->paired;
    return hash ? hash : is_in_history && is_revision_name(order) ? order->label : NULL;
}

const char *revision_range(struct arena *arena, struct run_set old, struct run_set new)
{
    const char *first = revision_of(arena, old.order), *last = revision_of(arena, new.order);
    return first && last && !text_equal(first, last) ? arena_printf(arena, "%s..%s", first, last) : NULL;
}

void commits_add_to_line(struct arena *arena, struct styled_line *line, struct run_set good,
                         struct run_set bad)
{
    const struct commit *last = good.order ? bad.order->commit : NULL;
    if (!last || (last->time == NO_TIME && !*last->subject))
        return;
    const size_t length = count_commits(good, bad);
    styled_line_add(arena, line, STYLE_FAINT, "%s",
                    length == 1 ? "one commit"
                    : length    ? arena_printf(arena, "%zu commits, the last:", length)
                                : "last commit:");
    const char *day = last->time == NO_TIME ? "" : arena_printf(arena, " %s", date_only(last->time).text);
    styled_line_add(arena, line, STYLE_PLAIN, "%s%s%s%s", brief_label(arena, bad), day,
                    *last->subject ? " " : "", last->subject);
}
