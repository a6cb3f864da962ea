#include "ui/cli/choices.h"

#include "src/analysis/rules/rules.h"
#include "src/import/formats.h"
#include "src/layout/method.h"
#include "src/model/note.h"
#include "src/model/run_set.h"
#include "ui/print/file_name.h"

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

static void list_input_formats(struct arena *arena, struct texts *words)
{
    for (const struct format *const *format = formats; *format; format++)
        if ((*format)->summary)
            texts_add_once(arena, words, (*format)->name);
}

/* The printed formats, and then the members of enum export_format. */
static void list_output_formats(struct arena *arena, struct texts *words)
{
    for (const struct output_format *const *format = output_formats; *format; format++)
        *PUSH(arena, words) = arena_printf(arena, "%s|%s", (*format)->name, (*format)->extensions);
    *PUSH(arena, words) = "lnt";
    *PUSH(arena, words) = "sqlite|bundle";
}

#define ALL_OF(array) .words = (array), .count = COUNT_OF(array)
#define WORDS(...) ALL_OF(((const char *const[]){__VA_ARGS__}))

/* A word's index is the value that the word stands for, so there may be gaps. Other spellings follow a `|`.
 */
static const struct choice_list {
    const char *flag;
    const char *const *words;
    size_t count;
    void (*generate)(struct arena *arena, struct texts *words); /* instead of `words`, from another table */
} choice_lists[] = {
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
    {"--state", ALL_OF(state_names)},
};

/* The words of the flag called `name`, with their gaps and all of their spellings. */
static struct texts choice_spellings(struct arena *arena, const char *name)
{
    struct texts words = {0};
    for (const struct choice_list *list = choice_lists; list < choice_lists + COUNT_OF(choice_lists);
         list++) {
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

bool flag_parse_choice(struct arena *arena, const char *name, const char *value, int32_t *index,
                       struct diag *diag)
{
    const struct texts words = choice_spellings(arena, name);
    *index = find_word(value, words.items, words.count);
    if (*index >= 0)
        return true;
    const struct texts choices = flag_choices(arena, name);
    return FAIL(diag, NOWHERE, "\"%s\" is not one of %s", value, texts_join(arena, &choices, ", "));
}
