#include "ui/tables/settings.h"

#include "src/model/setting.h"

/* The variant is the offset of a text in struct setting. */
static struct cell read_text(struct place at)
{
    const char *text = *(const char *const *)(const void *)((const char *)at.row + at.variant);
    return text_cell(*text ? text : NULL);
}

#define TEXT(member) .read = read_text, .variant = offsetof(struct setting, member)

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
