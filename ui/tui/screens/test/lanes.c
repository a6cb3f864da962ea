#include "ui/tui/screens/test/lanes.h"

#include "src/base/text.h"

struct lanes lanes_of(const struct box_plots *boxes)
{
    struct lanes lanes = {0};
    for (size_t i = boxes->first_role; i < boxes->count; i++) {
        const struct spread *spread = &boxes->items[i];
        if (!spread->count || !text_equal(spread->measurement->metric->unit, boxes->metric->unit))
            continue;
        lanes.items[lanes.count++] = (struct lane){spread, i, box_style(boxes, i)};
        lanes.longest = MAX(lanes.longest, spread->count);
    }
    return lanes;
}

struct area lane_area(struct area area, const struct lanes *lanes, size_t lane)
{
    const int32_t stride = (area.width + LANE_GAP) / (int32_t)lanes->count;
    return area_part(area, (int32_t)lane * stride, 0, stride - LANE_GAP, area.height);
}
