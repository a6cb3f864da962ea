#include "ui/cli/messages.h"

#include <stdio.h>
#include <unistd.h>

#include "src/base/clock.h"
#include "ui/draw/visible.h"
#include "ui/term/terminal.h"

enum { FIRST_FRAME_DELAY_MS = 200, FRAME_MS = 100, LARGE_FILE_BYTES = 8 << 20 };
enum { BAR_WIDTH = 20, PREFIX_WIDTH = BAR_WIDTH + 9 }; /* the prefix is "[###   ] 100%  ", before the path */

static struct {
    int64_t next_frame_ms; /* 0 before any work */
    bool is_shown;
} bar;

/* The end of `shown` that fits in `width` cells. The end of a path tells more than its start. */
static const char *last_cells(const char *shown, int32_t width)
{
    for (int32_t excess = visible_width(shown) - width; excess > 0 && *shown;)
        excess -= code_width(utf8_next(&shown));
    return shown;
}

void progress_show(const char *path, size_t size, double done)
{
    const int64_t now = now_ms();
    if (!bar.next_frame_ms)
        bar.next_frame_ms = now + FIRST_FRAME_DELAY_MS;
    if ((now < bar.next_frame_ms && size < LARGE_FILE_BYTES) || !terminal_is_capable(STDERR_FILENO))
        return;
    static const char full[BAR_WIDTH + 1] = "####################";
    struct arena arena = {0};
    fprintf(stderr, "\r[%-*.*s] %3d%%  %s\033[K", BAR_WIDTH, (int)(done * BAR_WIDTH), full, (int)(done * 100),
            last_cells(visible(&arena, path), terminal_width(STDERR_FILENO) - PREFIX_WIDTH - 1));
    arena_release(&arena);
    bar.next_frame_ms = now + FRAME_MS;
    bar.is_shown = true;
}

void progress_show_text(const char *text)
{
    struct arena arena = {0};
    const char *shown = visible(&arena, text), *end = shown;
    int32_t room = terminal_width(STDERR_FILENO) - 1;
    for (const char *next = end; *next && (room -= code_width(utf8_next(&next))) >= 0;)
        end = next;
    fprintf(stderr, "\r%.*s\033[K", (int)(end - shown), shown);
    arena_release(&arena);
    bar.is_shown = true;
}

void progress_hide(void)
{
    if (bar.is_shown)
        fputs("\r\033[K", stderr);
    bar.is_shown = false;
}

void message_print_literal(const char *text)
{
    progress_hide();
    fprintf(stderr, "benchtop: %s\n", text);
}

void message_print(const char *format, ...)
{
    struct arena arena = {0};
    va_list args;
    va_start(args, format);
    message_print_literal(visible_utf8(&arena, arena_vprintf(&arena, format, args)));
    va_end(args);
    arena_release(&arena);
}

void message_dated_orders(const char *word, const struct run_sets *run_sets)
{
    const char *at_sign = strrchr(word, '@'), *text = at_sign ? at_sign + 1 : word;
    for (size_t i = 0; i < run_sets->count; i++) {
        const struct order *order = run_sets->items[i].order;
        const bool has_date = order_date(order) != NO_TIME;
        if (date_means_order(text, order))
            message_print("%s means %s@%s%s%s", text, order->machine->name, order->label,
                          has_date ? ", of " : "", has_date ? date_only(order_date(order)).text : "");
    }
}
