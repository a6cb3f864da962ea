#include "ui/tui/header.h"

#include "src/base/date.h"
#include "src/base/path.h"
#include "ui/draw/abbreviate.h"
#include "ui/draw/roles.h"
#include "ui/tui/current_report.h"
#include "ui/views/history/commits.h"

enum {
    GAP = 2,
    MIN_NAME_WIDTH = 7,
    MIN_CAPTION_WIDTH = 45,
    MIN_FILE_NAME_WIDTH = 9,
    MIN_WIDTH_BESIDE_FILE = 58, /* for the caption and the briefest tabs */
    MAX_STACK_TITLES = 3,
    MIN_POINTS_FOR_CHANGES = 3
};

/* How much the header says of the orders. It takes the first that fits. */
enum detail { WITH_OTHER_REFERENCE, WITH_YEAR, WITH_DAY, WITH_SHORT_LABELS, WITH_CUT_NAMES };

/* The parts of "PVC_L0  3814f63 (2 Aug) against 5661e72  baseline 1f71d16". Absent ones are NULL. */
struct orders_caption {
    const char *machine, *labels[ROLE_COUNT], *day;
};

/* The bytes of "0314" in "0314 (llvmorg-20-init-16361)"; 0 if the label has no such end. */
static size_t lead_length(const char *label)
{
    const char *bracket = strstr(label, " (");
    return bracket && ends_with(label, ")") ? (size_t)(bracket - label) : 0;
}

/* The role's label with a hash in short, and without an end in brackets unless the two orders differ only
 * there. */
static const char *shortened_label(const struct explorer *explorer, struct arena *arena, enum role role)
{
    const struct run_set *run_sets = explorer->report->run_sets;
    const struct run_set other = run_sets[role == CURRENT ? shown_reference(explorer) : CURRENT];
    const char *label = short_label(arena, run_sets[role]);
    const size_t lead = lead_length(label);
    if (!lead || (other.order && strncmp(short_label(arena, other), label, lead) == 0))
        return label;
    return arena_copy_part(arena, label, lead);
}

static struct orders_caption caption_in_detail(const struct explorer *explorer, struct arena *arena,
                                               enum detail detail)
{
    const struct comparison *report = explorer->report;
    const int64_t time =
        comparison_names_roles(report) ? order_date(report->run_sets[CURRENT].order) : NO_TIME;
    struct orders_caption caption = {visible(arena, report->machine->name), {NULL}, NULL};
    if (time != NO_TIME)
        caption.day = arena_printf(arena, " (%s)", date_day(time, detail <= WITH_YEAR).text);
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        const bool is_compared = role == CURRENT || role == shown_reference(explorer);
        if (!report->run_sets[role].order || !(is_compared || detail == WITH_OTHER_REFERENCE))
            continue;
        caption.labels[role] =
            visible(arena, detail >= WITH_SHORT_LABELS ? shortened_label(explorer, arena, role)
                                                       : brief_label(arena, report->run_sets[role]));
    }
    return caption;
}

/* The words before a reference's label. */
static const char *reference_words(const struct explorer *explorer, struct arena *arena, enum role role)
{
    if (role != shown_reference(explorer))
        return arena_printf(arena, "  %s ", role_names[role]);
    return role == BASELINE ? " against baseline " : " against ";
}

/* The cells that the caption takes if no name is wider than `name_width`. */
static int32_t caption_width(const struct explorer *explorer, struct arena *arena,
                             const struct orders_caption *caption, int32_t name_width)
{
    int32_t width = MIN(visible_width(caption->machine), name_width) + GAP;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (caption->labels[role])
            width += MIN(visible_width(caption->labels[role]), name_width) +
                     (role == CURRENT ? 0 : visible_width(reference_words(explorer, arena, role)));
    return width + (caption->day ? visible_width(caption->day) : 0);
}

static const char *cut_machine_name(const struct explorer *explorer, struct arena *arena, int32_t width)
{
    struct texts machines = {0};
    for (size_t i = 0; i < explorer->workspace->machines.count; i++)
        *PUSH(arena, &machines) = visible(arena, explorer->workspace->machines.items[i]->name);
    const struct neighbours names = index_neighbours(arena, &machines);
    return abbreviate(arena, &names, visible(arena, explorer->report->machine->name), width);
}

