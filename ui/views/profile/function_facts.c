#include "ui/views/profile/function_facts.h"

#include "src/base/demangle.h"
#include "src/base/text.h"
#include "ui/draw/shorten.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/growth_cells.h"

enum { CALLER_CELLS = 32 }; /* to which a caller's name is shortened */

static struct styled_line single_facts(struct arena *arena, const struct profile *profile,
                                       const struct function *function)
{
    struct styled_line line = {0};
    const double total = (double)profile->summary.total_count;
    if (function->has_count)
        styled_line_add(arena, &line, STYLE_PLAIN, "by itself %s (%s)",
                        profile_count_text(arena, profile, function->count),
                        percent_text(function_share(function), false).text);
    if (profile->has_inclusive && function->inclusive != function->count && total > 0)
        styled_line_add(arena, &line, STYLE_PLAIN, "with callees %s (%s)",
                        profile_count_text(arena, profile, function->inclusive),
                        percent_text((double)function->inclusive / total, false).text);
    if (function->has_entries)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s call%s", count_text(arena, function->entries),
                        plural(function->entries));
    if (profile->kind < PROFILE_STACKS && function->heat != HEAT_UNCLASSIFIED)
        styled_line_add(arena, &line, STYLE_PLAIN, "%s", heat_names[function->heat]);
    return line;
}

struct styled_line function_facts(struct arena *arena, const struct function_row *row)
{
    const struct profile_view *view = row->view;
    const struct function *before = row->pair.before, *after = row->pair.after;
    const struct growth *own = &row->growth.own, *with_callees = &row->growth.with_callees;
    struct styled_line line = {0};
    if (!view->before)
        return single_facts(arena, view->after, after);
    add_growth(arena, &line, "by itself", &view->scale, own);
    add_sampling_error(arena, &line, &view->scale, own);
    if (with_callees->before > own->before || with_callees->after > own->after)
        add_growth(arena, &line, "with callees", &view->scale, with_callees);
    if (view->scale.basis != BASIS_COUNT)
        styled_line_add(arena, &line, STYLE_PLAIN, "own count %s → %s",
                        profile_count_text(arena, view->before, function_count(before)),
                        profile_count_text(arena, view->after, function_count(after)));
    else
        styled_line_add(arena, &line, STYLE_PLAIN, "share %s → %s",
                        percent_text(function_share(before), false).text,
                        percent_text(function_share(after), false).text);
    if (before && after && before->has_entries && after->has_entries)
        styled_line_add(arena, &line, STYLE_PLAIN, "calls %s → %s", count_text(arena, before->entries),
                        count_text(arena, after->entries));
    return line;
}

const char *stack_text(struct arena *arena, const struct profile_view *view, const struct frame *frame,
                       int32_t width)
{
    const char *const lead = "heaviest stack:", *const cut_lead = "heaviest stack: … ›";
    const char *chain = NULL;
    for (; frame->name; frame = frame->parent) {
        const char *name = shorten_symbol(
            arena, visible(arena, view->shows_mangled ? frame->name : demangled(arena, frame->name)),
            CALLER_CELLS);
        const char *longer = chain ? arena_printf(arena, "%s › %s", name, chain) : name;
        if (chain && text_width(arena, cut_lead) + 1 + text_width(arena, longer) > width)
            break;
        chain = longer;
    }
    return arena_printf(arena, "%s %s", frame->name ? cut_lead : lead, chain ? chain : "");
}
