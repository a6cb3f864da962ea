#include "ui/tui/frame.h"

#include <string.h>

#include "ui/term/terminal.h"
#include "ui/tui/current_report.h"
#include "ui/tui/widgets/prompt.h"
#include "ui/views/report/totals.h"

enum { MIN_WIDE_WIDTH = 100, MIN_WIDTH_FOR_ALL_TABS = 110, MIN_LABEL_WIDTH = 7, GAP = 2 };
enum { SHORT_HASH_DIGITS = 8, LONG_HASH_DIGITS = 32, MAX_MESSAGE_ROWS = 3, MAX_STACK_TITLES = 3 };

/* The most cells that each name may take for all to fit in `room`; never less than MIN_LABEL_WIDTH. */
static int32_t max_name_width(struct arena *arena, const char *const *names, size_t count, int32_t room)
{
    for (int32_t width = room;; width--) {
        int32_t total = 0;
        for (size_t i = 0; i < count; i++)
            total += names[i] ? MIN(text_width(arena, names[i]), width) : 0;
        if (total <= room || width <= MIN_LABEL_WIDTH)
            return MAX(width, MIN_LABEL_WIDTH);
    }
}

/* Cuts an order's label: a long hash to its start, and "0314 (llvmorg-20-init-16361)" to "0314". */
static const char *shortened_label(struct arena *arena, const char *label)
{
    const char *remark = strstr(label, " (");
    if (remark && ends_with(remark, ")"))
        return arena_copy_part(arena, label, (size_t)(remark - label));
    return label_is_hash(label, LONG_HASH_DIGITS) ? arena_copy_part(arena, label, SHORT_HASH_DIGITS) : label;
}

/* Replaces each role's order label with one that fits in `width` and keeps what sets it apart. */
static void abbreviate_labels(struct arena *arena, const char **labels, int32_t width)
{
    struct texts all = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (labels[role])
            *PUSH(arena, &all) = labels[role] = visible(arena, labels[role]);
    const struct neighbours neighbours = index_neighbours(arena, &all);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        labels[role] = labels[role] ? abbreviate(arena, &neighbours, labels[role], width) : NULL;
}

static const char *fitted_machine_name(const struct explorer *explorer, struct arena *arena, int32_t width)
{
    struct texts names = {0};
    for (size_t i = 0; i < explorer->workspace->machines.count; i++)
        *PUSH(arena, &names) = visible(arena, explorer->workspace->machines.items[i]->name);
    const struct neighbours neighbours = index_neighbours(arena, &names);
    return abbreviate(arena, &neighbours, visible(arena, explorer->report->machine->name), width);
}

static int32_t draw_text_within(struct area line, int32_t x, int32_t width, uint16_t style, const char *text)
{
    return x + draw_text(area_part(line, x, 0, width, 1), 0, 0, style, text);
}

/* Draws the top line: "benchtop" if there is room, then the screen's caption, or the machine and orders. */
static void draw_caption_or_orders(const struct explorer *explorer, struct area line)
{
    struct arena *arena = line.canvas->arena;
    const struct comparison *report = explorer->report;
    int32_t x = line.width < MIN_WIDE_WIDTH - GAP && report
                    ? 0
                    : draw_text(line, 0, 0, STYLE_FAINT, "benchtop") + GAP;
    const struct styled_line caption = screen_caption(explorer->top, arena);
    if (draw_styled_line(area_part(line, x, 0, line.width, 1), 0, 1, &caption) || !report)
        return;
    const char *names[ROLE_COUNT + 1] = {[ROLE_COUNT] = report->machine->name};
    int32_t room = line.width - x;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        names[role] = run_set_label(arena, report->run_sets[role]);
        room -= names[role] ? GAP + text_width(arena, role_names[role]) + 1 : 0;
    }
    const bool is_tight = max_name_width(arena, names, COUNT_OF(names), room) < room;
    for (enum role role = 0; is_tight && role < ROLE_COUNT; role++)
        names[role] = names[role] ? shortened_label(arena, names[role]) : NULL;
    const int32_t width = max_name_width(arena, names, COUNT_OF(names), room);
    abbreviate_labels(arena, names, width);
    x = draw_text_within(line, x, width, STYLE_BOLD, fitted_machine_name(explorer, arena, width));
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const bool is_compared = role == CURRENT || role == shown_reference(explorer);
        if (names[role])
            x = draw_text_within(line, draw_text(line, x + GAP, 0, STYLE_FAINT, role_names[role]) + 1, width,
                                 is_compared ? STYLE_BOLD : STYLE_PLAIN, names[role]);
    }
}

/* Draws the titles of the topmost stacked screens, and returns the next x. */
static int32_t draw_stack_titles(const struct screen *screen, struct area line, int32_t x)
{
    struct texts titles = {0};
    for (; screen->below && titles.count < MAX_STACK_TITLES; screen = screen->below)
        *PUSH(line.canvas->arena, &titles) = screen->kind->title;
    for (size_t i = titles.count; i-- > 0;)
        x = draw_text(line, draw_text(line, x, 0, STYLE_FAINT, "› "), 0, STYLE_BOLD, titles.items[i]) + 1;
    return x;
}

/* Whether the tab is for profile files and has none, or is for runs and there are only profile files. */
static bool is_empty_tab(const struct explorer *explorer, size_t tab)
{
    uint32_t contents = 0; /* HAS_ flags */
    for (size_t i = 0; i < explorer->workspace->profile_files.count; i++)
        contents |= profile_file_contents(&explorer->workspace->profile_files.items[i]);
    const uint32_t listed = explorer->tabs[tab]->kind->profile_contents;
    return listed ? !(contents & listed) : !explorer->report && contents;
}

