#include "ui/views/history/overlay.h"

#include "src/base/text.h"
#include "ui/draw/chart.h"
#include "ui/views/rows.h"

struct styled_line overlay_legend(struct arena *arena, const struct overlay *overlay, const size_t *point)
{
    struct styled_line legend = {0};
    for (size_t i = 0; overlay->line_count > 1 && i < overlay->line_count; i++) {
        const struct overlay_line *line = &overlay->lines[i];
        const char *value =
            point ? cell_display(arena, value_cell(line->values[*point], overlay->unit), 0) : "";
        styled_line_add(arena, &legend, series_style(i), "%s: %s%s%s", line->sign, line->label,
                        *value ? " = " : "", value);
    }
    if (overlay->is_normalised)
        styled_line_add(arena, &legend, STYLE_FAINT, "100%% is the first value%s",
                        overlay->has_mixed_units ? ", as the units differ" : "");
    return legend;
}

struct overlay_row {
    const struct overlay *overlay;
    size_t point;
};

static struct cell read_order(struct cell_context at)
{
    const struct overlay_row *row = at.row;
    return ranked_cell(row->overlay->labels[row->point], (int64_t)row->point);
}

static struct cell read_value_or_failure(struct cell_context at)
{
    const struct overlay_row *row = at.row;
    const struct overlay_line *line = &row->overlay->lines[at.variant];
    return line->ranges[row->point].failed ? styled_cell(text_cell("fail"), STYLE_BAD)
                                           : value_cell(line->values[row->point], row->overlay->unit);
}

struct table overlay_table(struct arena *arena, const struct overlay *overlay, const char *only)
{
    struct column *columns = NEW(arena, struct column, 1 + overlay->line_count);
    struct table table = {.columns = columns, .column_count = 1 + overlay->line_count};
    *columns = (struct column){"order", "Order", read_order, .min_width = 14};
    for (size_t i = 0; i < overlay->line_count; i++) {
        const char *title = overlay->line_count > 1 ? overlay->lines[i].sign : "Median";
        columns[1 + i] = (struct column){title, title, read_value_or_failure, i, .drop_order = (uint8_t)i};
    }
    for (size_t point = 0; point < overlay->point_count; point++) {
        bool has_value = false;
        for (const struct overlay_line *line = overlay->lines; line < overlay->lines + overlay->line_count;
             line++)
            has_value = has_value || !isnan(line->values[point]) || line->ranges[point].failed;
        if (has_value && (!only || text_equal(only, overlay->labels[point])))
            ADD_ROW(arena, &table, struct overlay_row, overlay, point);
    }
    return table;
}
