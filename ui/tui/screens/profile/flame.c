#include "ui/tui/screens/profile/flame.h"

#include <math.h>

#include "src/analysis/profile/frame_pairs.h"
#include "ui/tui/keys/copy_and_save.h"
#include "ui/tui/widgets/zoom.h"
#include "ui/views/profile/counts.h"

static const double min_signed_change = 0.005; /* as a share of the whole; a smaller change gets no sign */

struct flame_state {
    struct zoom zoom;
    const struct profile *earlier, *later; /* `earlier` is NULL for a single profile */
    bool shows_earlier, compares_shares;   /* widths are from `earlier`; changes are in share, not count */
    const struct frame *wanted;            /* the frame that the next refresh puts the cursor on */
    uint64_t unpaired;                     /* the other profile's counts in stacks that the one drawn lacks */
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

static const char *change_text(const struct flame_state *state, struct arena *arena, uint64_t before,
                               uint64_t after)
{
    return cell_display(arena, profile_change_cell(state->earlier, before, state->later, after), 0);
}

/* Adds the sign, colour and size of the stack's change, or "new" or "gone". A small change adds nothing. */
static struct block_look signed_look(const struct flame_state *state, struct arena *arena,
                                     struct block_look look, struct stack_counts counts)
{
    const uint64_t before = counts.earlier.total, after = counts.later.total;
    const double whole = fmax(profile_value(state->earlier, state->earlier->stacks->total),
                              profile_value(state->later, state->later->stacks->total));
    const double change =
        state->compares_shares
            ? share_of(after, state->later) - share_of(before, state->earlier)
            : (profile_value(state->later, after) - profile_value(state->earlier, before)) / whole;
    if (before && after && fabs(change) < min_signed_change)
        return look;
    look.sign = change > 0 ? "+" : "-";
    look.style = change > 0 ? STYLE_BAD : STYLE_GOOD;
    if (!before || !after)
        look.figure = before ? "gone" : "new";
    else
        look.figure = state->compares_shares ? arena_copy(arena, percent_text(change, true).text)
                                             : change_text(state, arena, before, after);
    return look;
}

static struct block_look look_of(const struct zoom *zoom, struct arena *arena,
                                 const struct flame_block *block)
{
    const struct flame_state *state = (const struct flame_state *)zoom;
    const struct frame *frame = ((const struct frame_pair *)block->item)->frame;
    struct block_look look = {.name = frame->name ? zoom_display_name(zoom, arena, frame->name) : "all"};
    if (state->earlier)
        return signed_look(state, arena, look, counts_in_both(state, block));
    look.figure = arena_printf(arena, "%.0f%%", 100 * share_of(frame->total, state->later));
    return look;
}

static void refresh(struct explorer *explorer, struct screen *screen)
{
    struct flame_state *state = screen->state;
    struct flame *flame = &state->zoom.flame;
    const struct profile *other = state->shows_earlier ? state->later : state->earlier;
    const struct frame *root = (state->shows_earlier ? state->earlier : state->later)->stacks;
    const struct frame_pairs pairs = pair_frames(&screen->content, root, other ? other->stacks : NULL);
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
    state->unpaired = pairs.unpaired;
    zoom_arrange(screen);
    flame_select(flame, &flame->blocks.items[selected]);
}

static struct styled_line facts_line(const struct flame_state *state, struct arena *arena)
{
    const struct stack_counts counts = counts_in_both(state, state->zoom.flame.cursor);
    const struct frame *before = &counts.earlier, *after = &counts.later;
    const struct short_text share = percent_text(share_of(after->total, state->later), false);
    struct styled_line facts = {0};
    if (!state->earlier) {
        styled_line_add(arena, &facts, STYLE_PLAIN, "total %s (%s)",
                        profile_count_text(arena, state->later, after->total), share.text);
        styled_line_add(arena, &facts, STYLE_PLAIN, "self %s (%s)",
                        profile_count_text(arena, state->later, after->self),
                        percent_text(share_of(after->self, state->later), false).text);
        return facts;
    }
    styled_line_add(arena, &facts, STYLE_PLAIN, "total %s → %s (%s)",
                    profile_count_text(arena, state->earlier, before->total),
                    profile_count_text(arena, state->later, after->total),
                    change_text(state, arena, before->total, after->total));
    styled_line_add(arena, &facts, STYLE_PLAIN, "share %s → %s",
                    percent_text(share_of(before->total, state->earlier), false).text, share.text);
    styled_line_add(arena, &facts, STYLE_PLAIN, "self %s → %s",
                    profile_count_text(arena, state->earlier, before->self),
                    profile_count_text(arena, state->later, after->self));
    return facts;
}

static void draw_legend(const struct flame_state *state, struct area line)
{
    struct arena *arena = line.canvas->arena;
    const struct profile *other = state->shows_earlier ? state->later : state->earlier;
    struct styled_line legend = {0};
    styled_line_add(arena, &legend, STYLE_BOLD, "Widths: %s", state->shows_earlier ? "before" : "after");
    styled_line_add(arena, &legend, STYLE_BAD, "+ grew");
    styled_line_add(arena, &legend, STYLE_GOOD, "- shrank");
    styled_line_add(arena, &legend, STYLE_PLAIN, "in %s", state->compares_shares ? "share" : "count");
    if (state->unpaired)
        styled_line_add(arena, &legend, STYLE_FAINT, "v shows the %s that %s",
                        percent_text(share_of(state->unpaired, other), false).text,
                        state->shows_earlier ? "is new" : "vanished");
    draw_styled_line(line, 0, 1, &legend);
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

static void toggle_shares(struct explorer *explorer)
{
    struct flame_state *state = explorer->top->state;
    state->compares_shares = !state->compares_shares;
}

static const struct binding bindings[] = {
    {"v", "other-side", "take the widths from the other profile", swap_profiles, .hint = "v before/after"},
    {"%", "shares", "sign the change in share, or in count", toggle_shares, .hint = "% share/count"},
};

#define FLAME_SCREEN(...)                                                                                    \
    {                                                                                                        \
        .title = "Flame", .keymaps = {__VA_ARGS__, &copy_and_save_keys},                                     \
        .state_size = sizeof(struct flame_state), .refresh = refresh, .draw = draw, .inherits_caption = true \
    }

const struct screen_kind flame_screen = FLAME_SCREEN(&zoom_keys);
const struct screen_kind flame_difference_screen =
    FLAME_SCREEN(&zoom_keys, OWN_KEYS("Two profiles", bindings));

/* The function's frame with the largest total; NULL if the function is NULL or has no counts. */
static const struct frame *widest_frame(const struct frame *root, const char *function)
{
    const struct frame *widest = NULL;
    for (const struct frame *frame = root; function && frame; frame = frame_next(frame))
        if (frame->total > (widest ? widest->total : 0) && text_equal(frame->name, function))
            widest = frame;
    return widest;
}

void flame_screen_open(struct explorer *explorer, const struct profile_view *view, const char *function)
{
    const struct profile *earlier = view->before && view->before->stacks ? view->before : NULL,
                         *profile = view->after;
    if (!profile->stacks) {
        explorer_message(explorer, "A flame graph needs stacks, and this profile has none.");
        return;
    }
    struct flame_state state = {.zoom = {.look_of = look_of, .is_mangled = view->shows_mangled},
                                .earlier = earlier,
                                .later = profile,
                                .compares_shares = earlier && !have_comparable_counts(earlier, profile),
                                .wanted = widest_frame(profile->stacks, function)};
    if (!state.wanted && earlier) {
        state.wanted = widest_frame(earlier->stacks, function);
        state.shows_earlier = state.wanted != NULL;
    }
    explorer_push(explorer, earlier ? &flame_difference_screen : &flame_screen, &state);
}
