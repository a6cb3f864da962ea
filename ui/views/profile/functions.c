#include "ui/views/profile/functions.h"

#include <math.h>
#include <string.h>

#include "src/base/demangle.h"
#include "src/base/suggest.h"
#include "src/base/text.h"
#include "src/model/profile/perf_event.h"
#include "ui/views/profile/counts.h"
#include "ui/views/profile/growth_cells.h"
#include "ui/views/rows.h"

enum { BAR_CELLS = 10, SIZE_TIERS = 4 /* a factor of ten each */ };
enum { BEFORE, AFTER };
enum { OWN, WITH_CALLEES };

/* The profile of this name; or else of the same event with other precision, or in another letter case. */
static const struct profile *find_profile(const struct loaded_file *file, const char *name)
{
    bool (*const matchers[])(const char *, const char *) = {text_equal, perf_events_count_alike, is_one_of};
    for (size_t matcher = 0; matcher < COUNT_OF(matchers); matcher++)
        for (size_t i = 0; i < file->profile_file.profiles.count; i++)
            if (matchers[matcher](name, file->profile_file.profiles.items[i].name))
                return &file->profile_file.profiles.items[i];
    return NULL;
}

/* The first name that both files have. NULL if there is none, or if it would pass over the times that both
 * files lead with, as page-faults would over "cycles" and "cpu-clock". */
static const char *find_common_name(const struct loaded_file *first, const struct loaded_file *last)
{
    const struct profile *profiles = last->profile_file.profiles.items;
    const bool needs_time =
        profile_counts_time(first->profile_file.profiles.items) && profile_counts_time(profiles);
    for (size_t i = 0; i < last->profile_file.profiles.count; i++)
        if ((!needs_time || profile_counts_time(&profiles[i])) && find_profile(first, profiles[i].name))
            return profiles[i].name;
    return NULL;
}

static bool fail_no_such_profile(struct arena *arena, const struct loaded_file *file, const char *name,
                                 struct diag *diag)
{
    struct texts names = {0};
    for (size_t i = 0; i < file->profile_file.profiles.count; i++)
        *PUSH(arena, &names) = file->profile_file.profiles.items[i].name;
    return FAIL(
        diag, WHOLE_FILE(file->label), "has no profile \"%s\"; %s", name,
        did_you_mean(arena, name, &names, arena_printf(arena, "it has %s", texts_join(arena, &names, ", "))));
}

