#include "ui/cli/parser.h"

#include <math.h>
#include <string.h>

#include "src/analysis/rules/rules.h"
#include "ui/cli/flags.h"

/* Parses the flag at `*at`. If its value is the next argument, moves `*at` on to the value. */
static bool parse_flag(struct options *options, const char *const **at, const char *const *end,
                       struct diag *diag)
{
    const char *text = **at;
    const size_t length = text[1] == '-' ? strcspn(text, "=") : strlen(text);
    const char *name = arena_copy_part(options->arena, text, length);
    const char *value = text[length] ? text + length + 1 : NULL;
    const struct flag *flag = flag_named(name);
    options->unknown_flag = flag ? NULL : name;
    if (!flag)
        return FAIL(diag, NOWHERE, "there is no option %s", name);
    if (value && !flag->argument)
        return FAIL(diag, NOWHERE, "%s takes no value", name);
    const bool needs_value = flag_needs_value(flag);
    if (needs_value && !value && *at + 1 < end && !flag_named((*at)[1]))
        value = *++*at;
    if (needs_value && (!value || (!*value && !is_one_of(name, "--note|--link|--culprit"))))
        return FAIL(diag, NOWHERE, "%s needs a value: %s %s", name, name, flag->argument);
    *PUSH(options->arena, &options->given_flags) = flag;
    struct diag reason;
    return flag_apply(flag, value, options, &reason) ||
           FAIL(diag, NOWHERE, "%s: %s", flag->name, reason.text);
}

bool options_parse(struct options *options, struct arena *arena, const char *const *args, size_t count,
                   struct diag *diag)
{
    *options = (struct options){.arena = arena,
                                .merge = MERGE_UNSTATED,
                                .selection.filter = &options->filter,
                                .criteria = {rules[0], AGGREGATE_COUNT, .threshold = NAN},
                                .against = PREVIOUS};
    for (const char *const *at = args; at < args + count; at++) {
        options->words_after_flags += options->has_end_of_flags;
        if (options->has_end_of_flags || (*at)[0] != '-' || !(*at)[1])
            *PUSH(arena, &options->words) = *at;
        else if (text_equal(*at, "--"))
            options->has_end_of_flags = true;
        else if (!parse_flag(options, &at, args + count, diag))
            return false;
    }
    if (options->criteria.aggregate == AGGREGATE_COUNT)
        options->criteria.aggregate = options->criteria.rule->aggregate;
    return true;
}

void options_clear(struct options *options)
{
    pattern_clear(&options->filter);
}
