#include "src/analysis/overlay.h"

#include <math.h>

#include "src/base/intern.h"
#include "src/base/text.h"

bool histories_are_same(const struct history *a, const struct history *b)
{
    return a->machine == b->machine && text_equal(a->test, b->test) &&
           text_equal(a->metric->name, b->metric->name);
}

/* A machine that has the orders of all the histories' machines, sorted in the usual way. */
static struct machine merge_orders(struct arena *arena, const struct histories *histories)
{
    struct interner labels = {0};
    VEC(struct order) orders = {0};
    for (size_t i = 0; i < histories->count; i++) {
        const struct machine *machine = histories->items[i].machine;
        for (size_t j = 0; j < machine->order_count; j++)
            if (intern(arena, &labels, machine->orders[j].label) == orders.count)
                *PUSH(arena, &orders) = machine->orders[j];
    }
    struct machine merged = {.orders = orders.items,
                             .order_count = orders.count,
                             .has_columns = histories->items->machine->has_columns};
    machine_sort_orders(&merged, arena);
    return merged;
}

static void label_points(struct arena *arena, struct overlay *overlay, const struct histories *histories)
{
    const struct machine *machine = histories->items->machine;
    const struct machine merged = overlay->has_one_machine ? *machine : merge_orders(arena, histories);
    overlay->point_count = overlay->has_one_machine ? machine_point_count(machine) : merged.order_count;
    overlay->labels = NEW(arena, const char *, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++)
        overlay->labels[i] = overlay->has_one_machine ? run_set_label(arena, machine_point(machine, i))
                                                      : merged.orders[i].label;
}

size_t overlay_point_index(const struct overlay *overlay, struct run_set run_set)
{
    if (overlay->has_one_machine)
        return run_set_point_index(run_set);
    size_t point = 0;
    while (!text_equal(overlay->labels[point], run_set.order->label))
        point++;
    return point;
}

static void fill_line_ranges(struct arena *arena, const struct overlay *overlay, struct overlay_line *line)
{
    const struct machine *machine = line->history->machine;
    const size_t count = overlay->has_one_machine ? overlay->point_count : machine->order_count;
    line->ranges = NEW(arena, struct value_range, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++)
        line->ranges[i] = (struct value_range){NAN, NAN, NAN, false, false};
    for (size_t i = 0; i < count; i++) {
        const struct run_set run_set =
            overlay->has_one_machine ? machine_point(machine, i) : (struct run_set){&machine->orders[i], 0};
        const struct spread spread =
            spread_of(arena, NULL, history_measurement(arena, line->history, run_set));
        line->ranges[overlay_point_index(overlay, run_set)] = spread_range(&spread);
    }
}

static double finite_or_nan(double value)
{
    return isfinite(value) ? value : NAN;
}

/* Fills in the line's values, and normalises its ranges if so asked. */
static void scale_line(struct arena *arena, const struct overlay *overlay, struct overlay_line *line)
{
    double divisor = overlay->is_normalised ? NAN : 1;
    for (size_t i = 0; isnan(divisor) && i < overlay->point_count; i++)
        divisor = line->ranges[i].centre != 0 ? fabs(line->ranges[i].centre) / 100 : NAN;
    line->values = NEW(arena, double, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++) {
        struct value_range *range = &line->ranges[i];
        line->values[i] = range->centre / divisor;
        range->centre = finite_or_nan(line->values[i]);
        const bool is_gap = isnan(range->centre);
        range->low = is_gap ? NAN : fmin(finite_or_nan(range->low / divisor), range->centre);
        range->high = is_gap ? NAN : fmax(finite_or_nan(range->high / divisor), range->centre);
    }
}

/* Names a line by what tells it from the others: its test, metric or machine. */
static const char *line_label(struct arena *arena, const struct histories *histories,
                              const struct history *own)
{
    bool tests_differ = false, metrics_differ = false, machines_differ = false;
    for (size_t i = 0; i < histories->count; i++) {
        const struct history *other = &histories->items[i];
        tests_differ = tests_differ || !text_equal(other->test, own->test);
        metrics_differ = metrics_differ || !text_equal(other->metric->name, own->metric->name);
        machines_differ = machines_differ || other->machine != own->machine;
    }
    struct texts parts = {0};
    if (tests_differ || (!metrics_differ && !machines_differ))
        *PUSH(arena, &parts) = own->test;
    if (metrics_differ)
        *PUSH(arena, &parts) = own->metric->title;
    if (machines_differ)
        *PUSH(arena, &parts) = own->machine->name;
    return texts_join(arena, &parts, " · ");
}

struct overlay overlay_of(struct arena *arena, const struct histories *histories, bool is_normalised)
{
    const struct history *first = histories->items;
    struct overlay overlay = {NEW(arena, struct overlay_line, histories->count), histories->count,
                              .has_one_machine = true};
    for (const struct history *history = first; history < first + histories->count; history++) {
        overlay.has_one_machine = overlay.has_one_machine && history->machine == first->machine;
        overlay.has_mixed_units =
            overlay.has_mixed_units || !text_equal(history->metric->unit, first->metric->unit);
    }
    overlay.is_normalised = is_normalised || overlay.has_mixed_units;
    overlay.unit = overlay.is_normalised ? "%" : first->metric->unit;
    label_points(arena, &overlay, histories);
    for (size_t i = 0; i < histories->count; i++) {
        struct overlay_line *line = &overlay.lines[i];
        *line = (struct overlay_line){
            line_label(arena, histories, &first[i]), {(char)('A' + i)}, .history = &first[i]};
        fill_line_ranges(arena, &overlay, line);
        scale_line(arena, &overlay, line);
    }
    return overlay;
}
