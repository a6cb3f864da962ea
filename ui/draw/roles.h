/* The colours of current, previous and baseline. */
#pragma once

#include "src/model/run_set.h"
#include "ui/draw/palette.h"

static inline uint16_t role_style(enum role role)
{
    return (uint16_t)(STYLE_CURRENT + role);
}

/* For words that belong to a line or a mark of `style`: its colour only where text in it is easy to read. */
static inline uint16_t caption_style(uint16_t style, enum colour_depth depth)
{
    return depth == XTERM_COLOURS ? style : (uint16_t)(style & ~STYLE_COLOURS);
}
