#include "ui/views/catalog/settings.h"

#include "src/model/setting.h"

#define TEXT(member) .read = read_text_member, .variant = offsetof(struct setting, member)

static const struct column columns[] = {
    {"key", "Key", TEXT(key)},
    {"value", "Value", TEXT(value)},
    {"machine", "Machine", TEXT(machine), .min_width = 12},
    {"test", "Test", TEXT(test), .min_width = 20},
    {"metric", "Metric", TEXT(metric), .min_width = 12},
    {"order", "Order", TEXT(order), .min_width = 10},
};

struct table settings_table(void)
{
    return TABLE_OF(columns);
}
