#include "ui/tui/keys/open_profile.h"

#include "src/model/profile/profile_index.h"
#include "ui/tui/screens/profile/files.h"

enum { MAX_POINTS_BACK = 64 }; /* in the search for an earlier profile */

/* The run set's file with any of these HAS_ flags: the test's own, or else one tied to no test, or NULL. */
static const struct profile_file_entry *profile_file_at(struct run_set run_set, const char *test,
                                                        uint32_t contents)
{
    struct arena scratch = {0};
    const struct profile_index index = profile_index_at(&scratch, run_set, contents);
    const struct profile_file_entry *own = profile_index_find(&index, test),
                                    *entry = own ? own : profile_index_find(&index, "");
    arena_release(&scratch);
    return entry;
}

/* profile_file_at() here, or else at the nearest point of the history within MAX_POINTS_BACK before. */
static const struct profile_file_entry *profile_file_up_to(struct run_set run_set, const char *test,
                                                           uint32_t contents)
{
    const struct profile_file_entry *entry = profile_file_at(run_set, test, contents);
    const size_t point =
        run_set.order && !run_set.order->machine->has_columns ? run_set_point_index(run_set) : 0;
    for (size_t back = 1; !entry && back <= MIN(point, MAX_POINTS_BACK); back++)
        entry = profile_file_at(machine_point(run_set.order->machine, point - back), test, contents);
    return entry;
}

/* Compares the cursor's test's two profiles, or else timelines. Opens a lone one too, and says so. */
static void open_profile_difference(struct explorer *explorer)
{
    static const uint32_t choices[] = {HAS_PROFILE, HAS_TIMELINE};
    struct screen *screen = explorer->top;
    const struct cursor_item target =
        explorer->report ? screen->kind->cursor_item(explorer, screen) : (struct cursor_item){0};
    const struct series *series = target.series ? target.series : target.worst_series;
    list_anchor(&screen->list);
    for (size_t i = 0; series && i < COUNT_OF(choices); i++) {
        const struct profile_file_entry *later = profile_file_at(target.run_set, series->test, choices[i]);
        const struct profile_file_entry *earlier =
            profile_file_up_to(target.reference, series->test, choices[i]);
        if (!later && !earlier)
            continue;
        profile_files_show(explorer, choices[i], earlier ? earlier : later,
                           earlier && earlier != later ? later : NULL);
        if ((!later || !earlier || earlier == later) && explorer->top != screen)
            explorer_message(explorer, "The %s order has no profile to compare this with.",
                             later ? "earlier" : "later");
        return;
    }
    explorer_message(
        explorer,
        "No profile is tied to this test; `benchtop import FILE --order ORDER --test TEST` ties one.");
}

static const struct binding bindings[] = {
    {"P", "profile", "what moved between the two orders' profiles", .act = open_profile_difference},
};

const struct keymap open_profile_keys = KEYMAP("Profiles", bindings);