/* Cuts the machine's name and the labels to `width`, keeping what sets each apart from its like. */
static void cut_names(const struct explorer *explorer, struct arena *arena, struct orders_caption *caption,
                      int32_t width)
{
    struct texts labels = {0};
    caption->machine = cut_machine_name(explorer, arena, width);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (caption->labels[role])
            *PUSH(arena, &labels) = caption->labels[role];
    const struct neighbours label_names = index_neighbours(arena, &labels);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (caption->labels[role])
            caption->labels[role] = abbreviate(arena, &label_names, caption->labels[role], width);
}

static struct orders_caption fit_caption(const struct explorer *explorer, struct arena *arena, int32_t room)
{
    struct orders_caption caption = {0};
    for (enum detail detail = 0; detail < WITH_CUT_NAMES; detail++) {
        caption = caption_in_detail(explorer, arena, detail);
        if (caption_width(explorer, arena, &caption, INT32_MAX) <= room)
            return caption;
    }
    if (explorer->workspace->is_bundle) /* the file's name has taken the day's room */
        caption.day = NULL;
    int32_t width = room;
    while (width > MIN_NAME_WIDTH && caption_width(explorer, arena, &caption, width) > room)
        width--;
    cut_names(explorer, arena, &caption, MAX(width, MIN_NAME_WIDTH));
    return caption;
}

/* Each label has its role's colour, where the colours are strong enough for text. */
static void draw_orders(const struct explorer *explorer, struct area line)
{
    struct arena *arena = line.canvas->arena;
    const struct orders_caption caption = fit_caption(explorer, arena, line.width);
    const enum role reference = shown_reference(explorer);
    const enum role roles[] = {CURRENT, reference, reference == PREVIOUS ? BASELINE : PREVIOUS};
    int32_t x = draw_text(line, 0, 0, STYLE_BOLD, caption.machine) + GAP;
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (!caption.labels[roles[i]])
            continue;
        const uint16_t colour = caption_style(role_style(roles[i]), line.canvas->depth);
        x = i ? draw_text(line, x, 0, STYLE_FAINT, reference_words(explorer, arena, roles[i])) : x;
        x = draw_text(line, x, 0, colour | (i < 2 ? STYLE_BOLD : 0), caption.labels[roles[i]]);
        x = !i && caption.day ? draw_text(line, x, 0, STYLE_PLAIN, caption.day) : x;
    }
}

static bool is_empty_tab(const struct explorer *explorer, size_t tab)
{
    const struct workspace *workspace = explorer->workspace;
    const struct machine *machine = explorer->report ? explorer->report->machine : NULL;
    uint32_t contents = 0; /* HAS_ flags */
    for (size_t i = 0; i < workspace->profile_files.count; i++)
        contents |= profile_file_contents(&workspace->profile_files.items[i]);
    if (explorer->tabs[tab]->kind->profile_contents)
        return !(contents & explorer->tabs[tab]->kind->profile_contents);
    if (machine && tab == CHANGES_TAB)
        return !machine_is_history(machine) || machine_point_count(machine) < MIN_POINTS_FOR_CHANGES;
    return !machine || (tab == COMPARE_TAB && machine->run_count < 2 && workspace->machines.count < 2);
}

/* The tabs that have something in them. Those from `named_count` on, unless in front, give only their keys.
 */
static struct styled_line tab_parts(const struct explorer *explorer, struct arena *arena, size_t named_count)
{
    struct styled_line parts = {0};
    for (size_t i = 0; i < TAB_COUNT; i++) {
        const char *title = explorer->tabs[i]->kind->title;
        if (explorer->tabs[i] == explorer->top)
            styled_line_add(arena, &parts, STYLE_REVERSED, " %zu %s ", i + 1, title);
        else if (!is_empty_tab(explorer, i))
            styled_line_add(arena, &parts, STYLE_PLAIN, "%zu%s%s", i + 1, i < named_count ? " " : "",
                            i < named_count ? title : "");
    }
    return parts;
}

/* "Report › Test": the titles of the topmost screens. */
static struct styled_line stack_parts(const struct explorer *explorer, struct arena *arena, size_t max_titles)
{
    struct texts titles = {0};
    for (const struct screen *screen = explorer->top; screen && titles.count < max_titles;
         screen = screen->below)
        *PUSH(arena, &titles) = screen->kind->title;
    struct styled_line parts = {0};
    for (size_t i = titles.count - 1; i > 0; i--)
        styled_line_add(arena, &parts, STYLE_FAINT, "%s ›", titles.items[i]);
    styled_line_add(arena, &parts, STYLE_REVERSED, " %s ", titles.items[0]);
    return parts;
}

