#include "src/import/csv/statistics.h"

#include <string.h>

#include "src/base/intern.h"

struct subject_search {
    const struct title *const *titles;
    struct interner bases;
    VEC(int32_t) best_of_base;       /* the mean, or else the plain value, or else the median */
    int32_t nearest, nearest_centre; /* to the left, or the first of all; -1 for none */
};

static bool is_centre(const struct title *title)
{
    return title->aggregate == WORD_MEAN || title->aggregate == WORD_MEDIAN;
}

static bool can_be_described(const struct title *title)
{
    return is_centre(title) || !title->aggregate;
}

static void add_subject(struct arena *arena, struct subject_search *search, int32_t index)
{
    static const uint8_t ranks[] = {[WORD_MEAN] = 0, [WORD_NONE] = 1, [WORD_MEDIAN] = 2};
    const struct title *title = search->titles[index];
    const uint32_t base = intern(arena, &search->bases, title->base);
    if (base >= search->best_of_base.count)
        *PUSH(arena, &search->best_of_base) = index;
    else if (ranks[title->aggregate] < ranks[search->titles[search->best_of_base.items[base]]->aggregate])
        search->best_of_base.items[base] = index;
    search->nearest = search->nearest < 0 ? index : search->nearest;
    search->nearest_centre = search->nearest_centre < 0 && is_centre(title) ? index : search->nearest_centre;
}

static int32_t subject_with_base(const struct subject_search *search, const char *base)
{
    const int64_t number = interned(&search->bases, base);
    return (uint64_t)number < search->best_of_base.count ? search->best_of_base.items[number] : -1;
}

/* Whether "comp std" could be about "comp speed". */
static bool begins_alike(const struct title *statistic, const struct title *subject)
{
    const size_t length = strcspn(statistic->base, " ");
    return length == strcspn(subject->base, " ") && strncmp(statistic->base, subject->base, length) == 0;
}

static int32_t likeliest_subject(const struct subject_search *search, const struct title *title)
{
    const bool is_spread = title->aggregate == WORD_DEVIATION || title->aggregate == WORD_BOUND;
    const int32_t nearest = search->nearest_centre >= 0 ? search->nearest_centre : search->nearest;
    if (nearest >= 0 && title->aggregate != WORD_TOTAL && (!*title->base || title->topic == TOPIC_COUNT))
        return is_centre(search->titles[nearest]) ? subject_with_base(search, search->titles[nearest]->base)
                                                  : nearest;
    const int32_t same = subject_with_base(search, title->base), bare = subject_with_base(search, "");
    if (same >= 0 || nearest < 0)
        return same;
    if (is_spread && begins_alike(title, search->titles[search->nearest]))
        return search->nearest;
    if (bare >= 0 && title->aggregate != WORD_TOTAL && is_one_of(title->base, "time|latency|duration"))
        return bare;
    return is_spread && !title->aggregate_is_doubtful ? nearest : -1;
}

/* "error" describes a mean or a score, and "time error" a time; "std sort" is not about "sort", nor "std"
 * about "boost". */
static bool is_convincing(const struct title *title, const struct title *subject)
{
    const bool is_spread = title->aggregate == WORD_DEVIATION || title->aggregate == WORD_BOUND;
    const bool follows_base =
        *title->base && strncmp(title->words, title->base, strcspn(title->base, " ")) == 0;
    return !title->aggregate_is_doubtful || title->topic == TOPIC_COUNT || is_centre(subject) ||
           (is_spread && (follows_base || has_word(subject->words, "score|value"))) ||
           (is_one_of(title->words, "std|sd") &&
            (!*subject->base ||
             has_word(subject->words, "time|latency|duration|runtime|elapsed|throughput")));
}

const int32_t *statistics_find_subjects(struct arena *arena, const struct title *const *titles, size_t count)
{
    struct subject_search search = {titles, .nearest = -1, .nearest_centre = -1};
    int32_t *subjects = NEW(arena, int32_t, count);
    for (int32_t i = 0; i < (int32_t)count; i++)
        if (can_be_described(titles[i]))
            add_subject(arena, &search, i);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const struct title *title = titles[i];
        const int32_t subject = can_be_described(title) ? -1 : likeliest_subject(&search, title);
        subjects[i] = subject >= 0 && is_convincing(title, titles[subject]) ? subject : -1;
        search.nearest = can_be_described(title) ? i : search.nearest;
        if (is_centre(title))
            search.nearest_centre = i;
        else if (can_be_described(title) && i && titles[i - 1]->aggregate == WORD_DEVIATION)
            search.nearest_centre = -1; /* in "mean, stddev, memory, stddev", the mean has had its own */
    }
    return subjects;
}
