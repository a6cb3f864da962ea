#include "src/model/selector.h"

#include <string.h>
#include <unistd.h>

#include "src/base/suggest.h"
#include "src/base/text.h"

bool is_selector(const char *word)
{
    return strchr(word, '@') && access(word, F_OK) != 0;
}

/* The machine with exactly this name, or else, if `may_be_prefix`, all machines whose names start with it. */
static struct machines machines_matching(struct arena *arena, const struct machines *machines,
                                         const char *name, bool may_be_prefix)
{
    struct machines found = {0};
    for (size_t i = 0; i < machines->count; i++) {
        if (text_equal(machines->items[i]->name, name))
            return (struct machines){&machines->items[i], 1, 1};
        if (may_be_prefix && starts_with(machines->items[i]->name, name))
            *PUSH(arena, &found) = machines->items[i];
    }
    return found;
}

/* Collects the machines' run sets for `order`; false if there are none. If any machine has exactly this
 * order, prefixes and dates do not count on the others. Otherwise a prefix that is ambiguous anywhere fails.
 */
static bool find_best_matches(struct arena *arena, const struct machines *machines, const char *order,
                              struct run_sets *run_sets, struct diag *diag)
{
    enum match best = MATCH_DATE;
    bool is_ambiguous = false;
    struct diag ignored;
    for (size_t i = 0; i < machines->count; i++) {
        struct run_set run_set;
        const enum match match =
            run_set_parse(machines->items[i], order, &run_set, is_ambiguous ? &ignored : diag);
        is_ambiguous = is_ambiguous || match == MATCH_AMBIGUOUS;
        run_sets->count = match > best ? 0 : run_sets->count;
        best = MAX(best, match);
        if (match == best)
            *PUSH(arena, run_sets) = run_set;
    }
    if (!run_sets->count && !is_ambiguous)
        suggest_order(machines, order, diag);
    return run_sets->count && (best == MATCH_EXACT || !is_ambiguous);
}

static bool fail_no_machine(struct arena *arena, const struct machines *machines, const char *name,
                            const char *selector, struct diag *diag)
{
    struct texts names = {0};
    if (!name)
        return FAIL(diag, WHOLE_FILE(selector), "the cache has no runs; `benchtop import PATH` stores some");
    for (size_t i = 0; i < machines->count; i++)
        *PUSH(arena, &names) = machines->items[i]->name;
    return FAIL(diag, WHOLE_FILE(selector), "the cache has no machine %s; %s", name,
                suggest_or_list(arena, name, &names));
}

bool selector_parse(struct arena *arena, const struct machines *machines, const char *machine,
                    const char *word, struct run_sets *run_sets, struct diag *diag)
{
    *run_sets = (struct run_sets){0};
    const char *at_sign = strrchr(word, '@');
    if (!at_sign || !at_sign[1])
        return FAIL(diag, NOWHERE, "expected @ORDER or MACHINE@ORDER, found \"%s\"", word);
    const bool has_name = at_sign > word;
    const char *name = has_name ? arena_copy_part(arena, word, (size_t)(at_sign - word)) : machine;
    const struct machines candidates = name ? machines_matching(arena, machines, name, !has_name) : *machines;
    if (!candidates.count)
        return fail_no_machine(arena, machines, name, word, diag);
    if (!find_best_matches(arena, &candidates, at_sign + 1, run_sets, diag))
        return false;
    if (date_means_order(at_sign + 1, run_sets->items->order))
        return true;
    for (size_t i = 1; i < run_sets->count; i++)
        if (!text_equal(run_sets->items[i].order->label, run_sets->items->order->label))
            return FAIL(diag, WHOLE_FILE(word), "could be %s or %s", run_sets->items->order->label,
                        run_sets->items[i].order->label);
    return true;
}
