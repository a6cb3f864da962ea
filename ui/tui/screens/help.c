#include "ui/tui/screens/help.h"

#include "ui/tui/explorer.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/views/verdict_cells.h"

enum { KEYS_WIDTH = 13, NAME_WIDTH = 16, MAX_COLUMN_WIDTH = 80, MIN_TWO_COLUMN_WIDTH = 150 };

static const char *const plot_signs[] = {
    "█ median",
    "▒ middle half",
    "├─┤ the rest",
    "○ outlier or odd run",
    "‹ › outlier off the axis",
    "● one value",
    "┊ step",
    "═ drift",
    "c p b current, previous, baseline",
};

/* Draws the title and each binding that has help. Like draw_legend(), returns the next y. */
static int32_t draw_keymap(struct area area, int32_t y, const struct keymap *keymap)
{
    draw_heading(area, y++, keymap->title);
    for (const struct binding *binding = keymap->bindings; binding < keymap->bindings + keymap->count;
         binding++) {
        if (!binding->help)
            continue;
        draw_text(area, 0, y, STYLE_BOLD, binding->keys);
        const int32_t end = draw_text(area, KEYS_WIDTH, y, STYLE_PLAIN, binding->help);
        if (binding->name && end < area.width - NAME_WIDTH)
            draw_text(area, area.width - NAME_WIDTH + 1, y, STYLE_FAINT,
                      arena_printf(area.canvas->arena, ":%s", binding->name));
        y++;
    }
    return y + 1;
}

static int32_t draw_legend(struct area area, int32_t y)
{
    struct arena *arena = area.canvas->arena;
    struct styled_line verdicts = {0}, plots = {0};
    for (enum verdict verdict = 0; verdict < VERDICT_UNCHANGED; verdict++)
        styled_line_add(arena, &verdicts, verdict_looks[verdict].style, "%s %s", verdict_looks[verdict].sign,
                        verdict_names[verdict]);
    for (size_t i = 0; i < COUNT_OF(plot_signs); i++)
        styled_line_add(arena, &plots, STYLE_PLAIN, "%s ", plot_signs[i]);
    draw_heading(area, y++, "Verdicts");
    y += draw_styled_line(area, y, INT32_MAX, &verdicts) + 1;
    draw_heading(area, y++, "Plots");
    return y + draw_styled_line(area, y, INT32_MAX, &plots);
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)explorer;
    const bool has_two_columns = area.width >= MIN_TWO_COLUMN_WIDTH;
    const int32_t width = MIN(has_two_columns ? area.width / 2 - 1 : area.width, MAX_COLUMN_WIDTH);
    int32_t ends[2] = {0};
    for (size_t i = 0;; i++) {
        const struct keymap *keymap = screen_keymap(screen->below, i);
        const int32_t side = has_two_columns && ends[1] < ends[0];
        const struct area column = area_part(area, side * (width + 2), 0, width, INT16_MAX);
        ends[side] = keymap ? draw_keymap(column, ends[side], keymap) : draw_legend(column, ends[side]);
        if (!keymap)
            return MAX(ends[0], ends[1]);
    }
}

const struct screen_kind help_screen = {
    .title = "Help", .keymaps = {&moving_keys, &copy_and_save_keys}, .draw_page = draw_page};
