#include "ui/views/history/point_labels.h"

#include <time.h>

#include "src/base/date.h"
#include "src/base/text.h"

enum { DAY_SECONDS = 24 * 60 * 60, MIN_DATED_DAYS = 2, MIN_DAYS_FOR_MONTHS = 75, MONTHS_A_YEAR = 12 };
enum { MAX_WHOLE_LABEL = 10, MAX_LABEL_CELLS = 24, LABEL_GAP = 4, DAY_CELLS = 12, MONTH_CELLS = 9 };

static const char separators[] = "/-_. ";

int64_t point_time(struct run_set point)
{
    return point.run ? run_set_runs(point).first->time : order_date(point.order);
}

static struct tm calendar_of(int64_t time)
{
    struct tm parts = {0};
    return gmtime_r(&(time_t){time}, &parts) ? parts : (struct tm){0};
}

static int64_t year_of(int64_t time)
{
    return calendar_of(time).tm_year + INT64_C(1900);
}

/* The bytes that all labels share at their start, or else at their end, up to a separator. At least one of
 * each label's bytes is left, besides the `reserved` ones at the other end. */
static size_t shared_words(const char *const *labels, size_t count, bool at_start, size_t reserved)
{
    const size_t own_length = strlen(labels[0]);
    size_t shared = own_length;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(labels[i]);
        size_t same = 0;
        while (same < shared && same + reserved + 1 < length &&
               labels[i][at_start ? same : length - 1 - same] ==
                   labels[0][at_start ? same : own_length - 1 - same])
            same++;
        shared = same;
    }
    while (shared && !strchr(separators, labels[0][at_start ? shared - 1 : own_length - shared]))
        shared--;
    return shared;
}

const char **axis_point_names(struct arena *arena, const char *const *names, size_t count)
{
    const char **labels = NEW(arena, const char *, count);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = MAX(longest, strlen(names[i]));
    const bool is_cut = longest > MAX_WHOLE_LABEL && count > 1;
    const size_t start = is_cut ? shared_words(names, count, true, 0) : 0,
                 end = is_cut ? shared_words(names, count, false, start) : 0;
    for (size_t i = 0; i < count; i++)
        labels[i] = !start && !end ? names[i]
                                   : arena_printf(arena, "%s%.*s%s", start ? "…" : "",
                                                  (int)(strlen(names[i]) - start - end), names[i] + start,
                                                  end ? "…" : "");
    return labels;
}

/* The points that an axis shows, and the labels found for it so far. */
struct labelling {
    struct arena *arena;
    const struct run_set *points;
    size_t first, last;
    int32_t cells;
    const bool *is_in_sequence; /* for each point up to `last`: its date may label the axis */
    struct chart_labels labels;
};

static void add_label(struct labelling *axis, size_t point, const char *text)
{
    *PUSH(axis->arena, &axis->labels) = (struct chart_label){(double)point, text, 0};
}

/* How many points lie between labels that need `label_cells` each. */
static size_t stride_for(const struct labelling *axis, int32_t label_cells)
{
    const size_t count = axis->last - axis->first + 1, cells = (size_t)MAX(axis->cells, 1);
    return (count * (size_t)label_cells + cells - 1) / cells;
}

static void add_names(struct labelling *axis, const char *const *names)
{
    int32_t widest = 1;
    for (size_t i = axis->first; i <= axis->last; i++)
        widest = MAX(widest, MIN(text_width(axis->arena, names[i]), MAX_LABEL_CELLS));
    const size_t stride = stride_for(axis, widest + (axis->last - axis->first < 4 ? 0 : LABEL_GAP));
    add_label(axis, axis->last, names[axis->last]);
    add_label(axis, axis->first, names[axis->first]);
    for (size_t back = stride; back < axis->last - axis->first; back += stride)
        add_label(axis, axis->last - back, names[axis->last - back]);
}

static int64_t time_at(const struct labelling *axis, size_t point)
{
    return point_time(axis->points[point]);
}

static void add_days(struct labelling *axis)
{
    const size_t stride = stride_for(axis, DAY_CELLS);
    int64_t later = time_at(axis, axis->last) / DAY_SECONDS;
    for (size_t back = stride; back < axis->last - axis->first; back += stride) {
        const int64_t time = time_at(axis, axis->last - back), day = time / DAY_SECONDS;
        if (!axis->is_in_sequence[axis->last - back])
            continue;
        if (day != later && day != time_at(axis, axis->first) / DAY_SECONDS)
            add_label(axis, axis->last - back, arena_copy(axis->arena, date_day(time, false).text));
        later = day;
    }
}

