#include "ui/views/profile/functions.h"

#include <math.h>
#include <string.h>

#include "src/base/demangle.h"
#include "src/base/text.h"
#include "ui/views/profile/counts.h"
#include "ui/views/rows.h"

enum { BAR_CELLS = 10 };
enum { BEFORE, AFTER };

static const struct profile *find_profile(const struct loaded_file *file, const char *name)
{
    for (size_t i = 0; i < file->profile_file.profiles.count; i++)
        if (is_one_of(name, file->profile_file.profiles.items[i].name))
            return &file->profile_file.profiles.items[i];
    return NULL;
}

static bool fail_no_such_profile(struct arena *arena, const struct loaded_file *file, const char *name,
                                 struct diag *diag)
{
    struct texts names = {0};
    for (size_t i = 0; i < file->profile_file.profiles.count; i++)
        *PUSH(arena, &names) = file->profile_file.profiles.items[i].name;
    return FAIL(diag, WHOLE_FILE(file->label), "has no profile \"%s\"; it has %s", name,
                texts_join(arena, &names, ", "));
}

/* Sets the view's profiles and their files' labels, choosing and failing as profile_view_open() says. */
static bool choose_profiles(struct profile_view *view, const struct loaded_files *pair, const char *name,
                            struct diag *diag)
{
    const struct loaded_file *first = pair->items, *last = &pair->items[pair->count - 1];
    const struct profile *chosen[2] = {0};
    for (size_t i = 0; !name && i < last->profile_file.profiles.count; i++)
        if (find_profile(first, last->profile_file.profiles.items[i].name))
            name = last->profile_file.profiles.items[i].name;
    for (size_t i = 0; i < pair->count; i++) {
        const struct loaded_file *file = &pair->items[i];
        if (!file->profile_file.profiles.count)
            return FAIL(diag, WHOLE_FILE(file->label), "holds no profile");
        chosen[i] = name ? find_profile(file, name) : file->profile_file.profiles.items;
        if (name && !chosen[i])
            return fail_no_such_profile(view->arena, file, name, diag);
    }
    view->before = pair->count > 1 ? chosen[0] : NULL;
    view->after = chosen[pair->count - 1];
    view->before_label = first->label;
    view->after_label = last->label;
    return true;
}

static double share_change(const struct function_pair *pair)
{
    return function_share(pair->after) - function_share(pair->before);
}

bool profile_view_open(struct profile_view *view, struct arena *arena, const struct loaded_files *pair,
                       const char *name, struct diag *diag)
{
    *view = (struct profile_view){.arena = arena};
    if (!choose_profiles(view, pair, name, diag))
        return false;
    const struct function_pairs pairs = pair_functions(arena, view->before, view->after);
    view->rows.items = NEW(arena, struct function_row, pairs.count);
    view->rows.count = view->rows.capacity = pairs.count;
    for (size_t i = 0; i < pairs.count; i++) {
        view->rows.items[i] = (struct function_row){pairs.items[i], view, NULL};
        view->widest_share = fmax(view->widest_share, fabs(share_change(&pairs.items[i])));
    }
    view->compares_counts = view->before && have_comparable_counts(view->before, view->after);
    if (view->before)
        view->overlap = profile_overlap(view->before, view->after);
    return true;
}

const struct function *row_function(const struct function_row *row)
{
    return row->pair.after ? row->pair.after : row->pair.before;
}

/* Demangles on first use, and keeps the result in the view's own row. */
static const char *demangled_name(const struct function_row *row)
{
    struct function_row *own = &row->view->rows.items[row - row->view->rows.items];
    own->demangled = own->demangled ? own->demangled : demangled(row->view->arena, row_function(row)->name);
    return own->demangled;
}

const char *row_name(const struct function_row *row)
{
    return row->view->shows_mangled ? row_function(row)->name : demangled_name(row);
}

static enum function_status row_status(const struct function_row *row)
{
    const struct profile *before = row->view->before, *after = row->view->after;
    return before ? pair_status(&row->pair, before->has_hashes && after->has_hashes) : FUNCTION_KEPT;
}

