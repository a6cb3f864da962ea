#include "src/model/setting.h"

#include "src/base/number.h"
#include "src/base/text.h"

static void apply_better(struct arena *arena, struct metric *metric, const char *value)
{
    (void)arena;
    metric->better = is_one_of(value, "higher") ? BETTER_HIGHER : BETTER_LOWER;
}

static void apply_exact(struct arena *arena, struct metric *metric, const char *value)
{
    (void)arena;
    metric->exactness = is_one_of(value, "true|yes") ? EXACT : MEASURED;
    metric->exactness_source = FROM_SETTING;
}

/* Sets the unit and its scale, and guesses again what is unknown. Does nothing if a file has stated this base
 * unit, since its values were scaled on import. That never holds for LNT's, which are stored as written. */
static void apply_unit(struct arena *arena, struct metric *metric, const char *value)
{
    const struct unit unit = unit_parse(arena, value);
    if (!metric_is_from_lnt(metric) && text_equal(metric->unit, unit.base))
        return;
    metric->unit = unit.base;
    metric->scale = unit.scale;
    metric_guess_unknowns(metric);
}

static void apply_threshold(struct arena *arena, struct metric *metric, const char *value)
{
    (void)arena;
    metric->has_threshold = percentage_parse(value, &metric->threshold);
}

static void apply_mute(struct arena *arena, struct metric *metric, const char *value)
{
    (void)arena;
    metric->is_muted = is_one_of(value, "true|yes");
}

const struct setting_key setting_keys[] = {
    {"better", FOR_NAMED_SERIES, "higher|lower", apply_better},
    {"unit", FOR_NAMED_SERIES, NULL, apply_unit},
    {"exact", FOR_NAMED_SERIES, "true|false|yes|no", apply_exact},
    {"threshold", FOR_ANY_SERIES, NULL, apply_threshold},
    {"mute", FOR_NAMED_SERIES, "true|false|yes|no", apply_mute},
    {"headline", FOR_ALL_SERIES, NULL, NULL},
    {"alias", FOR_TEST, NULL, NULL},
    {"baseline", FOR_MACHINE, NULL, NULL},
    {"exclude", FOR_RUN, NULL, NULL},
    {0},
};

struct setting baseline_setting(const struct order *order, const char *name)
{
    return (struct setting){"baseline", name, order->machine->name, "", "", order->label, 0};
}

struct setting exclusion_setting(struct arena *arena, const struct run_entry *run, bool is_excluded)
{
    const struct order *order = run->order;
    const char *value = is_excluded ? arena_printf(arena, "%s#%u", order->label, run->number) : NULL;
    return (struct setting){"exclude", value, order->machine->name, "", "", order->label, run->digest};
}

/* Whether both are about the same thing. A baseline's order does not count: a machine has one baseline. */
static bool settings_share_key(const struct setting *a, const struct setting *b)
{
    return text_equal(a->key, b->key) && text_equal(a->machine, b->machine) && text_equal(a->test, b->test) &&
           text_equal(a->metric, b->metric) && a->digest == b->digest &&
           (!a->digest || text_equal(a->order, b->order));
}

bool settings_contain(const struct settings *settings, const struct setting *setting)
{
    for (size_t i = 0; i < settings->count; i++)
        if (settings_share_key(&settings->items[i], setting))
            return true;
    return false;
}

/* Higher for a narrower setting. Naming a test outweighs naming a metric, and that a machine. */
static int32_t specificity(const struct setting *setting)
{
    return 4 * !!*setting->test + 2 * !!*setting->metric + !!*setting->machine;
}

/* Replaces the setting, or removes it if its value is NULL. More specific settings go later, and so win. */
static void put_setting(struct settings *settings, struct arena *arena, const struct setting *setting)
{
    size_t kept = 0;
    for (size_t i = 0; i < settings->count; i++)
        if (!settings_share_key(&settings->items[i], setting))
            settings->items[kept++] = settings->items[i];
    settings->count = kept;
    if (!setting->value)
        return;
    struct setting *slot = PUSH(arena, settings);
    for (; slot > settings->items && specificity(slot - 1) > specificity(setting); slot--)
        *slot = slot[-1];
    *slot = *setting;
}

