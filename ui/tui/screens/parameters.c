#include "ui/tui/screens/parameters.h"

#include "db/read/catalog.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"
#include "ui/views/history/commits.h"

/* A "source" parameter that names the run's file, then the stored ones; "error" if the read fails. */
static struct parameters read_parameters(const struct explorer *explorer, struct arena *arena,
                                         const struct run_entry *run)
{
    struct parameters all = {0}, stored = {0};
    struct diag diag;
    *PUSH(arena, &all) = (struct parameter){SCOPE_RUN, "source", run->source};
    if (!db_read_run_parameters(explorer->workspace->db, arena, run, &stored, &diag))
        *PUSH(arena, &all) = (struct parameter){SCOPE_RUN, "error", arena_copy(arena, diag.text)};
    for (size_t i = 0; i < stored.count; i++)
        *PUSH(arena, &all) = stored.items[i];
    return all;
}

static void draw_machine_and_order(struct area area, const struct run_entry *run)
{
    struct arena *arena = area.canvas->arena;
    const char *label =
        brief_label(arena, (struct run_set){run->order, run->order->run_count > 1 ? run->number : 0});
    draw_heading(area, 0, arena_printf(arena, "%s · %s", run->order->machine->name, label));
}

void draw_parameters_pane(const struct explorer *explorer, struct area area, const struct run_entry *run)
{
    struct arena *arena = area.canvas->arena;
    const struct parameters parameters = read_parameters(explorer, arena, run);
    struct styled_line line = {0};
    for (size_t i = 0; i < parameters.count; i++)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s=%s", parameters.items[i].key,
                        parameters.items[i].value);
    draw_machine_and_order(area, run);
    draw_styled_line(area, 1, area.height - 1, &line);
}

struct parameters_state {
    const struct run_entry *run;
    struct parameters parameters;
};

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)explorer;
    const struct parameters_state *state = screen->state;
    const struct parameter *first = state->parameters.items, *end = first + state->parameters.count;
    int32_t y = 1, indent = 0;
    draw_machine_and_order(area, state->run);
    for (const struct parameter *parameter = first; parameter < end; parameter++)
        indent = MAX(indent, text_width(area.canvas->arena, parameter->key) + 2);
    indent = MIN(indent, area.width / 2);
    for (const struct parameter *parameter = first; parameter < end; parameter++) {
        const struct area values = area_part(area, indent, y, area.width, INT16_MAX);
        const int32_t rows = draw_wrapped(values, 0, INT16_MAX, STYLE_PLAIN, parameter->value);
        draw_text(area_part(area, 0, y, indent - 1, 1), 0, 0, STYLE_BOLD, parameter->key);
        y += MAX(rows, 1);
    }
    return y;
}

static const struct screen_kind parameters_screen = {
    .title = "Parameters",
    .keymaps = {&moving_keys, &copy_and_save_keys},
    .state_size = sizeof(struct parameters_state),
    .draw_page = draw_page,
};

void parameters_screen_open(struct explorer *explorer, const struct run_entry *run)
{
    struct screen *screen = explorer_push(explorer, &parameters_screen, NULL);
    *(struct parameters_state *)screen->state =
        (struct parameters_state){run, read_parameters(explorer, &screen->arena, run)};
}