bool function_row_has_changed(const struct function_row *row)
{
    const struct function *before = row->pair.before, *after = row->pair.after;
    const struct profile *earlier = row->view->before, *later = row->view->after;
    const bool counts_differ =
        row->view->compares_counts &&
        (profile_count_change(earlier, function_count(before), later, function_count(after)).sign ||
         profile_count_change(earlier, function_inclusive(before), later, function_inclusive(after)).sign);
    return counts_differ || share_change(&row->pair) != 0 || row_status(row) != FUNCTION_KEPT ||
           pair_heat_change(&row->pair);
}

struct cell bar_cell(struct arena *arena, double share, double widest, bool is_change)
{
    const int32_t halves =
        widest > 0 && isfinite(share) ? (int32_t)lround(2 * BAR_CELLS * fmin(fabs(share) / widest, 1)) : 0;
    const char *whole = !is_change ? "█" : share > 0 ? "+" : "-";
    char *bar = NEW(arena, char, (BAR_CELLS + 1) * sizeof "█"), *end = bar;
    for (int32_t i = 0; i < (halves + is_change) / 2; i++)
        end = stpcpy(end, whole);
    if (halves % 2 && !is_change)
        stpcpy(end, "▒");
    const uint16_t style = !is_change ? STYLE_PLAIN : share > 0 ? STYLE_BAD : STYLE_GOOD;
    return styled_cell(ranked_cell(*bar ? bar : NULL, share < 0 ? -halves : halves), style);
}

static const struct function_row *row_at(struct cell_context at)
{
    return at.row;
}

static const struct function *side_at(struct cell_context at)
{
    return at.variant == BEFORE ? row_at(at)->pair.before : row_at(at)->pair.after;
}

static const struct profile *profile_at(struct cell_context at)
{
    return at.variant == BEFORE ? row_at(at)->view->before : row_at(at)->view->after;
}

static struct cell read_name(struct cell_context at)
{
    return text_cell(at.variant == AS_NAME ? row_function(at.row)->name : row_name(at.row));
}

static struct cell read_demangled(struct cell_context at)
{
    return text_cell(demangled_name(at.row));
}

static struct cell read_count(struct cell_context at)
{
    return side_at(at) && side_at(at)->has_count ? profile_count_cell(profile_at(at), side_at(at)->count)
                                                 : (struct cell){0};
}

static struct cell read_share(struct cell_context at)
{
    return share_cell(side_at(at) ? side_at(at)->share : NAN);
}

static struct cell read_heat(struct cell_context at)
{
    if (!side_at(at))
        return (struct cell){0};
    const enum heat heat = side_at(at)->heat;
    return styled_cell(ranked_cell(heat_names[heat], heat), heat == HEAT_HOT ? STYLE_ODD : STYLE_FAINT);
}

static struct cell read_bar(struct cell_context at)
{
    const struct function_row *row = at.row;
    return bar_cell(at.arena, share_change(&row->pair), row->view->widest_share, row->view->before);
}

static struct cell read_hottest_count(struct cell_context at)
{
    const struct profile *profile = row_at(at)->view->after;
    const bool has_llvm_counts = !profile->has_stated_summary && profile->kind < PROFILE_STACKS;
    return side_at(at) && has_llvm_counts ? u64_cell(side_at(at)->hottest) : (struct cell){0};
}

static struct cell read_call_count(struct cell_context at)
{
    return side_at(at) && side_at(at)->has_entries ? u64_cell(side_at(at)->entries) : (struct cell){0};
}

static struct cell read_inclusive(struct cell_context at)
{
    const struct profile *profile = profile_at(at);
    return side_at(at) && profile->has_inclusive ? profile_count_cell(profile, side_at(at)->inclusive)
                                                 : (struct cell){0};
}

static struct cell read_hash(struct cell_context at)
{
    const bool has_hash = side_at(at) && row_at(at)->view->after->has_hashes;
    return text_cell(has_hash ? arena_printf(at.arena, "0x%016llx", (unsigned long long)side_at(at)->hash)
                              : NULL);
}

