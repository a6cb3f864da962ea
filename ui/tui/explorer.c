#include "ui/tui/explorer.h"

#include <stdio.h>
#include <string.h>

void explorer_message(struct explorer *explorer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(explorer->message.text, sizeof explorer->message.text, format, args);
    va_end(args);
}

struct screen *explorer_push(struct explorer *explorer, const struct screen_kind *kind, const void *state)
{
    struct screen *screen = screen_new(kind, explorer->top->general_keys);
    if (state)
        memcpy(screen->state, state, kind->state_size);
    screen->below = explorer->top;
    return explorer->top = screen;
}

bool explorer_pop(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    if (!screen->below)
        return false;
    explorer->top = screen->below;
    screen_free(screen);
    return true;
}

void explorer_show_tab(struct explorer *explorer, int32_t tab)
{
    while (explorer_pop(explorer))
        continue;
    explorer->top = explorer->tabs[tab];
}

struct area draw_list_above_pane(const struct explorer *explorer, struct area area, int32_t y,
                                 struct list *list, int32_t pane_rows)
{
    const int32_t end = area.height - (list_cursor_row(list) && !explorer->hides_pane ? pane_rows : 0);
    list_draw(list, area_part(area, 0, y, area.width, end - y));
    return area_part(area, 0, end, area.width, area.height - end);
}

void explorer_toggle_pane(struct explorer *explorer)
{
    explorer->hides_pane = !explorer->hides_pane;
}

void explorer_invalidate(struct explorer *explorer)
{
    explorer->needs_frame = true;
    for (size_t i = 0; i < TAB_COUNT && explorer->tabs[i]; i++)
        explorer->tabs[i]->is_fresh = false;
    for (struct screen *screen = explorer->top; screen; screen = screen->below)
        screen->is_fresh = false;
}

static bool step_front_screen(void *context)
{
    struct explorer *explorer = context;
    struct screen *top = explorer->top;
    if (!top->kind->step)
        return false;
    screen_ensure_fresh(explorer, top);
    const bool has_worked = top->kind->step(explorer, top);
    explorer->needs_frame = explorer->needs_frame || has_worked;
    return has_worked;
}

void explorer_start_screen_work(struct explorer *explorer)
{
    if (!task_is_running(&explorer->screen_task))
        explorer->screen_task = (struct task){step_front_screen, .context = explorer, .rank = RANK_OF_SCREEN};
    task_start(&explorer->tasks, &explorer->screen_task);
}
