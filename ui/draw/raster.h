/* A grid of dots, two across and four down in each cell, which is drawn in Braille, half blocks or ASCII. */
#pragma once

#include "ui/draw/canvas.h"

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 }; /* in a cell */

/* A cell has one colour, so it shows only the dots of its highest layer. */
enum layer { LAYER_NONE, LAYER_BAND, LAYER_DETAIL, LAYER_LINE };

struct pen {
    enum layer layer;
    uint16_t style;  /* within a layer, the last pen gives a cell its style */
    uint8_t owner;   /* within a layer, a pen erases the dots that other owners have set in a cell */
    int32_t spacing; /* 1 for a solid line; 3 sets the dots of every third column */
};

struct dot {
    int32_t x, y; /* from the top left */
};

struct raster {
    struct raster_cell *cells;
    int32_t width, height; /* in cells */
};

struct raster raster_new(struct arena *arena, int32_t width, int32_t height);

/* Both drop the dots that lie outside the raster. */
void raster_set(struct raster *raster, struct dot dot, struct pen pen);
void raster_line(struct raster *raster, struct dot from, struct dot to, struct pen pen);

enum layer raster_layer_at(const struct raster *raster, int32_t x, int32_t y); /* of a cell of the raster */

/* Draws the cells that have dots, in the signs of line_signs_in_use(). */
void draw_raster(struct area area, const struct raster *raster);
