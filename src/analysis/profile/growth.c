#include "src/analysis/profile/growth.h"

#include <math.h>
#include <string.h>

#include "src/base/text.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/perf_event.h"

enum { MIN_SAMPLES = 3 };            /* on one side, for a change to be notable */
enum { MIN_STACKS_FOR_PERIOD = 10 }; /* fewer counts can have a common divisor by chance */

/* A stack of this count is taken to be weighted by a period, unless a divisor of this size gives that period.
 */
enum { MIN_WEIGHTED_COUNT = 10000, MIN_FIXED_PERIOD = 100 };

/* In standard errors. Chance exceeds it for one function in 370, which keeps a table of hundreds quiet. */
static const double noise_limit = 3;
static const double min_share_of_whole = 0.001; /* a smaller change is negligible */

const char *const growth_basis_names[BASIS_KINDS] = {"time", "share", "count"};

double test_seconds(const struct metric *metric, double value)
{
    static const char *const build_words[] = {"compile", "build", "link"};
    for (size_t i = 0; i < COUNT_OF(build_words); i++)
        if (strcasestr(metric->name, build_words[i]))
            return 0;
    const double seconds = text_equal(metric->unit, "s")   ? value
                           : ends_with(metric->unit, "/s") ? 1 / value
                                                           : 0;
    return isnormal(seconds) && seconds > 0 ? seconds : 0;
}

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Some tools weigh each sample of a stack by the sampling period. A fixed period divides every count. One
 * that varies, as with `perf record -F`, makes the counts huge, and the smallest is the best guess at one
 * sample. A tenth of the stacks may be small even so, since perf starts with a period of 1. */
static double guess_sample_size(const struct profile *profile)
{
    uint64_t divisor = 0, stacks = 0, small_stacks = 0, least_weighted = UINT64_MAX;
    for (const struct frame *frame = profile->stacks; frame; frame = frame_next(frame)) {
        divisor = greatest_common_divisor(frame->self, divisor);
        stacks += frame->self > 0;
        if (frame->self >= MIN_WEIGHTED_COUNT)
            least_weighted = MIN(least_weighted, frame->self);
        else
            small_stacks += frame->self > 0;
    }
    if (stacks < MIN_STACKS_FOR_PERIOD)
        return profile->decimals ? 0 : 1;
    const bool period_varies =
        divisor < MIN_FIXED_PERIOD && small_stacks <= stacks / 10 && !profile->decimals;
    return (double)(period_varies ? least_weighted : divisor);
}

static double sample_size_of(const struct profile *profile)
{
    if (profile->is_exact || profile_is_instrumented(profile))
        return 0;
    return profile->sample_size > 0 ? profile->sample_size : guess_sample_size(profile);
}

/* The sum of the functions' counts, except that LNT's profiles leave out their smallest functions. */
static double total_of(const struct profile *profile)
{
    double total = 0;
    for (size_t i = 0; i < profile->functions.count; i++)
        total += (double)profile->functions.items[i].count;
    return profile->kind == PROFILE_INSTRUCTIONS ? (double)profile->summary.total_count : total;
}

bool profile_counts_time(const struct profile *profile)
{
    if (profile->kind < PROFILE_STACKS)
        return !profile_is_instrumented(profile);
    return is_one_of(profile->name, "stacks|samples|cpu|wall|time") || perf_event_counts_time(profile->name);
}

static bool basis_suits(const struct growth_scale *scale, enum growth_basis basis)
{
    const struct growth_side *before = &scale->before, *after = &scale->after;
    if (basis == BASIS_TIME)
        return before->test_seconds > 0 && after->test_seconds > 0 && profile_counts_time(before->profile) &&
               profile_counts_time(after->profile);
    return basis == BASIS_SHARE || have_comparable_counts(before->profile, after->profile);
}

struct growth_scale growth_scale_of(const struct profile *before, double seconds_before,
                                    const struct profile *after, double seconds_after)
{
    const bool is_exact = profile_is_instrumented(after) || after->is_exact;
    struct growth_scale scale = {{before, total_of(before), seconds_before, sample_size_of(before)},
                                 {after, total_of(after), seconds_after, sample_size_of(after)},
                                 is_exact ? BASIS_COUNT : BASIS_TIME};
    if (!basis_suits(&scale, scale.basis))
        scale.basis = BASIS_SHARE;
    return scale;
}

enum growth_basis growth_next_basis(const struct growth_scale *scale)
{
    enum growth_basis basis = scale->basis;
    do
        basis = (basis + 1) % BASIS_KINDS;
    while (!basis_suits(scale, basis));
    return basis;
}

/* A count of the side's profile in seconds, as a share or as a plain number. */
static double value_on(enum growth_basis basis, const struct growth_side *side, double count)
{
    if (basis == BASIS_COUNT)
        return side->profile->decimals ? count / pow(10, side->profile->decimals) : count;
    const double share = side->total > 0 ? count / side->total : 0;
    return basis == BASIS_TIME ? share * side->test_seconds : share;
}