static const struct screen *active_tab(const struct explorer *explorer)
{
    const struct screen *base = explorer->top;
    while (base->below)
        base = base->below;
    return base;
}

/* Draws tabs and stack, and returns the next x. If narrow, omits empty tabs and may give only numbers. */
static int32_t draw_tabs(const struct explorer *explorer, struct area line)
{
    const struct screen *base = active_tab(explorer);
    const bool is_narrow = line.width < MIN_WIDTH_FOR_ALL_TABS;
    int32_t x = 0;
    for (size_t i = 0; i < TAB_COUNT; i++) {
        const struct screen *tab = explorer->tabs[i];
        const bool is_brief = is_narrow && tab != base && explorer->top->below;
        if (tab == base || !is_narrow || !is_empty_tab(explorer, i))
            x = draw_text(line, x, 0, tab == base ? STYLE_REVERSED : STYLE_PLAIN,
                          arena_printf(line.canvas->arena, " %zu%s%s ", i + 1, is_brief ? "" : " ",
                                       is_brief ? "" : tab->kind->title));
    }
    return draw_stack_titles(explorer->top, line, x + 1);
}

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

/* Draws right of `x` on the tabs' line: the filter, a judged screen's criteria if they fit, the position. */
static void draw_status(const struct explorer *explorer, struct area line, int32_t x)
{
    struct arena *arena = line.canvas->arena;
    const char *filter = explorer->top->list.filter.text;
    const int32_t end =
        draw_text_before(line, line.width, 0, STYLE_FAINT, position_text(arena, explorer->top)) - GAP;
    if (*filter)
        x = draw_text_within(line, x + 1, end - x - 1, STYLE_ODD | STYLE_BOLD,
                             arena_printf(arena, "filter: %s", filter));
    if (!explorer->report || active_tab(explorer)->kind->profile_contents)
        return; /* nothing is judged */
    const char *criteria = criteria_text(arena, explorer->report);
    if (x + GAP + text_width(arena, criteria) <= end)
        draw_text_before(line, end, 0, STYLE_FAINT, criteria);
}

/* Draws a hint such as "h l column", with the keys in bold. Returns the x for the next hint. */
static int32_t draw_hint(struct area line, int32_t x, const char *hint)
{
    const int32_t end = draw_text(line, x, 0, STYLE_PLAIN, hint);
    area_restyle(line, x, x + (int32_t)(strrchr(hint, ' ') - hint), 0, STYLE_BOLD);
    return end + GAP;
}

/* Says so if the cache has new runs, and returns the next x. Only tabs can reload. */
static int32_t draw_reload_notice(const struct explorer *explorer, struct area line)
{
    const char *text = explorer->top->below ? " New runs: go back, then R " : " New runs: R loads them ";
    return explorer->has_new_runs ? draw_text(line, 0, 0, STYLE_REVERSED, text) + GAP : 0;
}

/* Draws the reload notice, the bindings' hints that fit (none without data), then always help and quit. */
static void draw_hints(const struct explorer *explorer, struct area line)
{
    const char *help = "? help", *quit = explorer->top == explorer->tabs[REPORT_TAB] ? "q quit" : "q back";
    const int32_t end = line.width - (int32_t)(strlen(help) + GAP + strlen(quit));
    const struct binding *binding;
    int32_t x = draw_reload_notice(explorer, line);
    const bool has_data = explorer->report || explorer->workspace->profile_files.count;
    for (size_t i = 0; has_data && (binding = screen_binding(explorer->top, i)); i++)
        if (binding->hint && x + (int32_t)strlen(binding->hint) + GAP <= end)
            x = draw_hint(line, x, binding->hint);
    draw_hint(line, draw_hint(line, x, help), quit);
}

/* Draws the message, or else the prompt, or else the hints. Returns how many rows that took. */
static int32_t draw_foot(struct explorer *explorer, struct area all)
{
    const char *message = explorer->message.text;
    const int32_t rows =
        *message ? draw_wrapped(area_part(all, 0, 0, all.width, 0), 0, MAX_MESSAGE_ROWS, 0, message) : 1;
    const struct area foot = area_part(all, 0, all.height - rows, all.width, rows);
    if (*message)
        draw_wrapped(foot, 0, rows, STYLE_BOLD, message);
    else if (explorer->prompt.kind)
        prompt_draw(explorer, foot);
    else
        draw_hints(explorer, foot);
    return rows;
}

void frame_show(struct explorer *explorer)
{
    struct arena arena = {0};
    const struct area whole = terminal_canvas(&arena);
    const int32_t margin = whole.width >= MIN_WIDE_WIDTH;
    struct area all = area_part(whole, margin, 0, whole.width - 2 * margin, whole.height);
    all = area_part(all, 0, 0, all.width, all.height - draw_foot(explorer, all));
    screen_draw(explorer, explorer->top, area_part(all, 0, 2, all.width, all.height - 2));
    const struct area second = area_part(all, 0, 1, all.width, 1);
    draw_caption_or_orders(explorer, area_part(all, 0, 0, all.width, 1));
    draw_status(explorer, second, draw_tabs(explorer, second));
    terminal_show(whole.canvas);
    arena_release(&arena);
}
