#include "ui/draw/raster.h"

#include <math.h>
#include <stdlib.h>

#include "src/base/text.h"

enum { FIRST_BRAILLE = 0x2800 };

struct raster_cell {
    uint8_t dots; /* as in a Braille character */
    uint8_t layer, owner;
    uint16_t style;
};

static const uint8_t braille_bits[DOTS_DOWN][DOTS_ACROSS] = {
    {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

struct raster raster_new(struct arena *arena, int32_t width, int32_t height)
{
    return (struct raster){NEW(arena, struct raster_cell, (size_t)width * (size_t)height), width, height};
}

static struct raster_cell *cell_at(const struct raster *raster, int32_t x, int32_t y)
{
    return &raster->cells[(size_t)y * (size_t)raster->width + (size_t)x];
}

void raster_set(struct raster *raster, struct dot dot, struct pen pen)
{
    if (dot.x < 0 || dot.y < 0 || dot.x >= raster->width * DOTS_ACROSS || dot.y >= raster->height * DOTS_DOWN)
        return;
    struct raster_cell *cell = cell_at(raster, dot.x / DOTS_ACROSS, dot.y / DOTS_DOWN);
    if (pen.layer < cell->layer)
        return;
    const uint8_t kept = pen.layer == cell->layer && pen.owner == cell->owner ? cell->dots : 0;
    *cell = (struct raster_cell){kept | braille_bits[dot.y % DOTS_DOWN][dot.x % DOTS_ACROSS],
                                 (uint8_t)pen.layer, pen.owner, pen.style};
}

void raster_line(struct raster *raster, struct dot from, struct dot to, struct pen pen)
{
    const int32_t across = to.x - from.x, down = to.y - from.y, steps = MAX(MAX(abs(across), abs(down)), 1);
    for (int32_t i = 0; i <= steps; i++) {
        const struct dot dot = {from.x + (int32_t)lround((double)across * i / steps),
                                from.y + (int32_t)lround((double)down * i / steps)};
        if ((abs(across) >= abs(down) ? dot.x : dot.y) % pen.spacing == 0)
            raster_set(raster, dot, pen);
    }
}

enum layer raster_layer_at(const struct raster *raster, int32_t x, int32_t y)
{
    return (enum layer)cell_at(raster, x, y)->layer;
}

/* A bit for each row that has a dot in the cell's column `x`; 1 is the top row. */
static size_t rows_with_dots(const struct raster_cell *cell, size_t x)
{
    size_t rows = 0;
    for (size_t y = 0; y < DOTS_DOWN; y++)
        rows |= (size_t)((cell->dots & braille_bits[y][x]) != 0) << y;
    return rows;
}

static const char *ascii_sign(size_t left, size_t right)
{
    static const char *const flat[1 << DOTS_DOWN] = {
        [0x1] = "'", [0x3] = "'", [0x2] = "-", [0x4] = "-", [0x6] = "-", [0x8] = "_", [0xc] = "_"};
    if (flat[left | right])
        return flat[left | right];
    return !left || !right || left & right ? "|" : left > right ? "/" : "\\";
}

/* The sign that is most like the cell's dots where there is no Braille. */
static const char *coarse_sign(const struct raster_cell *cell, enum line_signs signs)
{
    const size_t left = rows_with_dots(cell, 0), right = rows_with_dots(cell, 1);
    const bool has_upper = (left | right) & 0x3, has_lower = (left | right) & 0xc;
    if (cell->layer < LAYER_LINE)
        return !has_upper || !has_lower ? "·" : cell->layer == LAYER_BAND ? ":" : "│";
    if (signs == LINES_OF_ASCII)
        return ascii_sign(left, right);
    return !has_lower ? "▀" : has_upper ? "█" : "▄";
}

void draw_raster(struct area area, const struct raster *raster)
{
    const enum line_signs signs = line_signs_in_use();
    for (int32_t y = 0; y < raster->height; y++)
        for (int32_t x = 0; x < raster->width && area_shows_row(area, y); x++) {
            const struct raster_cell *cell = cell_at(raster, x, y);
            char braille[sizeof "⣿"] = "";
            if (!cell->dots)
                continue;
            utf8_put(braille, FIRST_BRAILLE + cell->dots);
            draw_text(area, x, y, cell->style,
                      signs == LINES_OF_BRAILLE ? braille : coarse_sign(cell, signs));
        }
}
