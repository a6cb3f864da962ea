#include "src/model/metric.h"

#include <string.h>
#include <strings.h>

#include "src/base/intern.h"
#include "src/base/text.h"

const char *const importance_names[IMPORTANCE_COUNT] = {NULL, "headline", "minor"};
const char *const direction_names[DIRECTION_COUNT] = {NULL, "lower", "higher"};

/* Fewer of these is better, however they are counted. */
#define FAILURES                                                                                       \
    "error|errors|err|errs|failure|failures|fail|fails|failed|drop|drops|dropped|timeout|timeouts|"    \
    "loss|losses|lost|retry|retries|retransmits|retransmissions|abort|aborts|aborted|crashes|panics|"  \
    "exceptions|rejects|rejected|rejections|refused|deadlocks|violations|overruns|underruns|discards|" \
    "discarded"

/* Fewer of these for the same work is better. But faster code also has more of them in a second. */
#define COSTS                                                                                       \
    "cycles|instructions|alloc|allocs|allocated|allocation|allocations|mallocs|miss|misses|missed|" \
    "mispredicts|mispredictions|fault|faults|pagefaults|stalls|evictions|collisions|conflicts|"     \
    "contentions|switches|interrupts|gc|gcs|garbage|churn|pauses|leaks|leaked|spills|swaps|rollbacks"

#define TIMES "time|runtime|walltime|duration|latency|elapsed"
#define DURATIONS TIMES "|ns|us|ms|seconds"
#define SIZES "size|bytes|mem|memory|rss|maxrss"
#define SPEEDS "throughput|bandwidth|fps|qps|rps|iops|flops|gflops"

/* Beside one of SIZES, these name an amount of work, which grows with the speed of a timed loop. */
#define WORK "processed|read|written|sent|received|transferred|copied|moved|scanned|parsed|rate|s|sec"

/* These words reverse the direction of a cost, as in free_memory and instructions_per_cycle. */
#define REVERSALS "free|available|saved|savings|reduction|avoided|cycle"

static bool starts_with_time_unit(const char *text)
{
    char word[16] = "";
    text += strspn(text, "_- ");
    for (size_t i = 0; i + 1 < sizeof word && is_letter(text[i]); i++) {
        if (i && is_upper(text[i]) && !is_upper(text[i - 1])) /* a camel hump */
            break;
        word[i] = text[i];
    }
    return is_one_of(word, "s|sec|second|ms|us|ns|min|minute|hour|day");
}

/* Whether the last word before `end` is one of TIMES. Words end as for has_word(). */
static bool ends_with_time(const char *text, const char *end)
{
    char word[16] = "";
    while (end > text && !is_letter(end[-1]))
        end--;
    const char *start = end;
    while (start > text && is_letter(start[-1]) && (start == end || !is_upper(*start) || is_upper(start[-1])))
        start--;
    return is_one_of(memcpy(word, start, MIN((size_t)(end - start), sizeof word - 1)), TIMES);
}

bool is_rate_name(const char *name)
{
    const bool has_per = has_word(name, "per");
    for (const char *at = name; *at; at++)
        if ((*at == '/' && starts_with_time_unit(at + 1)) ||
            (has_per && strncasecmp(at, "per", 3) == 0 && starts_with_time_unit(at + 3)))
            return !ends_with_time(name, at);
    return false;
}

bool is_failure_or_cost_name(const char *name)
{
    return has_word(name, FAILURES "|" COSTS);
}

static bool name_or_unit_has_word(const struct metric *metric, const char *words)
{
    return has_word(metric->name, words) || has_word(metric->unit, words);
}

/* The direction that the unit, the name and the importance suggest; BETTER_UNKNOWN if in doubt. */
static enum direction guess_direction(const struct metric *metric)
{
    const char *name = metric->name;
    if (is_one_of(metric->unit, "s|B"))
        return BETTER_LOWER;
    if (ends_with(metric->unit, "/s") || is_rate_name(name))
        return name_or_unit_has_word(metric, FAILURES) ? BETTER_LOWER
               : name_or_unit_has_word(metric, COSTS)  ? BETTER_UNKNOWN
                                                       : BETTER_HIGHER;
    if (has_word(name, SPEEDS "|score|speed|speedup"))
        return is_failure_or_cost_name(name) ? BETTER_UNKNOWN : BETTER_HIGHER;
    if (has_word(name, REVERSALS) && !has_word(name, DURATIONS))
        return BETTER_UNKNOWN;
    if (has_word(name, FAILURES))
        return BETTER_LOWER;
    /* A minor number without a unit may be derived from the time, whatever it is named after. */
    if (metric->importance == IMPORTANCE_MINOR && !*metric->unit)
        return BETTER_UNKNOWN;
    if (has_word(name, DURATIONS))
        return BETTER_LOWER;
    if (has_word(name, COSTS))
        return has_word(name, "rate") && !has_word(name, "miss|misses") ? BETTER_UNKNOWN : BETTER_LOWER;
    return has_word(name, SIZES) && !has_word(name, WORK) ? BETTER_LOWER : BETTER_UNKNOWN;
}

