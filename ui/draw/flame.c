#include "ui/draw/flame.h"

enum { CELLS_PER_COLOUR = 10 }; /* in a row; with fewer, a page of 120x40 could exceed 16 KB */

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

/* The position in the flame that lies `cells` from the left edge of an area `width` wide. */
static uint64_t position_at(const struct flame *flame, double cells, int32_t width)
{
    const uint64_t window = flame->high - flame->low;
    const double offset = (double)window * cells / width;
    return offset < (double)window ? flame->low + (uint64_t)offset : flame->high;
}

/* A block that lies wholly between `left` and `right`, and if `must_match` is a match; NULL if none does. */
static const struct flame_block *block_within(const struct flame *flame, const struct flame_row *row,
                                              uint64_t left, uint64_t right, bool must_match)
{
    for (size_t i = count_blocks_before(row, left); i < row->count && row->items[i]->start < right; i++) {
        const struct flame_block *block = row->items[i];
        if (block->start >= left && block->end <= right && (!must_match || flame->is_match[block->label]))
            return block;
    }
    return NULL;
}

/* The cursor and the matches show however narrow they are. Otherwise a cell shows the block at its middle, or
 * else a block that is narrower than the cell. */
const struct flame_block *flame_block_at(const struct flame *flame, int32_t x, int32_t y, int32_t width)
{
    const uint32_t row_number = flame->first_row + (uint32_t)y;
    if (x < 0 || x >= width || y < 0 || row_number >= flame->row_count)
        return NULL;
    const struct flame_row *row = &flame->rows[row_number];
    const struct flame_block *cursor = flame->cursor;
    const uint64_t left = position_at(flame, x, width), middle = position_at(flame, x + 0.5, width),
                   right = position_at(flame, x + 1, width),
                   centre = cursor->start + (cursor->end - cursor->start) / 2;
    if (cursor->row == row_number && centre >= left &&
        centre < right + (x + 1 == width && cursor->start == flame->extent))
        return cursor;
    const struct flame_block *match = flame->is_match ? block_within(flame, row, left, right, true) : NULL;
    if (match)
        return match;
    size_t at = count_blocks_before(row, middle);
    while (at < row->count && row->items[at]->end <= middle)
        at++;
    return at < row->count && row->items[at]->start <= middle ? row->items[at]
                                                              : block_within(flame, row, left, right, false);
}

/* After a step out of sight, scrolls by one row, which a terminal does in few bytes. After a leap, centres.
 */
static void scroll_to_cursor(struct flame *flame, uint32_t height)
{
    const uint32_t wanted = flame->cursor->row;
    if (wanted + 1 == flame->first_row)
        flame->first_row--;
    else if (wanted == flame->first_row + height)
        flame->first_row++;
    else if (wanted < flame->first_row || wanted > flame->first_row + height)
        flame->first_row = wanted - MIN(wanted, height / 2);
    flame->first_row = MIN(flame->first_row, flame->row_count - MIN(flame->row_count, height));
}

static enum block_emphasis emphasis_of(const struct flame *flame, const struct flame_block *block)
{
    if (block == flame->cursor)
        return BLOCK_SELECTED;
    if (!flame->is_match)
        return BLOCK_NORMAL;
    return flame->is_match[block->label] ? BLOCK_MATCHED : BLOCK_UNMATCHED;
}

/* Whether the block leaves the middle of the cell at `x` free, and so fills less than half of the cell. */
static bool is_sliver(const struct flame *flame, const struct flame_block *block, int32_t x, int32_t width)
{
    const uint64_t middle = position_at(flame, x + 0.5, width);
    return block->start > middle || block->end <= middle;
}

/* The cells of a row that show one block. */
struct segment {
    const struct flame_block *block;
    int32_t x, width;
};

struct segments VEC_OF(struct segment);

static struct segments segments_of_row(struct area area, int32_t y, const struct flame *flame)
{
    struct segments segments = {0};
    const struct flame_block *last = NULL;
    for (int32_t x = 0; x < area.width; x++) {
        const struct flame_block *block = flame_block_at(flame, x, y, area.width);
        if (block && block != last)
            *PUSH(area.canvas->arena, &segments) = (struct segment){block, x, 0};
        if (block)
            segments.items[segments.count - 1].width++;
        last = block;
    }
    return segments;
}

/* The least width at which a block has the fill of its name. A change of colour costs 20 bytes, so blocks
 * with no room for a name share their row's fill, and in a crowded row so do all narrow blocks. */
static int32_t min_width_for_own_fill(const struct segments *segments, int32_t row_width)
{
    int32_t named = 0;
    for (size_t i = 0; i < segments->count; i++)
        named += segments->items[i].width > MIN_NAME_CELLS;
    return named * CELLS_PER_COLOUR > row_width ? CELLS_PER_COLOUR : MIN_NAME_CELLS + 1;
}

static void draw_row(struct area area, int32_t y, const struct flame *flame, look_function *look_of,
                     void *context)
{
    const struct segments segments = segments_of_row(area, y, flame);
    const int32_t min_width = min_width_for_own_fill(&segments, area.width);
    for (size_t i = 0; i < segments.count; i++) {
        const struct segment at = segments.items[i];
        const enum block_emphasis emphasis = emphasis_of(flame, at.block);
        const bool stands_out = emphasis == BLOCK_SELECTED || emphasis == BLOCK_MATCHED;
        if (at.width == 1 && !stands_out && is_sliver(flame, at.block, at.x, area.width)) {
            draw_text(area, at.x, y, STYLE_FAINT, area.canvas->depth == XTERM_COLOURS ? "▏" : "·");
            continue;
        }
        struct block_look look = look_of(context, area.canvas->arena, at.block);
        if (look.fill >= FILL_NAME && at.width < min_width)
            look.fill = row_fill(at.block->row);
        draw_block(area_part(area, at.x, y, at.width, 1), at.block->row, look, emphasis);
    }
}

void draw_flame(struct area area, struct flame *flame, look_function *look_of, void *context)
{
    scroll_to_cursor(flame, (uint32_t)MAX(area.height, 1));
    for (int32_t y = 0; y < area.height; y++)
        draw_row(area, y, flame, look_of, context);
}
