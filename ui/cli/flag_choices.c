#include "ui/cli/flag_choices.h"

#include <string.h>

#include "src/analysis/inbox/inbox.h"
#include "src/analysis/rules/rules.h"
#include "src/base/suggest.h"
#include "src/import/formats.h"
#include "ui/cli/options.h"
#include "ui/print/formats.h"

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

static void list_states(struct arena *arena, struct texts *words)
{
    for (uint32_t state = 0; state < QUERIED_STATE_COUNT; state++)
        *PUSH(arena, words) = queried_state_name(state);
}

static void list_input_formats(struct arena *arena, struct texts *words)
{
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary)
            texts_add_once(arena, words, (*format)->name);
}

/* The printed formats, and then EXPORT_LNT and EXPORT_BUNDLE. set_format() in flags.c relies on this
 * sequence. */
static void list_output_formats(struct arena *arena, struct texts *words)
{
    for (const struct output_format *const *format = output_formats; *format; format++)
        *PUSH(arena, words) = arena_printf(arena, "%s|%s", (*format)->name, (*format)->extensions);
    *PUSH(arena, words) = "lnt";
    *PUSH(arena, words) = "sqlite|bundle";
}

#define ALL_OF(array) .words = (array), .count = COUNT_OF(array)
#define WORDS(...) ALL_OF(((const char *const[]){__VA_ARGS__}))

/* The words that flags take. A word's index is its value, so some are NULL. Other spellings follow a `|`. */
static const struct choices {
    const char *flag;
    const char *const *words;
    size_t count;
    void (*generate)(struct arena *arena, struct texts *words); /* instead of `words`, from another table */
} all_choices[] = {
    {"--against", WORDS([PREVIOUS] = "previous", [BASELINE] = "baseline")},
    {"--aggregate", ALL_OF(aggregate_names)},
    {"--better", ALL_OF(direction_names)},
    {"--color", WORDS("auto", "always|", "never")},
    {"--date-order", WORDS([DAY_FIRST] = "dmy", [MONTH_FIRST] = "mdy")},
    {"--decimal", WORDS("point|.", "comma|,")},
    {"--effort", WORDS("normal", "high")},
    {"--fail-on", ALL_OF(verdict_names)},
    {"--format", .generate = list_output_formats},
    {"--from", .generate = list_input_formats},
    {"--merge", WORDS("append", "replace", "reject")},
    {"--method", .generate = list_methods},
    {"--rule", .generate = list_rules},
    {"--state", .generate = list_states},
};

/* The row of `all_choices` for the flag called `name`, as it stands: with its NULLs and all spellings. */
static struct texts choice_spellings(struct arena *arena, const char *name)
{
    struct texts words = {0};
    for (const struct choices *list = all_choices; list < all_choices + COUNT_OF(all_choices); list++) {
        if (!text_equal(list->flag, name))
            continue;
        for (size_t i = 0; i < list->count; i++)
            *PUSH(arena, &words) = list->words[i];
        if (list->generate)
            list->generate(arena, &words);
    }
    return words;
}

struct texts flag_choices(struct arena *arena, const char *name)
{
    const struct texts words = choice_spellings(arena, name);
    struct texts choices = {0};
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i])
            *PUSH(arena, &choices) = arena_copy_part(arena, words.items[i], strcspn(words.items[i], "|"));
    return choices;
}

bool fail_not_one_of(struct arena *arena, const char *value, const struct texts *choices, struct diag *diag)
{
    const char *question = did_you_mean(arena, value, choices, NULL);
    return FAIL(diag, NOWHERE, "\"%s\" is not one of %s%s%s", value, texts_join(arena, choices, ", "),
                question ? "; " : "", question ? question : "");
}

bool flag_find_choice(struct arena *arena, const char *name, const char *value, int32_t *index,
                      struct diag *diag)
{
    const struct texts words = choice_spellings(arena, name);
    *index = find_word(value, words.items, words.count);
    if (*index >= 0)
        return true;
    const struct texts choices = flag_choices(arena, name);
    return fail_not_one_of(arena, value, &choices, diag);
}

bool flag_add_choices(struct arena *arena, const char *name, const char *value, uint32_t *set,
                      struct diag *diag)
{
    for (char *rest = arena_copy(arena, value); rest;) {
        int32_t index;
        if (!flag_find_choice(arena, name, trim(strsep(&rest, ",")), &index, diag))
            return false;
        *set |= 1U << index;
    }
    return true;
}