void metric_guess_unknowns(struct metric *metric)
{
    metric->follows_binary =
        metric->follows_binary || text_equal(metric->name, "exec_time"); /* lit's metric */
    if (metric->better == BETTER_UNKNOWN)
        metric->better = guess_direction(metric);
    if (metric->exactness == EXACTNESS_UNKNOWN) {
        const bool is_size =
            has_word(metric->name, "size") && !has_word(metric->name, "heap|resident|rss|peak");
        const bool is_rate = ends_with(metric->unit, "/s") || is_rate_name(metric->name);
        metric->exactness =
            !is_rate && (is_size || has_word(metric->name, "allocs|allocations")) ? EXACT : MEASURED;
    }
}

/* A metric without a unit is a time if its name says so. */
static bool is_time(const struct metric *metric)
{
    return *metric->unit ? text_equal(metric->unit, "s")
                         : has_word(metric->name, DURATIONS) && !is_rate_name(metric->name);
}

int32_t metric_display_rank(const struct metric *metric)
{
    static const int32_t ranks[IMPORTANCE_COUNT] = {[IMPORTANCE_NORMAL] = 1, [IMPORTANCE_MINOR] = 3};
    return ranks[metric->importance] + (metric->importance == IMPORTANCE_NORMAL && !is_time(metric));
}

/* False for LNT's metrics, which have schemas, and for a name like "value", which covers unrelated things. */
static bool can_share_direction(const struct metric *metric)
{
    return !metric_is_from_lnt(metric) && !text_equal(metric->name, dimension_name(metric->unit));
}

void metrics_share_directions(struct metric *metrics, size_t count)
{
    struct arena arena = {0};
    struct interner keys = {0};
    uint32_t *numbers = NEW(&arena, uint32_t, count);
    struct statement {
        const struct metric *first;
        bool is_contradicted;
    } *statements = NEW(&arena, struct statement, count);
    for (size_t i = 0; i < count; i++) {
        const struct metric *metric = &metrics[i];
        numbers[i] = intern(&arena, &keys, arena_printf(&arena, "%s\n%s", metric->name, metric->unit));
        struct statement *statement = &statements[numbers[i]];
        if (metric->better == BETTER_UNKNOWN || !can_share_direction(metric))
            continue;
        statement->first = statement->first ? statement->first : metric;
        statement->is_contradicted |= statement->first->better != metric->better;
    }
    for (size_t i = 0; i < count; i++) {
        const struct statement *statement = &statements[numbers[i]];
        if (metrics[i].better != BETTER_UNKNOWN || !can_share_direction(&metrics[i]) || !statement->first ||
            statement->is_contradicted)
            continue;
        const enum direction guess = guess_direction(&metrics[i]);
        if (guess != BETTER_UNKNOWN && guess != statement->first->better)
            continue; /* the statement may be about another test */
        metrics[i].better = statement->first->better;
        if (metrics[i].importance == IMPORTANCE_NORMAL)
            metrics[i].importance = statement->first->importance;
    }
    arena_release(&arena);
}

const struct metric *metric_prefer_stated(const struct metric *first, const struct metric *other)
{
    const bool prefers_other = first->better != other->better && other->is_direction_stated &&
                               !first->is_direction_stated && text_equal(first->unit, other->unit) &&
                               first->better == guess_direction(first); /* otherwise the user has set it */
    return prefers_other ? other : first;
}

double metric_worse_sign(const struct metric *metric)
{
    return metric->better == BETTER_HIGHER ? -1 : 1;
}

bool metric_has_name(const struct metric *metric, const char *name)
{
    return text_equal(metric->name, name) || strcasecmp(metric->title, name) == 0;
}
