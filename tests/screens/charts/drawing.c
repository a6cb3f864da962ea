/* Ticks, the raster, a whole chart and box plots, on a canvas and without a terminal. */
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/draw/chart.h"
#include "ui/draw/raster.h"
#include "ui/tui/widgets/box_plots.h"

static void set_up(void)
{
    scratch_open();
    charset_choose(false, true);
}

TestSuite(chart_drawing, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

static const struct pen line_pen = {LAYER_LINE, STYLE_PLAIN, 0, 1};

/* The canvas's rows, without the blanks at their ends. */
static const char *canvas_text(const struct canvas *canvas)
{
    struct texts rows = {0};
    for (int32_t y = 0; y < canvas->height; y++) {
        char *row = NEW(&scratch, char, 4 * (size_t)canvas->width + 1), *out = row, *end = row;
        for (int32_t x = 0; x < canvas->width; x++) {
            const int32_t code = canvas->glyphs[y * canvas->width + x].codes[0];
            utf8_put(out, code ? code : ' ');
            out += strlen(out);
            end = code && code != ' ' ? out : end;
        }
        *end = '\0';
        *PUSH(&scratch, &rows) = row;
    }
    return texts_join(&scratch, &rows, "\n");
}

static const char *raster_text(const struct raster *raster)
{
    const struct area area = canvas_new(&scratch, raster->width, raster->height);
    draw_raster(area, raster);
    return canvas_text(area.canvas);
}

static const char *tick_labels(struct ticks ticks)
{
    struct texts labels = {0};
    for (size_t i = 0; i < ticks.count; i++)
        *PUSH(&scratch, &labels) = ticks.items[i].label.text;
    return texts_join(&scratch, &labels, ", ");
}

Test(chart_drawing, ticks_are_round_in_the_unit_that_is_shown)
{
    static const struct {
        struct axis axis;
        int32_t cells;
        const char *labels;
    } cases[] = {
        {{0.049, 0.133, "s", false}, 35, "60 ms, 80 ms, 100 ms, 120 ms"},
        {{-1.1, 1.1, "", false}, 35, "-1.0, -0.5, 0.0, 0.5, 1.0"},
        {{300 << 20, 340 << 20, "B", false}, 28, "300 MiB, 310 MiB, 320 MiB, 330 MiB, 340 MiB"},
        {{0.0005, 2, "s", true}, 40, "1 ms, 10 ms, 100 ms, 1 s"},
        {{300 << 20, 3.0 * (1 << 30), "B", true}, 40, "500 MiB, 1 GiB, 2 GiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(tick_labels(axis_ticks(&scratch, &cases[i].axis, cases[i].cells)), cases[i].labels);
}

/* Five rows of 25 each have their middles at 0, 25, 50, 75 and 100. */
Test(chart_drawing, a_vertical_axis_has_its_ticks_in_the_middle_of_rows)
{
    struct axis axis = {0, 100, "%", false};
    expect_text(tick_labels(axis_fit_to_rows(&scratch, &axis, 5)), "0%, 50%, 100%");
    expect_near(axis.low, -12.5);
    expect_near(axis.high, 112.5);
}

Test(chart_drawing, any_vertical_axis_holds_its_data_and_has_two_different_ticks)
{
    uint64_t seed = 7;
    for (int32_t round = 0; round < 2000; round++) {
        const double low = (1 + random_below(&seed, 999)) * pow(10, (double)random_below(&seed, 16) - 8);
        const double high = low * (1.004 + pow(10, (double)random_below(&seed, 500) / 100 - 3));
        struct axis axis = {low, high, round % 2 ? "s" : "B", false};
        const struct ticks ticks = axis_fit_to_rows(&scratch, &axis, 4 + round % 17);
        cr_assert(axis.low <= low * (1 + 1e-9) && axis.high >= high * (1 - 1e-9), "%g to %g", low, high);
        cr_assert_lt(axis.high - axis.low, 3 * (high - low), "%g to %g", low, high);
        cr_assert_geq(ticks.count, 2, "%g to %g", low, high);
        cr_assert_str_neq(ticks.items[0].label.text, ticks.items[1].label.text, "%g to %g", low, high);
    }
}

/* Unicode numbers the left dots 1, 2, 3, 7 and the right dots 4, 5, 6, 8, from the top. */
Test(chart_drawing, each_dot_is_the_braille_dot_in_its_place)
{
    struct raster raster = raster_new(&scratch, 8, 1);
    for (int32_t i = 0; i < 8; i++)
        raster_set(&raster, (struct dot){DOTS_ACROSS * i + i / 4, i % 4}, line_pen);
    expect_text(raster_text(&raster), "\u2801\u2802\u2804\u2840\u2808\u2810\u2820\u2880");
}

Test(chart_drawing, a_line_has_no_holes_and_is_cut_at_the_edges)
{
    struct raster diagonal = raster_new(&scratch, 2, 1), steep = raster_new(&scratch, 1, 2);
    raster_line(&diagonal, (struct dot){-2, 5}, (struct dot){5, -2}, line_pen);
    expect_text(raster_text(&diagonal), "⡠⠊");
    raster_line(&steep, (struct dot){0, 0}, (struct dot){1, 7}, line_pen);
    expect_text(raster_text(&steep), "⡇\n⢸");
}

Test(chart_drawing, a_cell_shows_only_its_highest_layer_and_last_owner)
{
    struct raster raster = raster_new(&scratch, 3, 1);
    raster_set(&raster, (struct dot){0, 3}, line_pen);
    raster_line(&raster, (struct dot){0, 0}, (struct dot){5, 0}, (struct pen){LAYER_BAND, STYLE_FAINT, 0, 2});
    raster_set(&raster, (struct dot){4, 3}, line_pen);
    raster_set(&raster, (struct dot){5, 3}, (struct pen){LAYER_LINE, STYLE_BAD, 1, 1});
    expect_text(raster_text(&raster), "⡀⠁⢀");
}

Test(chart_drawing, without_braille_a_line_is_blocks_or_ascii)
{
    struct raster raster = raster_new(&scratch, 4, 1);
    static const struct dot dots[] = {{0, 3}, {1, 3}, {2, 2}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 3}};
    for (size_t i = 0; i < COUNT_OF(dots); i++)
        raster_set(&raster, dots[i], line_pen);
    braille_choose(true, true);
    expect_text(raster_text(&raster), "▄█▀█");
    charset_choose(true, true);
    expect_text(raster_text(&raster), "_/'\\");
}

/* The middle row's 50 lies on the edge between its second and third dots, and belongs to the upper. */
Test(chart_drawing, a_chart_has_axes_labels_a_line_and_its_sign)
{
    const struct area area = canvas_new(&scratch, 16, 5 + CHART_FOOTER_ROWS);
    struct chart chart = {.x = {0, 1, "", false}, .y = {0, 100, "%", false}};
    struct chart_line *line = chart_add_line(&scratch, &chart, STYLE_PLAIN, "A");
    chart_add_point(&scratch, line, 0, 50);
    chart_add_point(&scratch, line, 1, 50);
    *PUSH(&scratch, &chart.labels) = (struct chart_label){0, "May", 0};
    draw_chart(area, &chart);
    expect_text(canvas_text(area.canvas), "100% ┤\n"
                                          "     │\n"
                                          " 50% ┤⠒⠒⠒⠒⠒⠒⠒⠒ A\n"
                                          "     │\n"
                                          "  0% ┤\n"
                                          "     └┬───────\n"
                                          "      May");
}

/* Baseline, previous and current have five samples each, around 10, 20 and 30 seconds. */
static const char *box_plots_text(int32_t rows, bool is_against_baseline)
{
    static const struct metric metric = {.name = "time", .unit = "s"};
    static const struct order order = {0};
    struct measurement sides[ROLE_COUNT] = {{.metric = &metric}, {.metric = &metric}, {.metric = &metric}};
    for (int32_t i = 0; i < 5 * ROLE_COUNT; i++)
        *PUSH(&scratch, &sides[i % ROLE_COUNT].samples) = 28 - 10 * (i % ROLE_COUNT) + i % 5;
    struct box_plots boxes =
        box_plots_of(&scratch, &metric, (const struct run_set[]){{&order, 0}, {&order, 0}, {&order, 0}},
                     (const struct measurement *const[]){&sides[0], &sides[1], &sides[2]}, NULL, 0);
    boxes.is_against_baseline = is_against_baseline;
    const struct area area = canvas_new(&scratch, 80, rows);
    cr_expect_eq(draw_box_plots(area, 0, &boxes, 0, false), rows);
    return canvas_text(area.canvas);
}

Test(chart_drawing, two_rows_of_box_plots_are_current_and_its_reference)
{
    const char *text = box_plots_text(2, false), *second_row = strchr(text, '\n') + 1;
    cr_expect(starts_with(text, "previous n=5  ├") && starts_with(second_row, "current"), "%s", text);
    expect_part(second_row, "┤  30.0 s");
    cr_expect(starts_with(box_plots_text(2, true), "baseline"));
}

Test(chart_drawing, further_rows_of_box_plots_go_to_the_axis_and_then_the_other_role)
{
    expect_no_part(box_plots_text(3, false), "baseline");
    expect_part(strrchr(box_plots_text(3, false), '\n'), " 30 ");
    expect_part(box_plots_text(4, false), "baseline");
}