static void put_note(struct notes *notes, struct arena *arena, const struct note *note)
{
    size_t kept = 0;
    for (size_t i = 0; i < notes->count; i++)
        if (!notes_share_key(&notes->items[i], note))
            notes->items[kept++] = notes->items[i];
    notes->count = kept;
    if (!note_is_blank(note))
        *PUSH(arena, notes) = *note;
}

void settings_put(struct settings *settings, struct arena *arena, const struct annotation *annotation)
{
    if (annotation->setting.key)
        put_setting(settings, arena, &annotation->setting);
    else
        put_note(&settings->notes, arena, &annotation->note);
}

struct annotation settings_find(const struct settings *settings, const struct annotation *key)
{
    if (!key->setting.key)
        return (struct annotation){.note = notes_get(&settings->notes, &key->note)};
    struct annotation found = *key;
    found.setting.value = NULL;
    for (size_t i = 0; i < settings->count; i++)
        if (settings_share_key(&settings->items[i], &key->setting))
            found.setting = settings->items[i];
    return found;
}

bool annotations_share_key(const struct annotation *a, const struct annotation *b)
{
    return a->setting.key || b->setting.key ? settings_share_key(&a->setting, &b->setting)
                                            : notes_share_key(&a->note, &b->note);
}

bool annotations_agree(const struct annotation *a, const struct annotation *b)
{
    if (!a->setting.key)
        return note_content_equal(&a->note, &b->note);
    return text_equal(a->setting.value, b->setting.value) &&
           (!a->setting.value || text_equal(a->setting.order, b->setting.order));
}

struct annotation annotation_copy(struct arena *arena, const struct annotation *annotation)
{
    struct annotation copy = *annotation;
    struct setting *setting = &copy.setting;
    struct note *note = &copy.note;
    const char **const texts[] = {&setting->key,    &setting->value, &setting->machine, &setting->test,
                                  &setting->metric, &setting->order, &note->machine,    &note->order,
                                  &note->test,      &note->metric,   &note->text,       &note->link,
                                  &note->culprit};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = *texts[i] ? arena_copy(arena, *texts[i]) : NULL;
    return copy;
}

static const char *find_alias(const struct settings *settings, const char *machine, const char *test)
{
    for (size_t i = settings->count; *test && i-- > 0;) {
        const struct setting *setting = &settings->items[i];
        if (text_equal(setting->key, "alias") && text_equal(setting->test, test) &&
            (!*setting->machine || text_equal(setting->machine, machine)))
            return setting->value;
    }
    return NULL;
}

const char *settings_test_name(const struct settings *settings, const char *machine, const char *test)
{
    const char *name = test;
    for (size_t steps = 0; steps <= settings->count; steps++) {
        const char *alias = find_alias(settings, machine, name);
        if (!alias)
            return name;
        name = alias;
    }
    return test;
}

struct note settings_note_to_edit(const struct settings *settings, const struct note *key, bool in_any_metric)
{
    const char *test = settings_test_name(settings, key->machine, key->test);
    const struct note *of_test = NULL, *of_event = NULL;
    for (size_t i = 0; i < settings->notes.count; i++) {
        const struct note *note = &settings->notes.items[i];
        if (!text_equal(note->machine, key->machine) || !text_equal(note->order, key->order))
            continue;
        const bool has_test = text_equal(settings_test_name(settings, note->machine, note->test), test);
        if (has_test && text_equal(note->metric, key->metric))
            return *note;
        of_test = has_test && !*note->metric && *test ? note : of_test;
        of_event = !*note->test && !*note->metric ? note : of_event;
    }
    if (of_test && in_any_metric)
        return *of_test;
    const struct note *wider = of_test ? of_test : of_event;
    const enum note_state state = wider ? wider->state : STATE_NEW;
    return (struct note){
        key->machine, key->order, key->test, key->metric, state, "", "", wider ? wider->time : 0, ""};
}
