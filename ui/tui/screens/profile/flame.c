#include "ui/tui/screens/profile/flame.h"

#include "src/analysis/profile/frame_pairs.h"
#include "src/base/text.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/widgets/zoom.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/growth_cells.h"

struct flame_state {
    struct zoom zoom;
    struct profile_view *view;
    const struct profile *earlier, *later; /* `earlier` is NULL unless there are two profiles with stacks */
    bool shows_earlier;                    /* the widths are from `earlier` */
    const struct frame *wanted;            /* the frame that the next refresh puts the cursor on */
};

struct stack_counts {
    struct frame earlier, later;
};

static struct stack_counts counts_in_both(const struct flame_state *state, const struct flame_block *block)
{
    const struct frame_pair *pair = block->item;
    const struct frame partner = pair->partner ? *pair->partner : (struct frame){0};
    return state->shows_earlier ? (struct stack_counts){*pair->frame, partner}
                                : (struct stack_counts){partner, *pair->frame};
}

static double share_of(uint64_t count, const struct profile *profile)
{
    return profile->stacks->total ? (double)count / (double)profile->stacks->total : 0;
}

/* Shades the block by the change with its callees or, if only that is notable, by its own change. */
static struct block_look shaded_look(const struct flame_state *state, struct arena *arena, const char *name,
                                     struct stack_counts counts)
{
    const struct growth_scale *scale = &state->view->scale;
    const struct growth total = growth_between(scale, counts.earlier.total, counts.later.total),
                        growth = total.is_notable
                                     ? total
                                     : growth_between(scale, counts.earlier.self, counts.later.self);
    if (!growth.is_notable)
        return (struct block_look){.name = name, .fill = change_fill(0)};
    const char *remark = !total.is_notable       ? " by itself"
                         : !counts.earlier.total ? " new"
                         : !counts.later.total   ? " gone"
                                                 : "";
    return (struct block_look){
        .name = name,
        .figure = arena_printf(arena, "%s%s", growth_figure_text(arena, scale, growth.change, true), remark),
        .fill = change_fill(growth.of_whole)};
}

static struct block_look look_of(const struct zoom *zoom, struct arena *arena,
                                 const struct flame_block *block)
{
    const struct flame_state *state = (const struct flame_state *)zoom;
    const struct frame *frame = ((const struct frame_pair *)block->item)->frame;
    const char *written = frame->name ? frame->name : "all", *name = zoom_display_name(zoom, arena, written);
    if (state->earlier)
        return shaded_look(state, arena, name, counts_in_both(state, block));
    return (struct block_look){.name = name,
                               .figure =
                                   arena_printf(arena, "%.0f%%", 100 * share_of(frame->total, state->later)),
                               .fill = name_fill(written, written)};
}

/* `unpaired` is the share of the other profile that is in stacks which the one drawn lacks. */
static const char *widths_remark(const struct flame_state *state, struct arena *arena, double unpaired)
{
    const char *widths =
        state->shows_earlier ? "widths of the earlier profile" : "widths of the later profile";
    return unpaired > 0
               ? arena_printf(arena, "%s; v shows the %s that %s", widths, percent_text(unpaired, false).text,
                              state->shows_earlier ? "is new" : "vanished")
               : widths;
}

/* The functions that the table pairs although their names differ. */
static struct renamings list_renamings(const struct flame_state *state, struct arena *arena)
{
    struct renamings renamings = {0};
    for (size_t i = 0; i < state->view->rows.count; i++) {
        const struct function_pair *pair = &state->view->rows.items[i].pair;
        if (pair->before && pair->after && !text_equal(pair->before->name, pair->after->name))
            *PUSH(arena, &renamings) = state->shows_earlier
                                           ? (struct renaming){pair->before->name, pair->after->name}
                                           : (struct renaming){pair->after->name, pair->before->name};
    }
    return renamings;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct flame_state *state = screen->state;
    struct flame *flame = &state->zoom.flame;
    const struct profile *other = state->shows_earlier ? state->later : state->earlier;
    const struct frame *root = (state->shows_earlier ? state->earlier : state->later)->stacks;
    struct renamings renamings = list_renamings(state, &screen->content);
    const struct frame_pairs pairs =
        pair_frames(&screen->content, root, other ? other->stacks : NULL, &renamings);
    size_t selected = 0;
    (void)explorer;
    *flame = (struct flame){.extent = root->total};
    for (size_t i = 0; i < pairs.count; i++) {
        const struct frame *frame = pairs.items[i].frame;
        const uint64_t start = MIN(pairs.items[i].start, root->total);
        *PUSH(&screen->content, &flame->blocks) =
            (struct flame_block){start,           start + MIN(frame->total, root->total - start),
                                 frame->depth,    frame->name ? frame->name_number + 1 : 0,
                                 &pairs.items[i], .is_unfinished = false};
        selected = frame == state->wanted ? i : selected;
    }
    state->zoom.remark =
        other ? widths_remark(state, &screen->content, share_of(pairs.unpaired, other)) : NULL;
    zoom_arrange(screen);
    zoom_start_on(&state->zoom, &flame->blocks.items[selected]);
}

