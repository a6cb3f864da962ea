#include "ui/draw/block.h"

#include <math.h>
#include <string.h>

#include "src/base/intern.h"
#include "src/base/text.h"

/* The least change that gets each shade, in per cent of the whole. */
static const int32_t shade_floors[CHANGE_SHADES] = {0, 2, 10, 25};

uint16_t name_fill(const char *family, const char *name)
{
    const uint64_t hue = hash_word(0, hash_string(0, family)) % NAME_HUES,
                   tone = hash_word(1, hash_string(0, name)) % NAME_TONES;
    return (uint16_t)(FILL_NAME + hue * NAME_TONES + tone);
}

uint16_t row_fill(uint32_t row)
{
    return (uint16_t)(FILL_NAME + row % NAME_HUES * NAME_TONES + row % NAME_TONES);
}

uint16_t change_fill(double change)
{
    int32_t shade = CHANGE_SHADES - 1;
    while (shade && 100 * fabs(change) < shade_floors[shade])
        shade--;
    return change == 0 ? FILL_MUTED : (uint16_t)((change > 0 ? FILL_GREW : FILL_SHRANK) + shade);
}

/* "+" or "-" for a fill from change_fill(), and "" for any other. Where the terminal has no shades, the sign
 * is repeated instead, up to `max_count` times. */
static const char *change_sign(uint16_t fill, enum colour_depth depth, int32_t max_count)
{
    static const char pluses[CHANGE_SHADES + 1] = "++++", minuses[CHANGE_SHADES + 1] = "----";
    if (fill < FILL_GREW || fill >= FILL_NAME)
        return "";
    const int32_t count = depth == XTERM_COLOURS ? 1 : 1 + (fill - FILL_GREW) % CHANGE_SHADES;
    return (fill < FILL_SHRANK ? pluses : minuses) + CHANGE_SHADES - MIN(count, max_count);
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

static uint16_t block_style(enum colour_depth depth, uint32_t row, uint16_t fill,
                            enum block_emphasis emphasis)
{
    if (emphasis == BLOCK_SELECTED)
        return STYLE_BOLD | (depth ? FILL_CURSOR : STYLE_UNDERLINED);
    if (emphasis == BLOCK_MATCHED)
        return STYLE_UNDERLINED | (depth ? FILL_MATCH : STYLE_REVERSED);
    if (emphasis == BLOCK_UNMATCHED || fill == FILL_MUTED)
        return !depth ? STYLE_PLAIN : row % 2 ? FILL_MUTED_DARKER : FILL_MUTED;
    return depth ? fill : STYLE_REVERSED;
}

/* The sign in a block's first cell. The fonts of consoles with few colours lack the thin edge.
 *
 * Rows of nameless blocks differ only in colour, which curses ignores when it looks for rows that scrolled.
 * If such rows had the same cursor, curses would scroll at every move, and then send all their colours again.
 */
static const char *left_edge(struct area box, uint32_t row, enum block_emphasis emphasis)
{
    if (emphasis == BLOCK_SELECTED)
        return box.width <= MIN_NAME_CELLS && row % 2 ? "►" : "▸";
    if (box.canvas->depth == XTERM_COLOURS)
        return "▏";
    return box.canvas->depth || box.width == 1 ? "│" : "[";
}

void draw_block(struct area box, uint32_t row, struct block_look look, enum block_emphasis emphasis)
{
    const enum colour_depth depth = box.canvas->depth;
    const uint16_t style = block_style(depth, row, look.fill, emphasis);
    const char *right_edge = look.is_unfinished ? "›" : !depth && box.width > 1 ? "]" : NULL;
    const struct area inside = area_part(box, 0, 0, box.width - (right_edge != NULL), 1);
    const char *sign = change_sign(look.fill, depth, MAX(inside.width - 1, 1));
    int32_t x = 0;
    draw_repeated(box, 0, box.width, 0, style, !depth && emphasis == BLOCK_SELECTED ? "═" : " ");
    if (right_edge)
        draw_text(box, inside.width, 0, style, right_edge);
    if (inside.width > 1 || !*sign || emphasis == BLOCK_SELECTED)
        x = draw_text(inside, x, 0, style, left_edge(box, row, emphasis));
    if (x < inside.width)
        x = draw_text(inside, x, 0, style, sign);
    if (inside.width - x >= MIN_NAME_CELLS)
        draw_text(inside, x, 0, style, block_caption(box.canvas->arena, look, inside.width - x));
}

/* Draws a sample of the fill, with its sign and the least change that it stands for. Returns the next x. */
static int32_t draw_shade(struct area line, int32_t x, uint16_t first_fill, int32_t shade)
{
    const enum colour_depth depth = line.canvas->depth;
    const uint16_t fill = (uint16_t)(first_fill + shade);
    const char *sign = change_sign(fill, depth, CHANGE_SHADES);
    const bool has_shades = depth == XTERM_COLOURS;
    const char *figure =
        shade ? arena_printf(line.canvas->arena, "%s%d", has_shades ? "" : ":", shade_floors[shade]) : "";
    return draw_text(line, x, 0, depth ? fill : STYLE_REVERSED,
                     arena_printf(line.canvas->arena, "%s%s%s ", has_shades ? " " : "", sign, figure));
}

int32_t draw_change_legend(struct area line)
{
    int32_t x = draw_text(line, 0, 0, STYLE_GOOD, "shrank ");
    for (int32_t shade = CHANGE_SHADES - 1; shade >= 0; shade--)
        x = draw_shade(line, x, FILL_SHRANK, shade);
    x = draw_text(line, x, 0, line.canvas->depth ? FILL_MUTED : STYLE_PLAIN, " same ");
    for (int32_t shade = 0; shade < CHANGE_SHADES; shade++)
        x = draw_shade(line, x, FILL_GREW, shade);
    return draw_text(line, x, 0, STYLE_BAD, " grew");
}
