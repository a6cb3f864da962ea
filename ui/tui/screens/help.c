#include "ui/tui/screens/help.h"

#include "ui/tui/explorer.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/views/verdict_cells.h"

enum { KEYS_WIDTH = 13, NAME_WIDTH = 16, MAX_COLUMN_WIDTH = 80, MIN_TWO_COLUMN_WIDTH = 150 };
enum { TERM_WIDTH = 16, MAX_MEANING_ROWS = 4 };

struct definition {
    const char *term, *meaning;
};

static const char *const verdict_meanings[VERDICT_UNCHANGED] = {
    [VERDICT_FAILED] = "the test fails, and did not before",
    [VERDICT_REGRESSED] = "worse, beyond what chance explains in a table this large",
    [VERDICT_LIKELY] = "worse beyond the test's own noise, but it may be a spike",
    [VERDICT_SUSPECT] = "too good to be true, such as a time of 0",
    [VERDICT_CHANGED] = "moved, in a metric with no better direction",
    [VERDICT_INCOMPARABLE] = "the two values have different units",
    [VERDICT_IMPROVED] = "better, beyond the test's noise",
    [VERDICT_FIXED] = "the test passes again",
    [VERDICT_UNSURE] = "beyond the limit, but more runs must settle it",
    [VERDICT_FAILING] = "the test still fails",
    [VERDICT_SKIPPED] = "the test was skipped",
    [VERDICT_REMOVED] = "only the earlier order has the test",
    [VERDICT_ADDED] = "only the current order has the test",
};

static const struct definition words[] = {
    {"order", "a revision or build that was measured"},
    {"current", "the order that is judged, against previous or the baseline"},
    {"noise", "how much the test varies by chance"},
    {"limit", "the largest change that counts as unchanged"},
    {"geomean", "the geometric mean of the tests' changes"},
    {"event", "the lasting changes that began at one order"},
};

static const struct definition plot_signs[] = {
    {"├─━●━─┤", "samples: the median, the middle half, and all but outliers"},
    {"├──●──┤ ±", "a summary: its value and its standard deviation"},
    {"○ ‹ ›", "an outlier or an odd run; an outlier off the axis"},
    {"▲ ▼ ═", "on a history's axis: a step, or a drift"},
    {"c p b", "on a history's axis: current, previous and baseline"},
    {"dotted lines", "around a history: the edges of the noise"},
};

/* Draws the title and each binding that has help. Like the functions below, returns the next y. */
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

static int32_t draw_definition(struct area area, int32_t y, struct definition definition, uint16_t style)
{
    draw_text(area, 0, y, style, definition.term);
    const struct area meaning = area_part(area, TERM_WIDTH, 0, area.width - TERM_WIDTH, area.height);
    return y + MAX(draw_wrapped(meaning, y, MAX_MEANING_ROWS, STYLE_PLAIN, definition.meaning), 1);
}

static int32_t draw_legend(struct area area, int32_t y)
{
    draw_heading(area, y++, "Words");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        y = draw_definition(area, y, words[i], STYLE_BOLD);
    draw_heading(area, ++y, "Verdicts");
    y++;
    for (enum verdict verdict = 0; verdict < VERDICT_UNCHANGED; verdict++) {
        const char *term =
            arena_printf(area.canvas->arena, "%s %s", verdict_looks[verdict].sign, verdict_names[verdict]);
        y = draw_definition(area, y, (struct definition){term, verdict_meanings[verdict]},
                            verdict_looks[verdict].style);
    }
    draw_heading(area, ++y, "Plots");
    y++;
    for (size_t i = 0; i < COUNT_OF(plot_signs); i++)
        y = draw_definition(area, y, plot_signs[i], STYLE_PLAIN);
    return y;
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