static int32_t parts_width(struct arena *arena, const struct styled_line *parts, int32_t gap)
{
    int32_t width = -gap;
    for (size_t i = 0; i < parts->count; i++)
        width += gap + text_width(arena, parts->items[i].text);
    return width;
}

/* Draws the tabs, or the stack of screens, as briefly as it takes to leave room for the caption. Returns the
 * x where they start. */
static int32_t draw_tabs_or_stack(const struct explorer *explorer, struct area line, int32_t caption_cells)
{
    struct arena *arena = line.canvas->arena;
    const int32_t room = line.width - GAP - MIN(caption_cells, MAX(MIN_CAPTION_WIDTH, line.width * 9 / 20)),
                  gap = line.width > 100 ? GAP : 1;
    const bool is_stack = explorer->top->below || !explorer_has_tabs(explorer);
    const size_t min_count = is_stack || !explorer->workspace->is_bundle;
    struct styled_line parts;
    for (size_t count = is_stack ? MAX_STACK_TITLES : TAB_COUNT;; count--) {
        parts = (is_stack ? stack_parts : tab_parts)(explorer, arena, count);
        if (count == min_count || parts_width(arena, &parts, gap) <= room)
            break;
    }
    const int32_t start = MAX(line.width - parts_width(arena, &parts, gap), 0);
    for (int32_t i = 0, x = start; (size_t)i < parts.count; i++) {
        const int32_t key = x;
        x = draw_text(line, x, 0, parts.items[i].style, parts.items[i].text) + gap;
        if (parts.items[i].style == STYLE_PLAIN) /* a tab's key, in bold as in the hints */
            area_restyle(line, key, key + 1, 0, STYLE_BOLD);
    }
    return start;
}

/* The cells that the caption would like; for the orders, without the year and the other reference. */
static int32_t wanted_caption_width(const struct explorer *explorer, struct arena *arena,
                                    const struct styled_line *caption)
{
    if (caption->count || !explorer->report)
        return MAX(parts_width(arena, caption, GAP), text_width(arena, "benchtop"));
    const struct orders_caption orders = caption_in_detail(explorer, arena, WITH_DAY);
    return caption_width(explorer, arena, &orders, INT32_MAX);
}

/* Draws a screen's own caption. If that starts with the machine's name, the name gives up room first. */
static void draw_caption(const struct explorer *explorer, struct area line, struct styled_line caption)
{
    struct arena *arena = line.canvas->arena;
    const int32_t excess = parts_width(arena, &caption, GAP) - line.width;
    if (excess > 0 && explorer->report && text_equal(caption.items->text, explorer->report->machine->name))
        caption.items->text = cut_machine_name(
            explorer, arena, MAX(text_width(arena, caption.items->text) - excess, MIN_NAME_WIDTH));
    draw_styled_line(line, 0, 1, &caption);
}

/* Draws "slow.btop read-only" for a lone bundle, and returns the rest of the line. */
static struct area draw_bundle_name(const struct workspace *workspace, struct area line)
{
    static const char label[] = " read-only";
    if (!workspace->is_bundle)
        return line;
    struct arena *arena = line.canvas->arena;
    const int32_t spare = line.width - MIN_WIDTH_BESIDE_FILE - GAP - (int32_t)strlen(label),
                  width = MAX(MIN(spare, line.width / 4), MIN_FILE_NAME_WIDTH);
    const char *name = path_file_name(arena, workspace->input.paths.items[0]);
    int32_t x = draw_text(area_part(line, 0, 0, width, line.height), 0, 0, STYLE_PLAIN, name);
    x = draw_text(line, x, 0, STYLE_FAINT, label) + GAP;
    return area_part(line, x, 0, line.width - x, line.height);
}

void draw_header(const struct explorer *explorer, struct area line)
{
    line = draw_bundle_name(explorer->workspace, line);
    const struct styled_line caption = screen_caption(explorer->top, line.canvas->arena);
    const int32_t wanted = wanted_caption_width(explorer, line.canvas->arena, &caption);
    const struct area left = area_part(line, 0, 0, draw_tabs_or_stack(explorer, line, wanted) - GAP, 1);
    if (caption.count)
        draw_caption(explorer, left, caption);
    else if (explorer->report)
        draw_orders(explorer, left);
    else
        draw_text(left, 0, 0, STYLE_BOLD, "benchtop");
}
