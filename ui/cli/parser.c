/* Not getopt_long: it accepts abbreviations, so each new flag could break somebody's script. */
#include "ui/cli/options.h"

#include "src/analysis/rules/rules.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct flag *flag_named(const char *name)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (text_equal(flag->name, name) || text_equal(flag->alias, name))
            return flag;
    return NULL;
}

bool flag_needs_value(const struct flag *flag)
{
    return flag->argument && !starts_with(flag->argument, "[=");
}

static bool fail_unknown_flag(const char *name, struct diag *diag)
{
    for (const struct flag *flag = flags; flag->name; flag++)
        if (strlen(name) > 3 && (starts_with(flag->name, name) || starts_with(name, flag->name) ||
                                 text_equal(flag->name + 1, name)))
            return FAIL(diag, NOWHERE, "there is no option %s; did you mean %s?", name, flag->name);
    return FAIL(diag, NOWHERE, "there is no option %s; `benchtop --help` lists them", name);
}

static bool take(struct options *options, const struct flag *flag, const char *value, struct diag *diag)
{
    *PUSH(options->arena, &options->given) = flag;
    void *member = (char *)options + flag->offset;
    struct diag reason;
    if (flag->take)
        return flag->take(options, value, &reason) || FAIL(diag, NOWHERE, "%s: %s", flag->name, reason.text);
    if (flag->argument)
        *(const char **)member = value;
    else
        *(bool *)member = true;
    return true;
}

/* Moves `*at` past the flag's value, if that is the next argument. */
static bool parse_flag(struct options *options, const char *const **at, const char *const *end,
                       struct diag *diag)
{
    const char *text = **at;
    const size_t length = text[1] == '-' ? strcspn(text, "=") : strlen(text);
    const char *name = arena_copy_part(options->arena, text, length);
    const char *value = text[length] ? text + length + 1 : NULL;
    const struct flag *flag = flag_named(name);
    if (!flag)
        return fail_unknown_flag(name, diag);
    if (value && !flag->argument)
        return FAIL(diag, NOWHERE, "%s takes no value", name);
    const bool needs_value = flag_needs_value(flag);
    if (needs_value && !value && *at + 1 < end && !flag_named((*at)[1]))
        value = *++*at;
    if (needs_value && (!value || (!*value && !is_one_of(name, "--note|--link"))))
        return FAIL(diag, NOWHERE, "%s needs a value: %s %s", name, name, flag->argument);
    return take(options, flag, value, diag);
}

bool options_parse(struct options *options, struct arena *arena, const char *const *args, size_t count,
                   struct diag *diag)
{
    *options = (struct options){.arena = arena,
                                .merge = MERGE_UNSTATED,
                                .selection.filter = &options->filter,
                                .criteria = {rules[0], AGGREGATE_COUNT, NAN},
                                .against = PREVIOUS};
    bool flags_ended = false;
    for (const char *const *at = args; at < args + count; at++) {
        if (flags_ended || (*at)[0] != '-' || !(*at)[1])
            *PUSH(arena, &options->words) = *at;
        else if (text_equal(*at, "--"))
            flags_ended = true;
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

bool options_colour(const struct options *options, bool is_terminal)
{
    const char *refusal = getenv("NO_COLOR");
    if (options->colour != COLOUR_AUTO)
        return options->colour == COLOUR_ALWAYS;
    return is_terminal && !(refusal && *refusal);
}
