#include "src/import/csv/statistics.h"

#include <string.h>

#include "src/base/intern.h"

struct owner_search {
    const struct title *const *titles;
    struct interner bases;     /* the `base` of each possible owner */
    VEC(int32_t) best_of_base; /* for each base, its mean's index, or else plain value's, or median's */
    int32_t nearest, nearest_average; /* possible owners to the left, or else the first of all; or -1 */
};

static bool is_average(const struct title *title)
{
    return title->aggregate == WORD_MEAN || title->aggregate == WORD_MEDIAN;
}

static bool can_be_owner(const struct title *title)
{
    return is_average(title) || !title->aggregate;
}

/* Indexes a title under its base. The first title, and the first mean or median, start as the nearest. */
static void add_possible_owner(struct arena *arena, struct owner_search *search, int32_t index)
{
    static const uint8_t ranks[] = {[WORD_MEAN] = 0, [WORD_NONE] = 1, [WORD_MEDIAN] = 2};
    const struct title *title = search->titles[index];
    const uint32_t base = intern(arena, &search->bases, title->base);
    if (base >= search->best_of_base.count)
        *PUSH(arena, &search->best_of_base) = index;
    else if (ranks[title->aggregate] < ranks[search->titles[search->best_of_base.items[base]]->aggregate])
        search->best_of_base.items[base] = index;
    search->nearest = search->nearest < 0 ? index : search->nearest;
    search->nearest_average =
        search->nearest_average < 0 && is_average(title) ? index : search->nearest_average;
}

static int32_t owner_with_base(const struct owner_search *search, const char *base)
{
    const int64_t number = intern_find(&search->bases, base);
    return (uint64_t)number < search->best_of_base.count ? search->best_of_base.items[number] : -1;
}

static bool bases_share_first_word(const struct title *statistic, const struct title *owner)
{
    const size_t length = strcspn(statistic->base, " ");
    return length == strcspn(owner->base, " ") && strncmp(statistic->base, owner->base, length) == 0;
}

/* The index of the title that the statistic `title` most likely describes, by base or nearness; or -1. */
static int32_t likeliest_owner(const struct owner_search *search, const struct title *title)
{
    const bool is_spread = title->aggregate == WORD_DEVIATION || title->aggregate == WORD_BOUND;
    const int32_t nearest = search->nearest_average >= 0 ? search->nearest_average : search->nearest;
    if (nearest >= 0 && title->aggregate != WORD_TOTAL && (!*title->base || title->topic == TOPIC_COUNT))
        return is_average(search->titles[nearest]) ? owner_with_base(search, search->titles[nearest]->base)
                                                   : nearest;
    const int32_t same = owner_with_base(search, title->base), bare = owner_with_base(search, "");
    if (same >= 0 || nearest < 0)
        return same;
    if (is_spread && bases_share_first_word(title, search->titles[search->nearest]))
        return search->nearest;
    if (bare >= 0 && title->aggregate != WORD_TOTAL && is_one_of(title->base, "time|latency|duration"))
        return bare;
    return is_spread && !title->aggregate_is_doubtful ? nearest : -1;
}

/* Whether a title is really a statistic of `owner`; true unless its word is doubtful. "error" describes a
 * mean or a score, and "time error" a time; "std sort" is not about "sort", nor "std" about "boost". */
static bool is_convincing(const struct title *title, const struct title *owner)
{
    const bool is_spread = title->aggregate == WORD_DEVIATION || title->aggregate == WORD_BOUND;
    const bool follows_base =
        *title->base && strncmp(title->words, title->base, strcspn(title->base, " ")) == 0;
    return !title->aggregate_is_doubtful || title->topic == TOPIC_COUNT || is_average(owner) ||
           (is_spread && (follows_base || has_word(owner->words, "score|value"))) ||
           (is_one_of(title->words, "std|sd") &&
            (!*owner->base || has_word(owner->words, "time|latency|duration|runtime|elapsed|throughput")));
}

const int32_t *statistics_find_owners(struct arena *arena, const struct title *const *titles, size_t count)
{
    struct owner_search search = {titles, .nearest = -1, .nearest_average = -1};
    int32_t *owners = NEW(arena, int32_t, count);
    for (int32_t i = 0; i < (int32_t)count; i++)
        if (can_be_owner(titles[i]))
            add_possible_owner(arena, &search, i);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const struct title *title = titles[i];
        const int32_t owner = can_be_owner(title) ? -1 : likeliest_owner(&search, title);
        owners[i] = owner >= 0 && is_convincing(title, titles[owner]) ? owner : -1;
        search.nearest = can_be_owner(title) ? i : search.nearest;
        if (is_average(title))
            search.nearest_average = i;
        else if (can_be_owner(title) && i && titles[i - 1]->aggregate == WORD_DEVIATION)
            search.nearest_average = -1; /* in "mean, stddev, memory, stddev", the mean has had its own */
    }
    return owners;
}
