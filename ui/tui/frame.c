#include "ui/tui/frame.h"

#include <string.h>

#include "ui/term/terminal.h"
#include "ui/tui/header.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/views/report/totals.h"

enum { MIN_WIDE_WIDTH = 100, MIN_WIDTH_FOR_CRITERIA = 120, GAP = 2, MAX_MESSAGE_ROWS = 3 };

/* "3/12" for a list, padded so that a move shifts nothing beside it; for a page, whether more follows. */
static const char *position_text(struct arena *arena, const struct screen *screen)
{
    const size_t count = screen->list.table.rows.count;
    const int32_t hidden = screen->page.total - screen->page.height;
    if (count)
        return arena_printf(arena, "%*zu/%zu", text_width(arena, arena_printf(arena, "%zu", count)),
                            screen->list.cursor + 1, count);
    if (hidden <= 0)
        return "";
    return screen->page.first < hidden ? "↓ more" : "   end";
}

/* How the report is judged; "" on a screen that judges nothing, and if narrow, for the default criteria. */
static const char *shown_criteria(const struct explorer *explorer, struct area line)
{
    const struct screen *tab = explorer->top;
    while (tab->below)
        tab = tab->below;
    if (!explorer->report || tab->kind->profile_contents ||
        (line.width < MIN_WIDTH_FOR_CRITERIA && has_default_criteria(explorer->report)))
        return "";
    return criteria_text(line.canvas->arena, explorer->report);
}

/* Draws the filter, the criteria and the position at the right of the last line. Returns where they start. */
static int32_t draw_status(const struct explorer *explorer, struct area line)
{
    struct arena *arena = line.canvas->arena;
    const char *filter = explorer->top->list.filter.text;
    const struct styled_text parts[] = {
        {position_text(arena, explorer->top), STYLE_FAINT},
        {*filter ? arena_printf(arena, "filter: %s", filter) : "", STYLE_BOLD},
        {shown_criteria(explorer, line), STYLE_FAINT},
    };
    int32_t end = line.width;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const int32_t width = MIN(text_width(arena, parts[i].text), line.width / 3);
        if (width)
            draw_text(area_part(line, end - width, 0, width, 1), 0, 0, parts[i].style, parts[i].text);
        end -= width ? width + GAP : 0;
    }
    return end;
}

/* Draws a hint such as "h l column", with the keys in bold. Returns the x for the next hint. */
static int32_t draw_hint(struct area line, int32_t x, const char *hint)
{
    const int32_t end = draw_text(line, x, 0, STYLE_PLAIN, hint);
    area_restyle(line, x, x + (int32_t)(strrchr(hint, ' ') - hint), 0, STYLE_BOLD);
    return end + GAP;
}

/* Says so if the cache has new runs or new events, and returns the next x. Only tabs can reload. */
static int32_t draw_news(const struct explorer *explorer, struct area line)
{
    const size_t events =
        explorer->announces_new_events && !explorer->top->below ? explorer->new_event_count : 0;
    const char *text = NULL;
    if (explorer->has_new_runs)
        text = explorer->top->below ? " New runs: go back, then R " : " New runs: R loads them ";
    else if (events)
        text = arena_printf(line.canvas->arena, " %zu new event%s: press 3 ", events, plural(events));
    return text ? draw_text(line, 0, 0, STYLE_REVERSED, text) + GAP : 0;
}

/* Draws the hints that fit: those that apply only now, or else those that always do. Returns the next x. */
static int32_t draw_binding_hints(const struct explorer *explorer, struct area line, int32_t x,
                                  bool are_occasional)
{
    const struct binding *binding;
    for (size_t i = 0; (binding = screen_binding(explorer->top, i)); i++) {
        const bool applies =
            are_occasional ? binding->is_hinted && binding->is_hinted(explorer) : !binding->is_hinted;
        if (binding->hint && applies && x + (int32_t)strlen(binding->hint) + GAP <= line.width)
            x = draw_hint(line, x, binding->hint);
    }
    return x;
}

/* Draws any news, the bindings' hints that fit (none without data), then always help and quit. */
static void draw_hints(const struct explorer *explorer, struct area line)
{
    const char *help = "? help", *quit = explorer->top != explorer->tabs[REPORT_TAB] ? "q back"
                                         : explorer->is_measuring                    ? "q stop"
                                                                                     : "q quit";
    const int32_t end = line.width - (int32_t)(strlen(help) + GAP + strlen(quit));
    int32_t x = draw_news(explorer, line);
    const bool has_data =
        explorer->report || explorer->workspace->profile_files.count || !explorer_has_tabs(explorer);
    if (has_data) {
        x = draw_binding_hints(explorer, area_part(line, 0, 0, end, 1), x, true);
        x = draw_binding_hints(explorer, area_part(line, 0, 0, end, 1), x, false);
    }
    draw_hint(line, draw_hint(line, x, help), quit);
}

static bool shows_whole_prompt(const struct explorer *explorer)
{
    return explorer->prompt.kind && explorer->prompt.kind->is_shown_whole;
}

static int32_t message_height(const struct explorer *explorer, struct area foot)
{
    const struct area unseen = area_part(foot, 0, 0, foot.width, 0);
    return MAX(draw_wrapped(unseen, 0, MAX_MESSAGE_ROWS, STYLE_PLAIN, explorer->message.text), 1);
}

static int32_t foot_height(const struct explorer *explorer, struct area all)
{
    const struct area unseen = area_part(all, 0, 0, all.width, 0);
    return message_height(explorer, all) +
           (shows_whole_prompt(explorer) ? prompt_draw_whole(explorer, unseen) : 0);
}

/* Draws the message, or else the prompt, or else the hints and the status. A prompt that is shown whole
 * stands below the message or its label. */
static void draw_foot(struct explorer *explorer, struct area foot)
{
    const int32_t rows = message_height(explorer, foot);
    if (*explorer->message.text)
        draw_wrapped(foot, 0, rows, STYLE_BOLD, explorer->message.text);
    else if (shows_whole_prompt(explorer))
        draw_heading(foot, 0, explorer->prompt.kind->label);
    else if (explorer->prompt.kind)
        prompt_draw(explorer, foot);
    else
        draw_hints(explorer, area_part(foot, 0, 0, draw_status(explorer, foot), 1));
    if (shows_whole_prompt(explorer))
        prompt_draw_whole(explorer, area_part(foot, 0, rows, foot.width, foot.height - rows));
}

void frame_show(struct explorer *explorer)
{
    struct arena arena = {0};
    const struct area whole = terminal_canvas(&arena);
    const int32_t margin = whole.width >= MIN_WIDE_WIDTH;
    const struct area all = area_part(whole, margin, 0, whole.width - 2 * margin, whole.height);
    const int32_t foot = foot_height(explorer, all);
    screen_draw(explorer, explorer->top, area_part(all, 0, 1, all.width, all.height - foot - 1));
    draw_foot(explorer, area_part(all, 0, all.height - foot, all.width, foot));
    draw_header(explorer, area_part(all, 0, 0, all.width, all.height > foot));
    terminal_show(whole.canvas);
    arena_release(&arena);
}
