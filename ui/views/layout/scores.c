#include "ui/views/layout/scores.h"

#include "ui/views/rows.h"

enum { LISTED, MISSING, UNTRACED }; /* functions that a layout names, lacks, or names though no trace does */

/* The count that the variant picks; empty in the row of the lower bound, which is no real layout. */
static struct cell read_function_count(struct cell_context at)
{
    const struct score *score = at.row;
    const struct layout *layout = &score->layout;
    const size_t untraced = layout->slots.count - score->parent->program.traces->functions.count;
    const size_t counts[] = {[LISTED] = layout->listed, [MISSING] = layout->missing, [UNTRACED] = untraced};
    const bool is_lower_bound = !*score->letter;
    return is_lower_bound ? (struct cell){0} : u64_cell(counts[at.variant]);
}

/* The pages touched so far, summed over the calls of the traces; see src/layout/faults.h. */
static struct cell read_area(struct cell_context at)
{
    return u64_cell(((const struct score *)at.row)->faults.area);
}

static struct cell read_area_ratio_to_first(struct cell_context at)
{
    const struct score *score = at.row;
    return value_cell((double)score->faults.area / (double)score->parent->scores.items[0]->faults.area, "");
}

/* Empty in the row of the lower bound. */
static struct cell read_llvm_area(struct cell_context at)
{
    const struct score *score = at.row;
    const bool is_lower_bound = !*score->letter;
    return is_lower_bound ? (struct cell){0} : u64_cell(score->faults.llvm_area);
}

static const struct column columns[] = {
    {"layout", "Layout", READ_MEMBER(score, layout.name), .min_width = 12},
    {"functions", "Functions", read_function_count, LISTED, .drop_order = 2},
    {"missing", "Missing", read_function_count, .variant = MISSING},
    {"area", "Area", .read = read_area},
    {"ratio", "Ratio", .read = read_area_ratio_to_first},
    {"pages", "Pages", READ_MEMBER(score, faults.pages), .drop_order = 1},
    {"llvm_area", "LLVM's count", read_llvm_area, .drop_order = 3},
    {"untraced", .read = read_function_count, .variant = UNTRACED},
};

static bool llvm_area_differs(const struct layout_scores *scores)
{
    for (size_t i = 0; i < scores->scores.count; i++)
        if (scores->scores.items[i]->faults.area != scores->scores.items[i]->faults.llvm_area)
            return true;
    return false;
}

struct table scores_table(struct arena *arena, const struct layout_scores *scores)
{
    struct table table = TABLE_OF(columns);
    struct column *own = table_copy_columns(arena, &table);
    if (!llvm_area_differs(scores))
        own[table_column(&table, "llvm_area") - own].title = NULL;
    for (size_t i = 0; i < scores->scores.count; i++)
        *PUSH(arena, &table.rows) = scores->scores.items[i];
    return table;
}

struct styled_line scores_caption(struct arena *arena, const struct program *program)
{
    const size_t count = program->traces->traces.count;
    struct styled_line line = {0};
    styled_line_add(arena, &line, STYLE_PLAIN, "Model: %s.", describe_page_model(arena, program));
    if (program->held_out)
        styled_line_add(arena, &line, STYLE_PLAIN, "Scored on the last %zu of %zu traces, held out.",
                        program->held_out, count);
    else
        styled_line_add(arena, &line, STYLE_PLAIN, "Scored on all traces (%zu); none is held out.", count);
    return line;
}

struct texts scores_remarks(struct arena *arena, const struct layout_scores *scores)
{
    struct texts remarks = {0};
    for (size_t i = 0; i < scores->scores.count; i++) {
        const struct score *score = scores->scores.items[i];
        if (score->layout.missing)
            texts_add_once(arena, &remarks,
                           "Missing functions are traced but not listed; they were put at the end.");
        if (score->faults.area == UINT64_MAX)
            texts_add_once(arena, &remarks,
                           "An area is beyond 64 bits: it is cut off, and ratios are wrong.");
    }
    if (llvm_area_differs(scores))
        *PUSH(arena, &remarks) =
            "LLVM's count, as in a layout's comment, skips missing functions and weights.";
    if (!scores->program.has_sizes)
        *PUSH(arena, &remarks) = "On real pages they may rank otherwise: `layout --sizes` tells.";
    return remarks;
}
