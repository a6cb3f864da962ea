#include "ui/draw/flame.h"

#include <string.h>

#include "src/base/text.h"

enum { MIN_NAME_CELLS = 3 }; /* a shorter name would say nothing */

void flame_index_rows(struct arena *arena, struct flame *flame)
{
    const struct flame_block *first = flame->blocks.items, *end = first + flame->blocks.count;
    for (const struct flame_block *block = first; block < end; block++) {
        flame->row_count = MAX(flame->row_count, block->row + 1);
        flame->label_count = MAX(flame->label_count, block->label + 1);
    }
    flame->rows = NEW(arena, struct flame_row, flame->row_count);
    for (const struct flame_block *block = first; block < end; block++)
        flame->rows[block->row].count++;
    for (struct flame_row *row = flame->rows; row < flame->rows + flame->row_count; row++)
        *row = (struct flame_row){NEW(arena, const struct flame_block *, row->count), 0};
    for (const struct flame_block *block = first; block < end; block++)
        flame->rows[block->row].items[flame->rows[block->row].count++] = block;
    flame->high = flame->extent = MAX(flame->extent, 1);
    flame->cursor = first;
}

/* How many of the row's blocks lie wholly before `position`. A block of no width lies at its start. */
static size_t count_blocks_before(const struct flame_row *row, uint64_t position)
{
    size_t low = 0, high = row->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (row->items[middle]->end <= position && row->items[middle]->start < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct flame_block *flame_overlapping_block(const struct flame *flame, uint32_t row, uint64_t start,
                                                  uint64_t end)
{
    const struct flame_block *best = NULL;
    uint64_t best_overlap = 0;
    if (row >= flame->row_count)
        return NULL;
    for (size_t i = count_blocks_before(&flame->rows[row], start); i < flame->rows[row].count; i++) {
        const struct flame_block *block = flame->rows[row].items[i];
        if (block->start >= end && block->start > start)
            break;
        const uint64_t overlap = MIN(block->end, end) - MAX(block->start, start);
        best = !best || overlap > best_overlap ? block : best;
        best_overlap = MAX(best_overlap, overlap);
    }
    return best;
}

const struct flame_block *flame_adjacent_block(const struct flame *flame, int32_t step)
{
    const struct flame_row *row = &flame->rows[flame->cursor->row];
    size_t at = count_blocks_before(row, flame->cursor->start);
    while (row->items[at] != flame->cursor)
        at++;
    at += (size_t)step;
    return at < row->count ? row->items[at] : NULL;
}

void flame_set_window(struct flame *flame, uint64_t centre, uint64_t width)
{
    width = MIN(MAX(width, 1), flame->extent);
    flame->low = MIN(centre - MIN(centre, width / 2), flame->extent - width);
    flame->high = flame->low + width;
}

void flame_select(struct flame *flame, const struct flame_block *block)
{
    if (!block)
        return;
    const uint64_t width = block->end - block->start;
    flame->cursor = block;
    if (block->start >= flame->high || block->end <= flame->low)
        flame_set_window(flame, block->start + width / 2, MAX(width, flame->high - flame->low));
}

/* `name` without its bracketed parts; unchanged if the brackets do not pair, as in `operator<`. */
static const char *without_arguments(struct arena *arena, const char *name)
{
    char *bare = NEW(arena, char, strlen(name) + 1), *end = bare;
    int32_t depth = 0;
    for (const char *at = name; *at && depth >= 0; at++) {
        depth += *at == '<' || *at == '(';
        if (!depth)
            *end++ = *at;
        depth -= *at == '>' || *at == ')';
    }
    return depth || !*bare ? name : bare;
}

/* Drops the name's arguments, then its namespaces or folders from the left, until it fits or none is left. */
static const char *fit_name(struct arena *arena, const char *name, int32_t width)
{
    if (text_width(arena, name) <= width)
        return name;
    name = without_arguments(arena, name);
    for (const char *at = name; *at; at++) {
        const size_t separator = *at == '/' ? 1 : starts_with(at, "::") ? 2 : 0;
        if (separator && at[separator] && text_width(arena, name) > width)
            name = at + separator;
    }
    return name;
}

/* "kind name figure", with the name shortened, and without a kind or figure that does not fit in `width`. */
static const char *block_caption(struct arena *arena, struct block_look look, int32_t width)
{
    const int32_t beside_kind = look.kind ? width - text_width(arena, look.kind) - 1 : width;
    const char *name = fit_name(arena, look.name, beside_kind);
    const char *text = look.kind && text_width(arena, name) <= beside_kind
                           ? arena_printf(arena, "%s %s", look.kind, name)
                           : fit_name(arena, look.name, width);
    const char *full = look.figure ? arena_printf(arena, "%s %s", text, look.figure) : text;
    return text_width(arena, full) <= width ? full : text;
}

/* Draws "│+name────" or "│name────›". Only the text is reversed, so a cursor move sends few bytes. */
static void draw_block(struct area box, const struct flame_block *block, struct block_look look,
                       bool is_selected)
{
    const uint16_t style = look.style | (is_selected ? STYLE_REVERSED : 0);
    int32_t x = 0;
    draw_repeated(box, 0, box.width, 0, (look.style & STYLE_COLOURS) | STYLE_FAINT, "─");
    if (block->is_unfinished) {
        draw_text(box, box.width - 1, 0, box.width > 1 ? look.style : style, "›");
        box = area_part(box, 0, 0, box.width - 1, 1);
    }
    if (box.width > 1 || !look.sign)
        x = draw_text(box, x, 0, style, "│");
    if (look.sign)
        x = draw_text(box, x, 0, style, look.sign);
    if (box.width - x >= MIN_NAME_CELLS)
        draw_text(box, x, 0, style, block_caption(box.canvas->arena, look, box.width - x));
}

/* The position in the flame that lies `cells` from the left edge of an area `width` wide. */
static uint64_t position_at(const struct flame *flame, double cells, int32_t width)
{
    const uint64_t window = flame->high - flame->low;
    const double offset = (double)window * cells / width;
    return offset < (double)window ? flame->low + (uint64_t)offset : flame->high;
}

/* The block that a cell shows: the cursor's however narrow, or else the block at its middle, or NULL. */
static const struct flame_block *block_in_cell(const struct flame *flame, uint32_t row_number, int32_t x,
                                               int32_t width)
{
    const struct flame_row *row = &flame->rows[row_number];
    const struct flame_block *cursor = flame->cursor;
    const uint64_t middle = position_at(flame, x + 0.5, width),
                   centre = cursor->start + (cursor->end - cursor->start) / 2;
    if (cursor->row == row_number && centre >= position_at(flame, x, width) &&
        centre < position_at(flame, x + 1, width) + (x + 1 == width && cursor->start == flame->extent))
        return cursor;
    size_t at = count_blocks_before(row, middle);
    while (at < row->count && row->items[at]->end <= middle)
        at++;
    return at < row->count && row->items[at]->start <= middle ? row->items[at] : NULL;
}

/* Whether a block too narrow to be drawn lies wholly within the cell. */
static bool cell_hides_blocks(const struct flame *flame, uint32_t row_number, int32_t x, int32_t width)
{
    const struct flame_row *row = &flame->rows[row_number];
    const uint64_t left = position_at(flame, x, width), right = position_at(flame, x + 1, width);
    size_t at = count_blocks_before(row, left);
    at += at < row->count && row->items[at]->start < left;
    return at < row->count && row->items[at]->start < right && row->items[at]->end <= right;
}

void draw_flame(struct area area, struct flame *flame, look_function *look_of, void *context)
{
    const uint32_t height = (uint32_t)MAX(area.height, 1), wanted = flame->cursor->row;
    flame->first_row = MIN(flame->first_row, flame->row_count - MIN(flame->row_count, height));
    if (wanted < flame->first_row || wanted >= flame->first_row + height) /* half a page saves redraws */
        flame->first_row = wanted - MIN(wanted, height / 2);
    for (int32_t y = 0; y < area.height && flame->first_row + (uint32_t)y < flame->row_count; y++) {
        const uint32_t row = flame->first_row + (uint32_t)y;
        for (int32_t x = 0, end; x < area.width; x = end) {
            const struct flame_block *block = block_in_cell(flame, row, x, area.width);
            for (end = x + 1;
                 block && end < area.width && block_in_cell(flame, row, end, area.width) == block;)
                end++;
            if (block)
                draw_block(area_part(area, x, y, end - x, 1), block,
                           look_of(context, area.canvas->arena, block), block == flame->cursor);
            else if (cell_hides_blocks(flame, row, x, area.width))
                draw_text(area, x, y, STYLE_FAINT, "·");
        }
    }
}
