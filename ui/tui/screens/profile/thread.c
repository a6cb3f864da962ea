#include "ui/tui/screens/profile/thread.h"

#include "ui/draw/axis.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/widgets/menu.h"
#include "ui/tui/widgets/zoom.h"

struct thread_state {
    struct zoom zoom;
    const struct loaded_files *pair;
    size_t side, thread; /* indices: into the pair, and into that file's threads */
    size_t wanted;       /* the span that the next refresh puts the cursor on */
};

static const struct timeline_trace *timeline_of(const struct thread_state *state)
{
    return state->pair->items[state->side].profile_file.timeline;
}

static struct block_look look_of(const struct zoom *zoom, struct arena *arena,
                                 const struct flame_block *block)
{
    const struct span_label *label =
        &timeline_of((const struct thread_state *)zoom)->labels.items[block->label];
    const char *name = zoom_display_name(zoom, arena, label->name);
    const struct short_text duration = duration_text((double)(block->end - block->start));
    const char *detail = label->detail;
    if (detail && !zoom->is_mangled)
        detail = readable_span_label(arena, detail);
    return (struct block_look){
        .kind = detail ? name : NULL,
        .name = detail ? detail : name,
        .figure = block->is_unfinished ? "unfinished" : arena_copy(arena, duration.text),
        .fill =
            block->is_unfinished ? FILL_ODD : name_fill(label->name, detail ? label->detail : label->name),
        .is_unfinished = block->is_unfinished};
}

/* Makes blocks of the thread's spans. The window stays, to show what threads did at the same time. */
static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct thread_state *state = screen->state;
    struct flame *flame = &state->zoom.flame;
    const struct thread *thread = &timeline_of(state)->threads.items[state->thread];
    const uint64_t low = flame->low, width = flame->high - low;
    (void)explorer;
    *flame = (struct flame){
        .extent = (uint64_t)timeline_of(state)->duration,
        .blocks = {NEW(&screen->content, struct flame_block, thread->spans.count), thread->spans.count}};
    for (size_t i = 0; i < thread->spans.count; i++) {
        const struct span *span = &thread->spans.items[i];
        flame->blocks.items[i] = (struct flame_block){
            (uint64_t)span->start, (uint64_t)span->end, span->depth, span->label, span, span->is_unfinished};
    }
    zoom_arrange(screen);
    zoom_start_on(&state->zoom, &flame->blocks.items[state->wanted]);
    if (width) {
        flame_set_window(flame, low + width / 2, width);
        flame_select(flame, flame_overlapping_block(flame, 0, flame->low, flame->high));
    }
    state->wanted = 0;
}

static struct styled_line span_facts(struct arena *arena, const struct span *span, int64_t whole)
{
    const double length = (double)(span->end - span->start);
    struct styled_line facts = {0};
    if (span->is_unfinished) {
        styled_line_add(arena, &facts, STYLE_ODD, "unfinished after %s, and in no total",
                        duration_text(length).text);
    } else {
        styled_line_add(arena, &facts, STYLE_PLAIN, "took %s (%s of all)", duration_text(length).text,
                        percent_text(length / (double)MAX(whole, 1), false).text);
        styled_line_add(arena, &facts, STYLE_PLAIN, "by itself %s", duration_text((double)span->self).text);
    }
    styled_line_add(arena, &facts, STYLE_PLAIN, "began at %s", duration_text((double)span->start).text);
    return facts;
}

/* Draws the thread's name if there are several, the time axis, and the spans. */
static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct thread_state *state = screen->state;
    const struct flame *flame = &state->zoom.flame;
    const struct timeline_trace *timeline = timeline_of(state);
    struct arena *arena = area.canvas->arena;
    const struct styled_line facts = span_facts(arena, flame->cursor->item, timeline->duration);
    struct styled_line title = {0};
    (void)explorer;
    screen->page.height = screen->page.total = MAX(area.height, 1);
    if (timeline->threads.count > 1) {
        styled_line_add(arena, &title, STYLE_BOLD, "%s", timeline->threads.items[state->thread].name);
        styled_line_add(arena, &title, STYLE_FAINT, "thread %zu of %zu", state->thread + 1,
                        timeline->threads.count);
    }
    const int32_t y = draw_styled_line(area, 0, 1, &title);
    draw_axis(
        area, y,
        &(struct axis){(double)flame->low / NS_PER_SECOND, (double)flame->high / NS_PER_SECOND, "s", false});
    zoom_draw(screen, area_part(area, 0, y + 1, area.width, area.height - y - 1), &facts);
}