static struct cell read_count_change(struct cell_context at)
{
    const struct function_row *row = at.row;
    if (!row->view->compares_counts)
        return (struct cell){0};
    const struct cell change = profile_change_cell(row->view->before, function_count(row->pair.before),
                                                   row->view->after, function_count(row->pair.after));
    return styled_cell(change, change.number > 0 ? STYLE_BAD : change.number < 0 ? STYLE_GOOD : STYLE_FAINT);
}

static struct cell read_inclusive_change(struct cell_context at)
{
    const struct function_row *row = at.row;
    if (!row->view->compares_counts || !row->view->after->has_inclusive)
        return (struct cell){0};
    return profile_change_cell(row->view->before, function_inclusive(row->pair.before), row->view->after,
                               function_inclusive(row->pair.after));
}

static struct cell read_share_change(struct cell_context at)
{
    return change_cell(share_change(&row_at(at)->pair));
}

static struct cell read_status(struct cell_context at)
{
    return ranked_cell(function_status_names[row_status(at.row)], row_status(at.row));
}

static struct cell read_heat_change(struct cell_context at)
{
    const int32_t heat_change = pair_heat_change(&row_at(at)->pair);
    return ranked_cell(heat_change > 0 ? "now hot" : heat_change ? "was hot" : NULL, -heat_change);
}

static struct cell read_status_and_heat_change(struct cell_context at)
{
    const char *status = read_status(at).text, *heat_change = read_heat_change(at).text;
    const char *both = status && heat_change ? arena_printf(at.arena, "%s, %s", status, heat_change) : NULL;
    return styled_cell(text_cell(both ? both : status ? status : heat_change), STYLE_ODD);
}

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column single_columns[] = {
    {"function", .read = read_name, .variant = AS_NAME},
    {"name", "Function", read_name, AS_DISPLAYED, .is_display_only = true, .is_symbol = true,
     .min_width = 30},
    {"count", "Count", .read = read_count, .variant = AFTER},
    {"share_pct", "Share", .read = read_share, .variant = AFTER},
    {"bar", " ", read_bar, .is_display_only = true, .drop_order = 2},
    {"class", "Class", read_heat, AFTER, .drop_order = 1},
    {"inclusive", "With callees", read_inclusive, AFTER, .drop_order = 3},
    {"max_count", "Hottest", read_hottest_count, AFTER, .drops_first = true, .drop_order = 4},
    {"entries", "Calls", read_call_count, AFTER, .drops_first = true, .drop_order = 5},
    {"hash", .read = read_hash, .variant = AFTER},
    {"demangled", .read = read_demangled},
};

static const struct column pair_columns[] = {
    {"function", .read = read_name, .variant = AS_NAME},
    {"name", "Function", read_name, AS_DISPLAYED, .is_display_only = true, .is_symbol = true,
     .min_width = 24},
    {"before", "Before", read_count, BEFORE, .is_display_only = true, .drop_order = 5},
    {"count", "After", read_count, AFTER, .drop_order = 4},
    {"count_change", "Change", .read = read_count_change},
    {"was", "Was", read_share, BEFORE, .is_display_only = true, .drops_first = true, .drop_order = 8},
    {"share_pct", "Share", read_share, AFTER, .drop_order = 3},
    {"share_change_pct", "Shift", .read = read_share_change},
    {"bar", " ", read_bar, .is_display_only = true, .drops_first = true, .drop_order = 7},
    {"inclusive_change", "With callees", read_inclusive_change, .drop_order = 6},
    {"remarks", "Remarks", read_status_and_heat_change, .is_display_only = true, .drop_order = 1,
     .min_width = 12},
    {"class", .read = read_heat, .variant = AFTER},
    {"base_count", .read = read_count, .variant = BEFORE},
    {"base_share_pct", .read = read_share, .variant = BEFORE},
    {"base_class", .read = read_heat, .variant = BEFORE},
    {"status", .read = read_status},
    {"crossed", .read = read_heat_change},
    {"demangled", .read = read_demangled},
};

static uint64_t identify(const void *row)
{
    const struct function_row *function = row;
    return (uint64_t)(function - function->view->rows.items);
}

struct table functions_table(const struct profile_view *view)
{
    return view->before ? IDENTIFIED_TABLE_OF(pair_columns, identify)
                        : IDENTIFIED_TABLE_OF(single_columns, identify);
}
