#include "src/analysis/compare/differences.h"

#include <string.h>

#include "src/base/date.h"
#include "src/model/build.h"
#include "src/model/commit.h"
#include "src/model/paired_run.h"

enum { MAX_WHOLE_VALUE_BYTES = 24 }; /* of longer values, only the words that differ are given */

/* From the most telling to the least. One that only one of the runs states may not have changed at all. */
enum relevance { PLATFORM_CHANGED, OTHER_CHANGED, PLATFORM_STATED_ONCE, OTHER_STATED_ONCE, INCIDENTAL };

static const char platform_words[] =
    "version|compiler|gcc|clang|cc|rustc|jdk|jvm|vm|go|runtime|kernel|os|platform|driver|cpu|cpus|gpu|arch|"
    "governor|scaling|flags|cflags|args|config|build|opt|threads|aslr";
static const char incidental_words[] =
    "url|date|timestamp|uptime|pid|load|duration|mhz|freq|temp|uuid|subject|message|author";

/* These are incidental only beside none of the platform's words: "cc_path" and "link_flags" matter. */
static const char place_words[] = "link|path|dir|directory|file|executable";

/* By scope and key, as the cache sorts parameters. NULL comes last. */
static int compare_keys(const struct parameter *a, const struct parameter *b)
{
    if (!a || !b)
        return a ? -1 : 1;
    return a->scope != b->scope ? COMPARE(a->scope, b->scope) : strcmp(a->key, b->key);
}

static bool is_path(const char *value)
{
    return (*value == '/' || starts_with(value, "./") || strstr(value, ":\\")) && !strchr(value, ' ');
}

static bool is_address_or_date(const char *value)
{
    int64_t unused;
    return strstr(value, "://") ||
           (strchr(value, ':') && date_parse(value, DATE_ORDER_UNKNOWN, &unused) != DATE_INVALID);
}

static enum relevance relevance_of(const struct parameter *before, const struct parameter *after)
{
    const struct parameter *stated = after ? after : before;
    if (has_word(stated->key, incidental_words) || is_address_or_date(stated->value))
        return INCIDENTAL;
    if (has_word(stated->key, platform_words))
        return before && after ? PLATFORM_CHANGED : PLATFORM_STATED_ONCE;
    if (has_word(stated->key, place_words) || is_path(stated->value))
        return INCIDENTAL;
    return before && after ? OTHER_CHANGED : OTHER_STATED_ONCE;
}

/* The words of `value` between those that it shares with `other` at its start and at its end, with an
 * ellipsis for each of those parts; "(none)" if `other` only has more words in between. */
static const char *differing_words(struct arena *arena, const char *value, const char *other)
{
    const size_t length = strlen(value), other_length = strlen(other);
    size_t head = 0, tail = 0;
    for (size_t i = 0; value[i] && value[i] == other[i]; i++)
        head = value[i] == ' ' ? i + 1 : head;
    const size_t room = MIN(length, other_length) - head + (head > 0); /* the parts may share a space */
    for (size_t i = 1; i <= room && value[length - i] == other[other_length - i]; i++)
        tail = value[length - i] == ' ' ? i : tail;
    if (MAX(length, other_length) <= MAX_WHOLE_VALUE_BYTES)
        return value;
    if (head + tail > length)
        return "(none)";
    return arena_printf(arena, "%s%.*s%s", head ? "… " : "", (int)(length - head - tail), value + head,
                        tail ? " …" : "");
}

/* "KEY BEFORE → AFTER" */
static const char *difference_text(struct arena *arena, const struct parameter *before,
                                   const struct parameter *after)
{
    if (!before || !after)
        return arena_printf(arena, "%s %s → %s", (after ? after : before)->key,
                            before ? before->value : "(none)", after ? after->value : "(none)");
    return arena_printf(arena, "%s %s → %s", after->key, differing_words(arena, before->value, after->value),
                        differing_words(arena, after->value, before->value));
}

static bool is_worth_listing(const struct parameter *before, const struct parameter *after, const char *label)
{
    if (after && (text_equal(after->value, label) ||
                  (label_is_hash(label, MIN_COMMIT_DIGITS) && starts_with(after->value, label)) ||
                  (before && text_equal(before->value, after->value))))
        return false;
    const char *key = (after ? after : before)->key;
    return !starts_with(key, PAIRS_PARAMETER_PREFIX) &&
           !is_one_of(key, "start_time|end_time|id|order_id|order_by|" BUILD_PARAMETER);
}

void column_list_differences(struct arena *arena, struct compared_column *column, const char *first,
                             const char *label, const struct parameters *before,
                             const struct parameters *after)
{
    struct texts by_relevance[INCIDENTAL + 1] = {0};
    column->differences = (struct texts){0};
    if (first)
        *PUSH(arena, by_relevance) = first;
    for (size_t i = 0, j = 0; i < before->count || j < after->count;) {
        const int sign = compare_keys(i < before->count ? &before->items[i] : NULL,
                                      j < after->count ? &after->items[j] : NULL);
        const struct parameter *old = sign <= 0 && i < before->count ? &before->items[i++] : NULL,
                               *new = sign >= 0 && j < after->count ? &after->items[j++] : NULL;
        if ((old || new) && is_worth_listing(old, new, label))
            *PUSH(arena, &by_relevance[relevance_of(old, new)]) = difference_text(arena, old, new);
    }
    for (const struct texts *texts = by_relevance; texts <= by_relevance + INCIDENTAL; texts++)
        for (size_t i = 0; i < texts->count; i++)
            *PUSH(arena, &column->differences) = texts->items[i];
    column->telling_differences = column->differences.count - by_relevance[INCIDENTAL].count;
}
