#include "ui/tui/screens/notices.h"

#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/keys/navigate.h"

void notices_show_first(struct explorer *explorer)
{
    const struct texts *notices = &explorer->workspace->notices;
    if (notices->count == 1)
        explorer_message(explorer, "%s", notices->items[0]);
    else if (notices->count)
        explorer_message(explorer, "! shows %zu messages. The first: %s", notices->count, notices->items[0]);
}

static int32_t draw_page(struct explorer *explorer, struct screen *screen, struct area area)
{
    (void)screen;
    const struct texts *notices = &explorer->workspace->notices;
    int32_t y = 1;
    for (size_t i = 0; i < notices->count; i++)
        y += draw_wrapped(area, y, INT32_MAX, STYLE_PLAIN, notices->items[i]) + 1;
    return notices->count ? y : y + draw_wrapped(area, y, 1, STYLE_PLAIN, "There are no messages.");
}

const struct screen_kind notices_screen = {
    .title = "Messages", .keymaps = {&moving_keys, &copy_and_save_keys}, .draw_page = draw_page};