static struct styled_line facts_line(const struct flame_state *state, struct arena *arena)
{
    const struct stack_counts counts = counts_in_both(state, state->zoom.flame.cursor);
    const struct frame *before = &counts.earlier, *after = &counts.later;
    const struct growth_scale *scale = &state->view->scale;
    struct styled_line facts = {0};
    if (!state->earlier) {
        styled_line_add(arena, &facts, STYLE_PLAIN, "with callees %s (%s)",
                        profile_count_text(arena, state->later, after->total),
                        percent_text(share_of(after->total, state->later), false).text);
        styled_line_add(arena, &facts, STYLE_PLAIN, "by itself %s (%s)",
                        profile_count_text(arena, state->later, after->self),
                        percent_text(share_of(after->self, state->later), false).text);
        return facts;
    }
    const struct growth total = growth_between(scale, before->total, after->total),
                        self = growth_between(scale, before->self, after->self);
    add_growth(arena, &facts, "with callees", scale, &total);
    add_sampling_error(arena, &facts, scale, &total);
    if ((before->self || after->self) && (before->self != before->total || after->self != after->total))
        add_growth(arena, &facts, "by itself", scale, &self);
    return facts;
}

static void draw_legend(const struct flame_state *state, struct area line)
{
    static const char *const units[BASIS_KINDS] = {", % of total time", ", pt of share",
                                                   ", % of total count"};
    draw_text(line, draw_change_legend(line), 0, STYLE_PLAIN, units[state->view->scale.basis]);
}

static void draw(struct explorer *explorer, struct screen *screen, struct area area)
{
    const struct flame_state *state = screen->state;
    const struct styled_line facts = facts_line(state, area.canvas->arena);
    const int32_t top = state->earlier != NULL;
    (void)explorer;
    screen->page.height = screen->page.total = MAX(area.height, 1);
    if (state->earlier)
        draw_legend(state, area);
    zoom_draw(screen, area_part(area, 0, top, area.width, area.height - top), &facts);
}

/* Takes the widths from the other profile. The cursor stays on as much of its stack as that profile has. */
static void swap_profiles(struct explorer *explorer)
{
    struct flame_state *state = explorer->top->state;
    const struct flame *flame = &state->zoom.flame;
    const struct flame_block *block = flame->cursor;
    while (block && !((const struct frame_pair *)block->item)->partner)
        block = flame_overlapping_block(flame, block->row - 1, block->start, block->end);
    state->wanted = block ? ((const struct frame_pair *)block->item)->partner : NULL;
    state->shows_earlier = !state->shows_earlier;
    explorer->top->is_fresh = false;
}

void profile_step_basis(struct explorer *explorer, struct profile_view *view)
{
    if (!view->before) {
        explorer_message(explorer, "Only one profile is open.");
    } else if (growth_next_basis(&view->scale) == view->scale.basis) {
        explorer_message(explorer, "The profiles count different things, so only their shares compare.");
    } else {
        profile_view_set_basis(view, growth_next_basis(&view->scale));
        /* Only lists hold figures. A flame graph that is refreshed would lose its zoom. */
        for (struct screen *screen = explorer->top; screen; screen = screen->below)
            screen->is_fresh = screen->is_fresh && !screen->kind->searched_names;
    }
}

static void step_basis(struct explorer *explorer)
{
    profile_step_basis(explorer, ((struct flame_state *)explorer->top->state)->view);
}

static const struct binding bindings[] = {
    {"v", "other-side", "take the widths from the other profile", swap_profiles, .hint = "v before/after"},
    {BASIS_BINDING(step_basis), .hint = "% share/count"},
};

#define FLAME_SCREEN(...)                                                                                    \
    {                                                                                                        \
        .title = "Flame", .keymaps = {__VA_ARGS__, &copy_and_save_keys},                                     \
        .state_size = sizeof(struct flame_state), .refresh = refresh, .draw = draw, .inherits_caption = true \
    }

const struct screen_kind flame_screen = FLAME_SCREEN(&zoom_keys);
const struct screen_kind flame_difference_screen =
    FLAME_SCREEN(&zoom_keys, OWN_KEYS("Two profiles", bindings));

static const struct frame *widest_frame_in(const struct profile *profile, const char *function)
{
    struct arena scratch = {0};
    const struct widest_frames frames = find_widest_frames(&scratch, function ? profile->stacks : NULL);
    const struct frame *widest = widest_frame(&frames, function);
    arena_release(&scratch);
    return widest;
}

void flame_screen_open(struct explorer *explorer, struct profile_view *view, const char *function)
{
    const struct profile *earlier = view->before && view->before->stacks ? view->before : NULL,
                         *profile = view->after;
    if (!profile->stacks) {
        explorer_message(explorer, profile->kind == PROFILE_LINES && profile->has_inclusive
                                       ? "A flame graph needs stacks; this file has only callers and callees."
                                       : "A flame graph needs stacks, and this profile has none.");
        return;
    }
    struct flame_state state = {.zoom = {.look_of = look_of, .is_mangled = view->shows_mangled},
                                .earlier = earlier,
                                .later = profile,
                                .view = view,
                                .wanted = widest_frame_in(profile, function)};
    if (!state.wanted && earlier) {
        state.wanted = widest_frame_in(earlier, function);
        state.shows_earlier = state.wanted != NULL;
    }
    explorer_push(explorer, earlier ? &flame_difference_screen : &flame_screen, &state);
}
