#include "ui/cli/choices.h"

#include <string.h>

#include "src/analysis/rules/rules.h"
#include "src/import/formats.h"
#include "src/model/note.h"
#include "ui/cli/options.h"

static void list_rules(struct arena *arena, struct texts *words)
{
    for (const struct rule *const *rule = rules; *rule; rule++)
        *PUSH(arena, words) = (*rule)->name;
}

static void list_methods(struct arena *arena, struct texts *words)
{
    for (size_t i = 0; i < METHOD_COUNT; i++)
        *PUSH(arena, words) = methods[i].name;
}

static void list_inputs(struct arena *arena, struct texts *words)
{
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary)
            texts_add_once(arena, words, (*format)->name);
}

/* The printers, and then the packages. */
static void list_outputs(struct arena *arena, struct texts *words)
{
    for (const struct output_format *const *format = output_formats; *format; format++)
        *PUSH(arena, words) = arena_printf(arena, "%s|%s", (*format)->name, (*format)->extensions);
    *PUSH(arena, words) = "lnt";
    *PUSH(arena, words) = "sqlite|bundle";
}

#define ALL_OF(array) .words = (array), .count = COUNT_OF(array)
#define WORDS(...) ALL_OF(((const char *const[]){__VA_ARGS__}))

/* A word stands at the index of what it means, so there may be gaps. Other spellings follow a `|`. */
static const struct menu {
    const char *flag;
    const char *const *words;
    size_t count;
    void (*list)(struct arena *arena, struct texts *words); /* instead, where another table has them */
} menus[] = {
    {"--against", WORDS([PREVIOUS] = "previous", [BASELINE] = "baseline")},
    {"--aggregate", ALL_OF(aggregate_names)},
    {"--better", ALL_OF(direction_names)},
    {"--color", WORDS("auto", "always|", "never")},
    {"--date-order", WORDS([DAY_FIRST] = "dmy", [MONTH_FIRST] = "mdy")},
    {"--decimal", WORDS("point|.", "comma|,")},
    {"--effort", WORDS("normal", "high")},
    {"--fail-on", ALL_OF(verdict_names)},
    {"--format", .list = list_outputs},
    {"--from", .list = list_inputs},
    {"--merge", WORDS("append", "replace", "reject")},
    {"--method", .list = list_methods},
    {"--rule", .list = list_rules},
    {"--state", ALL_OF(state_names)},
};

static struct texts menu_of(struct arena *arena, const char *name)
{
    struct texts words = {0};
    for (const struct menu *menu = menus; menu < menus + COUNT_OF(menus); menu++) {
        if (!text_equal(menu->flag, name))
            continue;
        for (size_t i = 0; i < menu->count; i++)
            *PUSH(arena, &words) = menu->words[i];
        if (menu->list)
            menu->list(arena, &words);
    }
    return words;
}

struct texts flag_choices(struct arena *arena, const char *name)
{
    const struct texts words = menu_of(arena, name);
    struct texts choices = {0};
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i])
            *PUSH(arena, &choices) = arena_copy_part(arena, words.items[i], strcspn(words.items[i], "|"));
    return choices;
}

bool flag_choose(struct arena *arena, const char *name, const char *value, int32_t *index, struct diag *diag)
{
    const struct texts words = menu_of(arena, name);
    *index = find_word(value, words.items, words.count);
    if (*index >= 0)
        return true;
    const struct texts choices = flag_choices(arena, name);
    return FAIL(diag, NOWHERE, "\"%s\" is not one of %s", value, texts_join(arena, &choices, ", "));
}