/* Sets the view's profiles and their files' labels, choosing and failing as profile_view_open() says. */
static bool choose_profiles(struct profile_view *view, const struct loaded_files *pair, const char *name,
                            struct diag *diag)
{
    const struct loaded_file *first = pair->items, *last = &pair->items[pair->count - 1];
    const struct profile *chosen[2] = {0};
    for (size_t i = 0; i < pair->count; i++)
        if (!pair->items[i].profile_file.profiles.count)
            return FAIL(diag, WHOLE_FILE(pair->items[i].label), "holds no profile");
    name = name ? name : find_common_name(first, last);
    for (size_t i = 0; i < pair->count; i++) {
        const struct loaded_file *file = &pair->items[i];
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

void profile_view_set_basis(struct profile_view *view, enum growth_basis basis)
{
    view->scale.basis = basis;
    view->widest_share = 0;
    for (size_t i = 0; i < view->rows.count; i++) {
        struct function_row *row = &view->rows.items[i];
        row->growth = function_growth(&view->scale, &row->pair);
        view->widest_share = fmax(view->widest_share, fabs(row->growth.own.of_whole));
    }
    for (size_t i = 0; i < view->rows.count; i++)
        if (growth_is_minor(&view->scale, &view->rows.items[i].growth, view->widest_share))
            view->rows.items[i].growth.trend = TREND_NEGLIGIBLE;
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
        view->rows.items[i] = (struct function_row){.pair = pairs.items[i], .view = view};
        view->widest_share = fmax(view->widest_share, function_share(pairs.items[i].after));
    }
    if (!view->before)
        return true;
    view->compares_counts = have_comparable_counts(view->before, view->after);
    view->overlap = profile_overlap(view->before, view->after);
    const struct test_time *earlier = &pair->items[0].test_time, *later = &pair->items[1].test_time;
    view->scale = growth_scale_of(view->before, earlier->seconds, view->after,
                                  text_equal(earlier->metric, later->metric) ? later->seconds : 0);
    view->rate_name = later->is_from_rate ? later->metric : NULL;
    profile_view_set_basis(view, view->scale.basis);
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

bool function_row_is_folded(const struct function_row *row)
{
    return row->view->before && row->growth.trend >= TREND_NEGLIGIBLE;
}

static int compare_rows_growth_first(const void *a, const void *b)
{
    const struct function_row *left = *(const void *const *)a, *right = *(const void *const *)b;
    const int sign = compare_growth_first(&left->growth, &right->growth);
    return sign ? sign : COMPARE(left, right);
}

void sort_functions_for_people(struct table *table)
{
    if (table->rows.count && ((const struct function_row *)table->rows.items[0])->view->before)
        sort_items(table->rows.items, table->rows.count, sizeof *table->rows.items,
                   compare_rows_growth_first);
}

/* The bar is made of squares, since full blocks would fuse with those of the next row. */
struct cell bar_cell(struct arena *arena, double share, double widest, bool is_change)
{
    const int32_t cells =
        widest > 0 && isfinite(share) ? (int32_t)lround(BAR_CELLS * fmin(fabs(share) / widest, 1)) : 0;
    const char *sign = "■";
    char *bar = NEW(arena, char, BAR_CELLS *strlen(sign) + 1), *end = bar;
    for (int32_t i = 0; i < cells; i++)
        end = stpcpy(end, sign);
    const uint16_t style = !is_change ? STYLE_FAINT : share > 0 ? STYLE_BAD : STYLE_GOOD;
    return styled_cell(ranked_cell(cells ? bar : NULL, share < 0 ? -cells : cells), style);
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
    return styled_cell(ranked_cell(heat_names[heat], heat), heat == HEAT_HOT ? STYLE_PLAIN : STYLE_FAINT);
}

static struct cell read_bar(struct cell_context at)
{
    const struct function_row *row = at.row;
    const struct growth *own = &row->growth.own;
    if (!row->view->before)
        return bar_cell(at.arena, function_share(row->pair.after), row->view->widest_share, false);
    return bar_cell(at.arena, own->is_notable ? own->of_whole : 0, row->view->widest_share, true);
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
    return profile_change_cell(row->view->before, function_count(row->pair.before), row->view->after,
                               function_count(row->pair.after));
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

/* A sampled profile lacks any function that no sample hit, and its hot threshold moves by chance. */
static struct cell read_remarks(struct cell_context at)
{
    static const char *const words[FUNCTION_STATUS_COUNT] = {"new", "gone", "code changed", NULL};
    const struct function_row *row = at.row;
    const bool is_exact = profile_is_instrumented(row->view->after);
    const char *status = is_exact || !function_row_is_folded(row) ? words[row_status(row)] : NULL,
               *heat_change = is_exact ? read_heat_change(at).text : NULL;
    const char *both = status && heat_change ? arena_printf(at.arena, "%s, %s", status, heat_change) : NULL;
    return text_cell(both ? both : status ? status : heat_change);
}

static struct cell read_trend(struct cell_context at)
{
    const struct function_growth *growth = &row_at(at)->growth;
    if (growth->trend > TREND_CALLEES_SHRANK)
        return (struct cell){0};
    const bool grew = leading_growth(growth)->change > 0;
    return styled_cell(ranked_cell(grew ? "▲" : "▼", growth->trend),
                       (grew ? STYLE_BAD : STYLE_GOOD) | (growth->own.is_notable ? 0 : STYLE_FAINT));
}

/* A function that only calls others has no figures of its own. */
static bool only_calls(const struct function_row *row)
{
    const struct function_growth *growth = &row->growth;
    return growth->own.before == 0 && growth->own.after == 0 && growth->with_callees.change != 0;
}

static struct cell read_scaled_count(struct cell_context at)
{
    const struct growth *own = &row_at(at)->growth.own;
    return side_at(at) && side_at(at)->has_count && !only_calls(at.row)
               ? growth_cell(&row_at(at)->view->scale, at.variant == BEFORE ? own->before : own->after, false)
               : (struct cell){0};
}

static struct cell read_growth(struct cell_context at)
{
    const struct function_row *row = at.row;
    if (at.variant == OWN ? only_calls(row)
                          : !(row->view->before->has_inclusive && row->view->after->has_inclusive))
        return (struct cell){0};
    return growth_change_cell(&row->view->scale,
                              at.variant == OWN ? &row->growth.own : &row->growth.with_callees);
}

/* A percentage of a share would be mistaken for a share. */
static struct cell read_relative_growth(struct cell_context at)
{
    const struct growth *own = &row_at(at)->growth.own;
    return row_at(at)->view->scale.basis != BASIS_SHARE && own->is_notable
               ? change_cell(own->change / own->before)
               : (struct cell){0};
}

/* Programs rely on the sequence of their columns: add new ones at the end. */
static const struct column single_columns[] = {
    {"function", .read = read_name, .variant = AS_NAME},
    {"name", "Function", read_name, AS_DISPLAYED, .is_display_only = true, .is_symbol = true, .min_width = 30,
     .grouping = GROUP_BY_SCOPES},
    {"count", "Count", .read = read_count, .variant = AFTER},
    {"share_pct", "Share", .read = read_share, .variant = AFTER},
    {"bar", " ", read_bar, .is_display_only = true, .drop_order = 2},
    {"class", "Heat", read_heat, AFTER, .drop_order = 1},
    {"inclusive", "With callees", read_inclusive, AFTER, .drop_order = 3},
    {"max_count", "Hottest", read_hottest_count, AFTER, .drops_first = true, .drop_order = 4},
    {"entries", "Calls", read_call_count, AFTER, .drops_first = true, .drop_order = 5},
    {"hash", .read = read_hash, .variant = AFTER},
    {"demangled", .read = read_demangled},
};

static const struct column pair_columns[] = {
    {"function", .read = read_name, .variant = AS_NAME},
    {"mark", "", read_trend, .is_display_only = true},
    {"name", "Function", read_name, AS_DISPLAYED, .is_display_only = true, .is_symbol = true, .min_width = 24,
     .grouping = GROUP_BY_SCOPES},
    {"before", "Before", read_scaled_count, BEFORE, .is_display_only = true, .drop_order = 3},
    {"after", "After", read_scaled_count, AFTER, .is_display_only = true, .drop_order = 2},
    {"change", "Change", read_growth, OWN, .is_display_only = true},
    {"relative", "Relative", read_relative_growth, .is_display_only = true, .drops_first = true,
     .drop_order = 5},
    {"bar", " ", read_bar, .is_display_only = true, .drops_first = true, .drop_order = 6},
    {"callees", "With callees", read_growth, WITH_CALLEES, .is_display_only = true, .drop_order = 4},
    {"remarks", "Remarks", read_remarks, .is_display_only = true, .drop_order = 1, .min_width = 12},
    {"count", .read = read_count, .variant = AFTER},
    {"count_change", .read = read_count_change},
    {"share_pct", .read = read_share, .variant = AFTER},
    {"share_change_pct", .read = read_share_change},
    {"inclusive_change", .read = read_inclusive_change},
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

/* Functions of one scope stand together if they moved the same way, and weigh about as much. */
static uint32_t function_tier(const void *row)
{
    const struct function_row *function = row;
    const bool is_pair = function->view->before != NULL;
    const double share = is_pair ? fabs(function->growth.own.of_whole) : function_share(function->pair.after);
    const double size_tier = fmin(log10(function->view->widest_share / share), SIZE_TIERS - 1);
    return (is_pair ? function->growth.trend : 0) * SIZE_TIERS + (uint32_t)fmax(size_tier, 0);
}

struct table functions_table(struct arena *arena, const struct profile_view *view)
{
    struct table table = view->before ? IDENTIFIED_TABLE_OF(pair_columns, identify)
                                      : IDENTIFIED_TABLE_OF(single_columns, identify);
    table.tier = function_tier;
    struct column *columns = table_copy_columns(arena, &table);
    for (size_t i = 0; view->after->kind >= PROFILE_STACKS && i < table.column_count; i++)
        if (columns[i].read == read_heat) /* hot and cold matter only in profiles that guide LLVM */
            columns[i].title = NULL;
    return table;
}