static struct styled_line caption(const struct screen *screen, struct arena *arena)
{
    const struct thread_state *state = screen->state;
    struct styled_line caption = {0};
    styled_line_add(arena, &caption, STYLE_BOLD, "%s", state->pair->items[state->side].label);
    if (state->pair->count > 1)
        styled_line_add(arena, &caption, STYLE_FAINT, "%s; v shows the other",
                        state->side ? "after" : "before");
    return caption;
}

static void step_thread(struct explorer *explorer, int32_t step)
{
    struct thread_state *state = explorer->top->state;
    const size_t count = timeline_of(state)->threads.count;
    if (count == 1) {
        explorer_message(explorer, "This timeline has only one thread.");
        return;
    }
    state->thread = index_after_step(state->thread, step, count);
    explorer->top->is_fresh = false;
}

static void add_thread_items(struct explorer *explorer, struct screen *menu)
{
    const struct thread_state *state = menu->below->state;
    (void)explorer;
    for (size_t i = 0; i < timeline_of(state)->threads.count; i++) {
        const struct thread *thread = &timeline_of(state)->threads.items[i];
        const char *remark =
            arena_printf(&menu->content, "busy for %s", duration_text((double)thread->busy).text);
        menu_add(menu, thread->name, remark, i == state->thread, (int64_t)i);
    }
}

static void choose_thread(struct explorer *explorer, const struct menu_item *item)
{
    ((struct thread_state *)explorer->top->state)->thread = (size_t)item->value;
    explorer->top->is_fresh = false;
}

static void open_thread_menu(struct explorer *explorer)
{
    static const struct menu menu = {"Thread", add_thread_items, choose_thread, NULL};
    menu_open(explorer, &menu);
}

static void swap_timelines(struct explorer *explorer)
{
    struct thread_state *state = explorer->top->state;
    if (state->pair->count == 1) {
        explorer_message(explorer, "Only one timeline is open.");
        return;
    }
    state->side = 1 - state->side;
    state->thread = 0;
    state->zoom.flame = (struct flame){0};
    explorer->top->is_fresh = false;
}

static const struct binding bindings[] = {
    {"t", "thread", "choose a thread", open_thread_menu, .hint = "t thread"},
    {">", "next-thread", "the next thread, at the same time", .act_with = step_thread, 1},
    {"<", "previous-thread", "the thread before", .act_with = step_thread, -1},
    {"v", "other-side", "the other of two timelines", .act = swap_timelines},
};

const struct screen_kind thread_screen = {
    .title = "Time",
    .keymaps = {&zoom_keys, OWN_KEYS("Threads", bindings), &copy_and_save_keys},
    .state_size = sizeof(struct thread_state),
    .refresh = refresh,
    .draw = draw,
    .caption = caption,
};

/* Sets `thread` and `wanted` to the longest finished span of those that `time` adds up, if there is one. */
static void select_longest_span(struct thread_state *state, const struct span_time *time)
{
    const struct timeline_trace *timeline = timeline_of(state);
    int64_t longest = -1;
    for (size_t i = 0; i < timeline->threads.count; i++) {
        for (size_t j = 0; j < timeline->threads.items[i].spans.count; j++) {
            const struct span *span = &timeline->threads.items[i].spans.items[j];
            const struct span_label *label = &timeline->labels.items[span->label];
            if (span->is_unfinished || span->end - span->start <= longest ||
                !text_equal(label->name, time->label.name) ||
                (time->is_by_detail && !text_equal(label->detail, time->label.detail)))
                continue;
            longest = span->end - span->start;
            state->thread = i;
            state->wanted = j;
        }
    }
}

void thread_screen_open(struct explorer *explorer, const struct loaded_files *pair,
                        const struct span_time *time, bool is_mangled)
{
    struct thread_state state = {.zoom = {.look_of = look_of, .is_mangled = is_mangled},
                                 .pair = pair,
                                 .side = time && !time->later.count ? 0 : pair->count - 1};
    if (time)
        select_longest_span(&state, time);
    explorer_push(explorer, &thread_screen, &state);
}
