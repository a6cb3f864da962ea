#include "ui/views/layout/traces.h"

#include <inttypes.h>
#include <string.h>

#include "ui/views/rows.h"

enum { BAR_CELLS = 20, LABEL_CELLS = 16 };

struct traced_files traced_files_of(struct arena *arena, const struct loaded_files *pair)
{
    struct traced_files files = {.count = pair->count};
    for (size_t i = 0; i < pair->count; i++)
        files.items[i] = (struct traced_file){pair->items[i].label,
                                              find_first_calls(arena, pair->items[i].profile_file.traces)};
    return files;
}

static const struct chosen_trace *trace_at(struct cell_context at)
{
    return &((const struct listed_trace *)at.row)->chosen;
}

static const struct trace_size *size_at(struct cell_context at)
{
    return &trace_at(at)->file->calls.sizes[trace_at(at)->number - 1];
}

static struct cell read_mark(struct cell_context at)
{
    return text_cell(((const struct listed_trace *)at.row)->is_marked ? "●" : NULL);
}

static struct cell read_file(struct cell_context at)
{
    return text_cell(trace_at(at)->file->label);
}

static struct cell read_weight(struct cell_context at)
{
    return u64_cell(trace_at(at)->file->calls.file.traces.items[trace_at(at)->number - 1].weight);
}

/* The variant is an offset in struct trace_size. */
static struct cell read_size(struct cell_context at)
{
    return count_cell(MEMBER_AT(size_t, size_at(at), at.variant));
}

/* A bar for the trace's length. The variant is the length that fills the bar. */
static struct cell read_bar(struct cell_context at)
{
    const size_t cells = (size_at(at)->length * BAR_CELLS + at.variant / 2) / at.variant;
    const char *bar = arena_copy_part(at.arena, "■■■■■■■■■■■■■■■■■■■■", cells * strlen("■"));
    return styled_cell(ranked_cell(bar, (int64_t)cells), STYLE_FAINT);
}

static uint64_t identify(const void *row)
{
    const struct chosen_trace *chosen = &((const struct listed_trace *)row)->chosen;
    return (uintptr_t)&chosen->file->calls.sizes[chosen->number - 1];
}

struct table traces_table(struct arena *arena, const struct traced_files *files, struct chosen_trace marked)
{
    const size_t longest = MAX(files->items[0].calls.longest, files->items[1].calls.longest);
    const struct column columns[] = {
        {"mark", "", read_mark, .is_display_only = true},
        {"file", files->count > 1 ? "File" : NULL, read_file, .min_width = LABEL_CELLS},
        {"trace", "Trace", READ_MEMBER(listed_trace, chosen.number)},
        {"weight", "Weight", .read = read_weight},
        {"length", "Length", read_size, .variant = offsetof(struct trace_size, length)},
        {"unique", "Only here", read_size, .variant = offsetof(struct trace_size, unique)},
        {"bar", "", read_bar, MAX(longest, 1), .is_display_only = true, .drops_first = true, .drop_order = 1},
    };
    struct table table = IDENTIFIED_TABLE_OF(columns, identify);
    table_copy_columns(arena, &table);
    for (const struct traced_file *file = files->items; file < files->items + files->count; file++)
        for (size_t number = 1; number <= file->calls.file.traces.count; number++)
            ADD_ROW(arena, &table, struct listed_trace, {file, number},
                    file == marked.file && number == marked.number);
    return table;
}

struct styled_line traces_totals(struct arena *arena, const struct traced_files *files)
{
    const struct temporal_traces *first = &files->items[0].calls.file,
                                 *last = &files->items[files->count - 1].calls.file;
    const struct {
        const char *one, *many;
        uint64_t before, after;
    } figures[] = {{"trace", "traces", first->traces.count, last->traces.count},
                   {"run seen", "runs seen", first->runs_seen, last->runs_seen},
                   {"function", "functions", first->functions.count, last->functions.count}};
    struct styled_line totals = {0};
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        styled_line_add(arena, &totals, STYLE_PLAIN, "%s%" PRIu64 " %s",
                        files->count > 1 ? arena_printf(arena, "%" PRIu64 " → ", figures[i].before) : "",
                        figures[i].after, figures[i].after == 1 ? figures[i].one : figures[i].many);
    return totals;
}

size_t trace_number(const struct trace_choice *choice, size_t side)
{
    return choice->numbers[side] ? choice->numbers[side] : choice->numbers[0];
}

struct chosen_traces traces_choose(const struct traced_files *files, const struct trace_choice *choice)
{
    return (struct chosen_traces){{{&files->items[0], trace_number(choice, 0)},
                                   {&files->items[files->count - 1], trace_number(choice, 1)}},
                                  choice->numbers[1] ? 2 : files->count};
}
