#include "ui/views/history/overlay.h"

#include "src/base/intern.h"
#include "src/base/text.h"

bool histories_are_same(const struct history *a, const struct history *b)
{
    return a->machine == b->machine && text_equal(a->test, b->test) &&
           text_equal(a->metric->name, b->metric->name);
}

/* The orders of all the machines, sorted as those of one are. */
static struct machine joint_machine(struct arena *arena, const struct histories *histories)
{
    struct interner labels = {0};
    VEC(struct order) orders = {0};
    for (size_t i = 0; i < histories->count; i++) {
        const struct machine *machine = histories->items[i].machine;
        for (size_t j = 0; j < machine->order_count; j++)
            if (intern(arena, &labels, machine->orders[j].label) == orders.count)
                *PUSH(arena, &orders) = machine->orders[j];
    }
    struct machine joint = {.orders = orders.items,
                            .order_count = orders.count,
                            .has_columns = histories->items->machine->has_columns};
    machine_arrange(&joint, arena);
    return joint;
}

static void add_summaries(struct arena *arena, struct overlay *overlay, const struct histories *histories)
{
    const struct machine *machine = histories->items->machine;
    const struct machine joint = overlay->has_one_machine ? *machine : joint_machine(arena, histories);
    overlay->point_count = overlay->has_one_machine ? machine_point_count(machine) : joint.order_count;
    overlay->summaries = NEW(arena, struct point_summary, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++)
        overlay->summaries[i].spread.name = overlay->has_one_machine
                                                ? run_set_label(arena, machine_point(machine, i))
                                                : joint.orders[i].label;
}

size_t overlay_point(const struct overlay *overlay, struct run_set run_set)
{
    if (overlay->has_one_machine)
        return run_set_point(run_set);
    size_t stop = 0;
    while (!text_equal(overlay->summaries[stop].spread.name, run_set.order->label))
        stop++;
    return stop;
}

static void add_points(struct arena *arena, const struct overlay *overlay, struct line *line)
{
    const struct machine *machine = line->history->machine;
    const size_t count = overlay->has_one_machine ? overlay->point_count : machine->order_count;
    line->points = NEW(arena, struct point, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++)
        line->points[i] = (struct point){NAN, NAN, NAN, false, false};
    for (size_t i = 0; i < count; i++) {
        const struct run_set run_set =
            overlay->has_one_machine ? machine_point(machine, i) : (struct run_set){&machine->orders[i], 0};
        const struct spread spread = spread_of(arena, NULL, history_at(arena, line->history, run_set));
        line->points[overlay_point(overlay, run_set)] = spread_point(&spread);
    }
}

static double plotted(const struct overlay *overlay, double value)
{
    return !isfinite(value) ? NAN : !overlay->scaling.is_log ? value : value > 0 ? log(value) : NAN;
}

static void scale_points(struct arena *arena, struct overlay *overlay, struct line *line)
{
    double unit = overlay->scaling.is_normalised ? NAN : 1;
    for (size_t i = 0; isnan(unit) && i < overlay->point_count; i++)
        unit = line->points[i].centre != 0 ? fabs(line->points[i].centre) / 100 : NAN;
    line->values = NEW(arena, double, overlay->point_count);
    for (size_t i = 0; i < overlay->point_count; i++) {
        struct point *point = &line->points[i];
        line->values[i] = point->centre / unit;
        point->centre = plotted(overlay, line->values[i]);
        point->low = isnan(point->centre) ? NAN : fmin(plotted(overlay, point->low / unit), point->centre);
        point->high = isnan(point->centre) ? NAN : fmax(plotted(overlay, point->high / unit), point->centre);
        overlay->unplotted += isnan(point->centre) && !isnan(line->values[i]);
    }
}

/* By what tells the lines apart. */
static const char *label_of(struct arena *arena, const struct histories *histories, const struct history *own)
{
    bool tests = false, metrics = false, machines = false;
    for (const struct history *other = histories->items; other < histories->items + histories->count;
         other++) {
        tests = tests || !text_equal(other->test, own->test);
        metrics = metrics || !text_equal(other->metric->name, own->metric->name);
        machines = machines || other->machine != own->machine;
    }
    struct texts parts = {0};
    if (tests || (!metrics && !machines))
        *PUSH(arena, &parts) = own->test;
    if (metrics)
        *PUSH(arena, &parts) = own->metric->title;
    if (machines)
        *PUSH(arena, &parts) = own->machine->name;
    return texts_join(arena, &parts, " · ");
}

