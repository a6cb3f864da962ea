/* From a test that changed to the difference of its profiles. */
#include "src/model/profile/profile_index.h"
#include "ui/tui/screens/profile/files.h"

enum { FARTHEST_BACK = 64 }; /* stops, for an earlier profile */

/* The test's own, or else the order's. */
static const struct recording_entry *recording_at(struct pick pick, const char *test, uint32_t contents)
{
    struct arena scratch = {0};
    const struct recorded recorded = recorded_at(&scratch, pick, contents);
    const struct recording_entry *own = recorded_for(&recorded, test),
                                 *entry = own ? own : recorded_for(&recorded, "");
    arena_release(&scratch);
    return entry;
}

/* Profiles are often taken only now and then. The screen's title says which two it shows. */
static const struct recording_entry *recording_up_to(struct pick pick, const char *test, uint32_t contents)
{
    const struct recording_entry *entry = recording_at(pick, test, contents);
    const size_t stop = pick.order && pick.order->machine->basis != BY_COLUMN ? pick_stop(pick) : 0;
    for (size_t back = 1; !entry && back <= LESSER(stop, FARTHEST_BACK); back++)
        entry = recording_at(machine_stop(pick.order->machine, stop - back), test, contents);
    return entry;
}

static void open_cause(struct explorer *explorer, int32_t unused)
{
    static const uint32_t choices[] = {HAS_PROFILE, HAS_TIMELINE};
    struct screen *screen = explorer->top;
    const struct target target =
        explorer->report ? screen->kind->target(explorer, screen) : (struct target){0};
    const struct series *series = target.series ? target.series : target.worst;
    (void)unused;
    if (screen->kind->searched)
        list_anchor(&screen->list);
    for (size_t i = 0; series && i < COUNT_OF(choices); i++) {
        const struct recording_entry *later = recording_at(target.pick, series->test, choices[i]);
        const struct recording_entry *earlier = recording_up_to(target.earlier, series->test, choices[i]);
        if (!later && !earlier)
            continue;
        recordings_show(explorer, choices[i], earlier ? earlier : later,
                        earlier && earlier != later ? later : NULL);
        if ((!later || !earlier || earlier == later) && explorer->top != screen)
            explorer_say(explorer, "The %s order has no profile to compare this with.",
                         later ? "earlier" : "later");
        return;
    }
    explorer_say(
        explorer,
        "No profile is tied to this test; `benchtop import FILE --order ORDER --test TEST` ties one.");
}

static const struct binding bindings[] = {
    {"P", "profile", "what moved between the two orders' profiles", open_cause, 0, NULL},
};

const struct keymap cause_keys = KEYMAP("Profiles", bindings);
