#include "ui/draw/sparkline.h"

#include <string.h>

#include "ui/draw/axis.h"

const char *sparkline(struct arena *arena, const double *values, size_t count, int32_t width, double fraction)
{
    const size_t first = count - MIN(count, (size_t)width);
    struct axis axis = EMPTY_AXIS("");
    for (size_t i = first; i < count; i++)
        axis_cover(&axis, values[i]);
    axis.high = fmax(axis.high, axis.low + fmax(fabs(axis.low), fabs(axis.high)) * fraction);
    char *line = NEW(arena, char, (count - first) * BAR_BYTES + 1), *out = line;
    for (size_t i = first; i < count; i++)
        if (isnan(values[i]))
            *out++ = ' ';
        else
            out = (char *)memcpy(out, bar_sign(1 + axis_cell(&axis, values[i], BAR_LEVELS - 1)), BAR_BYTES) +
                  BAR_BYTES;
    return line;
}