struct overlay overlay_of(struct arena *arena, const struct histories *histories, struct scaling scaling)
{
    const struct history *first = histories->items;
    struct overlay overlay = {NEW(arena, struct line, histories->count), histories->count, .scaling = scaling,
                              .has_one_machine = true};
    for (const struct history *history = first; history < first + histories->count; history++) {
        overlay.has_one_machine = overlay.has_one_machine && history->machine == first->machine;
        overlay.has_mixed_units =
            overlay.has_mixed_units || !text_equal(history->metric->unit, first->metric->unit);
    }
    overlay.scaling.is_normalised = scaling.is_normalised || overlay.has_mixed_units;
    overlay.unit = overlay.scaling.is_normalised ? "%" : first->metric->unit;
    add_summaries(arena, &overlay, histories);
    for (size_t i = 0; i < histories->count; i++) {
        struct line *line = &overlay.lines[i];
        *line = (struct line){label_of(arena, histories, &first[i]), {(char)('A' + i)}, .history = &first[i]};
        add_points(arena, &overlay, line);
        scale_points(arena, &overlay, line);
    }
    return overlay;
}

struct styled_line overlay_legend(struct arena *arena, const struct overlay *overlay, const size_t *stop)
{
    struct styled_line styled_line = {0};
    for (size_t i = 0; overlay->line_count > 1 && i < overlay->line_count; i++) {
        const struct line *line = &overlay->lines[i];
        const char *value =
            stop ? cell_display(arena, value_cell(line->values[*stop], overlay->unit), 0) : "";
        styled_line_add(arena, &styled_line, STYLE_PLAIN, "%s: %s%s%s", line->sign, line->label,
                        *value ? " = " : "", value);
    }
    if (overlay->line_count > 1)
        styled_line_add(arena, &styled_line, STYLE_FAINT, SEVERAL_LINES ": several");
    if (overlay->scaling.is_normalised)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "100%% is the first value%s",
                        overlay->has_mixed_units ? ", as the units differ" : "");
    if (overlay->scaling.is_log)
        styled_line_add(arena, &styled_line, STYLE_FAINT, "log scale");
    if (overlay->unplotted)
        styled_line_add(arena, &styled_line, STYLE_ODD, "%zu not above 0 left out", overlay->unplotted);
    return styled_line;
}

struct overlay_row {
    const struct overlay *overlay;
    size_t stop;
};

static struct cell read_order(struct cell_context at)
{
    const struct overlay_row *row = at.row;
    return ranked_cell(row->overlay->summaries[row->stop].spread.name, (int64_t)row->stop);
}

static struct cell read_value(struct cell_context at)
{
    const struct overlay_row *row = at.row;
    const struct line *line = &row->overlay->lines[at.variant];
    return line->points[row->stop].failed ? styled(text_cell("fail"), STYLE_BAD)
                                          : value_cell(line->values[row->stop], row->overlay->unit);
}

struct table overlay_table(struct arena *arena, const struct overlay *overlay, const char *only)
{
    struct column *columns = NEW(arena, struct column, 1 + overlay->line_count);
    struct table table = {.columns = columns, .column_count = 1 + overlay->line_count};
    *columns = (struct column){"order", "Order", read_order, .min_width = 14};
    for (size_t i = 0; i < overlay->line_count; i++) {
        const char *title = overlay->line_count > 1 ? overlay->lines[i].sign : "Median";
        columns[1 + i] = (struct column){title, title, read_value, i, .drop_order = (uint8_t)i};
    }
    for (size_t stop = 0; stop < overlay->point_count; stop++) {
        bool has_value = false;
        for (const struct line *line = overlay->lines; line < overlay->lines + overlay->line_count; line++)
            has_value = has_value || !isnan(line->values[stop]) || line->points[stop].failed;
        if (!has_value || (only && !text_equal(only, overlay->summaries[stop].spread.name)))
            continue;
        struct overlay_row *row = NEW(arena, struct overlay_row, 1);
        *row = (struct overlay_row){overlay, stop};
        *PUSH(arena, &table.rows) = row;
    }
    return table;
}
