#include "ui/table/cell.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "src/base/date.h"
#include "src/base/text.h"
#include "src/base/units.h"
#include "ui/draw/sparkline.h"

/* The smallest fraction that a sparkline's six steps span: about 1% each, or 0.1% for an exact metric. */
static const double min_measured_span = 0.06, min_exact_span = 0.006;

struct cell text_cell(const char *text)
{
    return ranked_cell(text, 0);
}

struct cell ranked_cell(const char *text, int64_t rank)
{
    return (struct cell){.kind = text ? CELL_TEXT : CELL_NONE, .text = text, .integer = rank};
}

struct cell count_cell(size_t count)
{
    return (struct cell){.kind = CELL_COUNT, .integer = (int64_t)count};
}

struct cell u64_cell(uint64_t count)
{
    return (struct cell){.kind = CELL_U64, .integer = (int64_t)count};
}

struct cell u64_difference_cell(uint64_t before, uint64_t after)
{
    return (struct cell){.kind = CELL_U64,
                         .integer = (int64_t)(after > before ? after - before : before - after),
                         .number = COMPARE(after, before)};
}

struct cell flag_cell(bool flag)
{
    return (struct cell){.kind = CELL_FLAG, .integer = flag};
}

struct cell time_cell(int64_t time)
{
    return (struct cell){.kind = time == NO_TIME ? CELL_NONE : CELL_TIME, .integer = time};
}

struct cell day_cell(struct cell time)
{
    time.is_coarse = true;
    return time;
}

struct cell value_cell(double value, const char *unit)
{
    return (struct cell){.kind = isfinite(value) ? CELL_VALUE : CELL_NONE, .number = value, .text = unit};
}

struct cell value_difference_cell(double difference, const char *unit)
{
    struct cell cell = value_cell(difference, unit);
    cell.integer = difference > 0;
    return cell;
}

struct cell change_cell(double fraction)
{
    return (struct cell){
        .kind = isfinite(100 * fraction) ? CELL_CHANGE : CELL_NONE, .number = fraction, .text = ""};
}

struct cell change_from_cell(double reference, double fraction)
{
    struct cell cell = change_cell(fraction);
    cell.text = reference < 0 && fraction >= 1 ? "+" : ""; /* with a prefix, a change is never a factor */
    return cell;
}

struct cell share_cell(double fraction)
{
    return (struct cell){
        .kind = isfinite(100 * fraction) ? CELL_SHARE : CELL_NONE, .number = fraction, .text = ""};
}

struct cell share_difference_cell(double fraction)
{
    struct cell cell = change_cell(fraction);
    cell.integer = true;
    return cell;
}

struct cell trend_cell(const double *values, size_t count, bool is_exact)
{
    return (struct cell){.kind = CELL_TREND,
                         .trend = values,
                         .integer = (int64_t)count,
                         .number = is_exact ? min_exact_span : min_measured_span};
}

struct cell styled_cell(struct cell cell, uint16_t style)
{
    cell.style = style;
    return cell;
}

static const char *concatenate(struct arena *arena, const char *prefix, struct short_text rest)
{
    char *text = NEW(arena, char, strlen(prefix) + strlen(rest.text) + 1);
    stpcpy(stpcpy(text, prefix), rest.text);
    return text;
}

/* A CELL_U64 as "+1,234,567". */
static const char *group_digits(struct arena *arena, struct cell cell)
{
    char text[32] = "", *start = text + sizeof text - 1;
    uint64_t rest = (uint64_t)cell.integer;
    for (int32_t digits = 0; rest || !digits; digits++, rest /= 10) {
        if (digits && digits % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + rest % 10);
    }
    if (cell.number != 0)
        *--start = cell.number > 0 ? '+' : '-';
    return arena_copy(arena, start);
}

static const char *percentage_display(struct arena *arena, struct cell cell)
{
    const struct short_text percent =
        percent_text_digits(cell.number, cell.kind == CELL_CHANGE && !*cell.text, cell.is_coarse ? -1 : 0);
    return cell.integer ? arena_printf(arena, "%.*s pt", (int)strcspn(percent.text, "%"), percent.text)
                        : concatenate(arena, cell.text, percent);
}

const char *cell_display(struct arena *arena, struct cell cell, int32_t width)
{
    if (cell.kind == CELL_U64)
        return group_digits(arena, cell);
    if (cell.kind == CELL_VALUE)
        return concatenate(arena, cell.integer ? "+" : "",
                           unit_format_digits(cell.number, cell.text, cell.is_coarse ? 3 : 4));
    if (cell.kind == CELL_CHANGE || cell.kind == CELL_SHARE)
        return percentage_display(arena, cell);
    if (cell.kind == CELL_TREND)
        return sparkline(arena, cell.trend, (size_t)cell.integer, width, cell.number);
    if (cell.kind == CELL_TIME)
        return arena_copy(arena, (cell.is_coarse ? date_only : date_brief)(cell.integer).text);
    if (cell.kind == CELL_FLAG)
        return cell.integer ? "yes" : "no";
    return cell_raw(arena, cell);
}

const char *count_text(struct arena *arena, uint64_t count)
{
    return cell_display(arena, u64_cell(count), 0);
}

const char *cell_raw(struct arena *arena, struct cell cell)
{
    if (cell.kind == CELL_VALUE || cell.kind == CELL_CHANGE || cell.kind == CELL_SHARE)
        return arena_copy(arena,
                          number_exact(cell.kind == CELL_VALUE ? cell.number : 100 * cell.number).text);
    if (cell.kind == CELL_U64)
        return arena_printf(arena, "%s%" PRIu64, cell.number < 0 ? "-" : "", (uint64_t)cell.integer);
    if (cell.kind == CELL_COUNT)
        return arena_printf(arena, "%" PRId64, cell.integer);
    if (cell.kind == CELL_TIME)
        return arena_copy(arena, date_iso(cell.integer).text);
    if (cell.kind == CELL_FLAG)
        return cell.integer ? "true" : "false";
    return cell.kind == CELL_TEXT ? cell.text : "";
}

bool cell_is_string(struct cell cell)
{
    return cell.kind == CELL_TEXT || cell.kind == CELL_TIME;
}

bool cell_is_right_aligned(struct cell cell)
{
    return !cell_is_string(cell) && cell.kind != CELL_FLAG && cell.kind != CELL_TREND;
}

/* The change from a trend's first value to its last, as a fraction of the first; 0 if that is undefined. */
static double trend_rise(const struct cell *cell)
{
    double first = NAN, last = NAN;
    for (int64_t i = 0; isnan(first) && i < cell->integer; i++)
        first = cell->trend[i];
    for (int64_t i = cell->integer; isnan(last) && i-- > 0;)
        last = cell->trend[i];
    const double rise = (last - first) / fabs(first);
    return isnan(rise) ? 0 : rise;
}

struct cell cell_sort_key(struct cell cell)
{
    return cell.kind == CELL_TREND ? (struct cell){.kind = CELL_TREND, .number = trend_rise(&cell)} : cell;
}

int cell_compare(const struct cell *a, const struct cell *b)
{
    if (a->kind == CELL_U64)
        return a->number != b->number
                   ? COMPARE(a->number, b->number)
                   : COMPARE((uint64_t)a->integer, (uint64_t)b->integer) * (a->number < 0 ? -1 : 1);
    if (a->kind == CELL_TEXT && a->integer == b->integer)
        return compare_naturally(a->text, b->text);
    return a->integer != b->integer ? COMPARE(a->integer, b->integer) : COMPARE(a->number, b->number);
}