static double samples_in(const struct growth_side *side, double count)
{
    return side->sample_size > 0 ? count / side->sample_size : 0;
}

/* The standard error of the change between counts of `a` and `b` samples. Each count is Poisson, or binomial
 * where its profile's total is given. The variance is the larger of two estimates: pooled, as if nothing had
 * changed, and unpooled, which guards against a few samples of a short profile. */
static double standard_error(const struct growth_scale *scale, double a, double b)
{
    const struct growth_side *before = &scale->before, *after = &scale->after;
    const double weight_a = value_on(scale->basis, before, before->sample_size),
                 weight_b = value_on(scale->basis, after, after->sample_size);
    const double all = samples_in(before, before->total) + samples_in(after, after->total);
    const double rest = scale->basis != BASIS_COUNT && all > 0 ? fmax(1 - (a + b) / all, 0) : 1;
    return sqrt(rest *
                fmax((a + b) * weight_a * weight_b, a * weight_a * weight_a + b * weight_b * weight_b));
}

struct growth growth_between(const struct growth_scale *scale, uint64_t before, uint64_t after)
{
    const struct growth_side *earlier = &scale->before, *later = &scale->after;
    const double a = samples_in(earlier, (double)before), b = samples_in(later, (double)after);
    const double whole =
        fmax(value_on(scale->basis, earlier, earlier->total), value_on(scale->basis, later, later->total));
    const bool has_enough_samples =
        earlier->sample_size == 0 || later->sample_size == 0 || fmax(a, b) >= MIN_SAMPLES;
    struct growth growth = {value_on(scale->basis, earlier, (double)before),
                            value_on(scale->basis, later, (double)after),
                            .noise = noise_limit * standard_error(scale, a, b)};
    growth.change = growth.after - growth.before;
    growth.of_whole = whole > 0 ? growth.change / whole : 0;
    growth.is_notable = has_enough_samples && fabs(growth.change) > growth.noise &&
                        fabs(growth.of_whole) >= min_share_of_whole;
    return growth;
}

static enum function_trend trend_of(const struct growth_scale *scale, const struct function_pair *pair,
                                    const struct function_growth *growth)
{
    const struct profile *before = scale->before.profile, *after = scale->after.profile;
    const enum function_status status = pair_status(pair, before->has_hashes && after->has_hashes);
    const bool is_exact = profile_is_instrumented(before) && profile_is_instrumented(after);
    if (growth->own.is_notable)
        return growth->own.change > 0 ? TREND_GREW : TREND_SHRANK;
    if (growth->with_callees.is_notable)
        return growth->with_callees.change > 0 ? TREND_CALLEES_GREW : TREND_CALLEES_SHRANK;
    if (status == FUNCTION_REWRITTEN || (is_exact && (status != FUNCTION_KEPT || pair_heat_change(pair))))
        return TREND_ALTERED;
    return growth->own.change != 0 || growth->with_callees.change != 0 ? TREND_NEGLIGIBLE : TREND_SAME;
}

struct function_growth function_growth(const struct growth_scale *scale, const struct function_pair *pair)
{
    struct function_growth growth = {
        .own = growth_between(scale, function_count(pair->before), function_count(pair->after))};
    if (scale->before.profile->has_inclusive && scale->after.profile->has_inclusive)
        growth.with_callees =
            growth_between(scale, function_inclusive(pair->before), function_inclusive(pair->after));
    growth.trend = trend_of(scale, pair, &growth);
    return growth;
}

const struct growth *leading_growth(const struct function_growth *growth)
{
    const bool is_by_callees = growth->trend == TREND_CALLEES_GREW || growth->trend == TREND_CALLEES_SHRANK;
    return is_by_callees ? &growth->with_callees : &growth->own;
}

/* Start-up and the kernel vary between executions by more than sampling error, and scaling to a test's time
 * makes their constant shares grow with it. Each such frame also has a chain of callers. */
bool growth_is_minor(const struct growth_scale *scale, const struct function_growth *growth,
                     double largest_of_whole)
{
    const double minor_part_of_largest = 0.1, major_share = 0.01, min_share_of_time = 0.005;
    const double size = fabs(leading_growth(growth)->of_whole);
    if (growth->trend > TREND_CALLEES_SHRANK || scale->basis != BASIS_TIME)
        return false;
    return size < min_share_of_time || (size < minor_part_of_largest * largest_of_whole &&
                                        (size < major_share || !growth->own.is_notable));
}

int compare_growth_first(const struct function_growth *left, const struct function_growth *right)
{
    const int sign = COMPARE(left->trend, right->trend);
    return sign ? sign : COMPARE(fabs(leading_growth(right)->change), fabs(leading_growth(left)->change));
}