static int64_t month_number(int64_t time)
{
    return year_of(time) * MONTHS_A_YEAR + calendar_of(time).tm_mon;
}

/* Labels the first point of every month, or of every few months. A new year has its number. */
static void add_months(struct labelling *axis)
{
    static const int64_t strides[] = {1, 2, 3, 6, 12, 24, 60};
    int64_t before = month_number(time_at(axis, axis->first));
    const int64_t months = month_number(time_at(axis, axis->last)) - before;
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(strides) && months * MONTH_CELLS > strides[choice] * axis->cells)
        choice++;
    for (size_t point = axis->first + 1; point < axis->last; point++) {
        const int64_t time = time_at(axis, point), month = month_number(time);
        if (!axis->is_in_sequence[point] || month / strides[choice] <= before / strides[choice])
            continue;
        const char *name = arena_copy(axis->arena, date_month(time).text);
        add_label(axis, point,
                  month / MONTHS_A_YEAR == before / MONTHS_A_YEAR
                      ? name
                      : arena_printf(axis->arena, "%s %lld", name, (long long)year_of(time)));
        before = month;
    }
}

/* Finds the longest subsequence of the points whose times never fall, by patience sorting, and narrows the
 * axis to its ends. An order that was measured again much later thus gives the axis no date. Returns its
 * length. */
static size_t keep_dates_in_sequence(struct labelling *axis)
{
    size_t *tails = NEW(axis->arena, size_t, axis->last + 1), length = 0;
    size_t *before = NEW(axis->arena, size_t, axis->last + 1);
    for (size_t point = axis->first; point <= axis->last; point++) {
        size_t low = 0;
        for (size_t high = length; low < high;) {
            const size_t middle = low + (high - low) / 2;
            if (time_at(axis, tails[middle]) <= time_at(axis, point))
                low = middle + 1;
            else
                high = middle;
        }
        before[point] = low ? tails[low - 1] : SIZE_MAX;
        tails[low] = point;
        length = MAX(length, low + 1);
    }
    bool *is_in_sequence = NEW(axis->arena, bool, axis->last + 1);
    axis->last = tails[length - 1];
    for (size_t point = axis->last; point != SIZE_MAX; point = before[point]) {
        is_in_sequence[point] = true;
        axis->first = point;
    }
    axis->is_in_sequence = is_in_sequence;
    return length;
}

/* Narrows the axis to the dates that are in sequence, and returns the days that they span. 0 if any point
 * lacks a time, if the points are columns, or if most are out of sequence. */
static int64_t narrow_to_dates(struct labelling *axis)
{
    const size_t count = axis->last - axis->first + 1;
    for (size_t i = axis->first; i <= axis->last; i++)
        if (time_at(axis, i) == NO_TIME || axis->points[i].order->machine->has_columns)
            return 0;
    if (2 * keep_dates_in_sequence(axis) < count)
        return 0;
    return time_at(axis, axis->last) / DAY_SECONDS - time_at(axis, axis->first) / DAY_SECONDS;
}

bool points_are_dated(struct arena *arena, const struct run_set *points, size_t count)
{
    return narrow_to_dates(&(struct labelling){arena, points, .last = count - 1}) >= MIN_DATED_DAYS;
}

struct chart_labels point_axis_labels(struct arena *arena, const struct run_set *points,
                                      const char *const *names, size_t first, size_t count, int32_t cells)
{
    struct labelling named = {arena, points, first, first + count - 1, .cells = cells}, axis = named;
    const int64_t days = narrow_to_dates(&axis);
    if (days < MIN_DATED_DAYS) {
        add_names(&named, names);
        return named.labels;
    }
    const int64_t start = time_at(&axis, axis.first), end = time_at(&axis, axis.last);
    add_label(&axis, axis.last, arena_copy(arena, date_day(end, year_of(start) != year_of(end)).text));
    add_label(&axis, axis.first, arena_copy(arena, date_day(start, true).text));
    (days < MIN_DAYS_FOR_MONTHS ? add_days : add_months)(&axis);
    return axis.labels;
}
