#include "ui/tui/keys/open_profile.h"

#include <math.h>

#include "db/read/measurements.h"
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

/* profile_file_at() here, or else at the nearest point of the history within MAX_POINTS_BACK before, to which
 * `run_set` then moves. */
static const struct profile_file_entry *profile_file_up_to(struct run_set *run_set, const char *test,
                                                           uint32_t contents)
{
    const struct profile_file_entry *entry = profile_file_at(*run_set, test, contents);
    const size_t point =
        run_set->order && !run_set->order->machine->has_columns ? run_set_point_index(*run_set) : 0;
    for (size_t back = 1; !entry && back <= MIN(point, MAX_POINTS_BACK); back++) {
        *run_set = machine_point(run_set->order->machine, point - back);
        entry = profile_file_at(*run_set, test, contents);
    }
    return entry;
}

/* Gives each of two files the time that the series measured at the file's run set. A file that is tied to no
 * test covers other tests too, and gets none. */
static void add_test_times(struct explorer *explorer, struct arena *arena, const struct series *series,
                           const struct run_set run_sets[2], struct loaded_files *pair)
{
    struct arena scratch = {0};
    struct history history = {0};
    struct diag unused; /* without the times, shares are compared */
    for (size_t i = 0; i < COUNT_OF(pair->items) && run_sets[i].order && *pair->items[i].entry.test; i++) {
        const struct machine *machine = run_sets[i].order->machine;
        if ((!i || history.machine != machine) &&
            !db_read_history(explorer->workspace->db, &scratch, machine, series, &history, &unused))
            break;
        const struct measurement *side = history_measurement(&scratch, &history, run_sets[i]);
        if (!isnan(measurement_centre(side)) && text_equal(history.metric->unit, series->metric->unit))
            pair->items[i].test_time =
                test_time_of(arena, series->metric, side_value(&explorer->report->criteria, side, NULL));
    }
    arena_release(&scratch);
}

/* Compares the series' test's two files with these HAS_ flags. Opens a lone one too, and says so. False if
 * there is none. */
static bool open_files(struct explorer *explorer, const struct cursor_item *target,
                       const struct series *series, uint32_t contents)
{
    const struct screen *screen = explorer->top;
    struct run_set run_sets[] = {target->reference, target->run_set};
    const struct profile_file_entry *earlier = profile_file_up_to(&run_sets[0], series->test, contents),
                                    *later = profile_file_at(run_sets[1], series->test, contents);
    const bool has_two = earlier && later && earlier != later;
    struct arena arena = {0};
    struct loaded_files pair;
    if (!later && !earlier)
        return false;
    if (profile_files_load(explorer->workspace->db, &arena, earlier ? earlier : later, has_two ? later : NULL,
                           &pair, &explorer->message)) {
        if (has_two && contents == HAS_PROFILE)
            add_test_times(explorer, &arena, series, run_sets, &pair);
        profile_files_show_loaded(explorer, contents, &pair, &arena);
    }
    arena_release(&arena);
    if (!has_two && explorer->top != screen)
        explorer_message(explorer, "The %s order has no profile to compare this with.",
                         later ? "earlier" : "later");
    return true;
}

/* Compares the cursor's test's two profiles, or else timelines. */
static void open_profile_difference(struct explorer *explorer)
{
    struct screen *screen = explorer->top;
    const struct cursor_item target =
        explorer->report ? screen->kind->cursor_item(explorer, screen) : (struct cursor_item){0};
    const struct series *series = target.series ? target.series : target.worst_series;
    list_anchor(&screen->list);
    if (!series || !(open_files(explorer, &target, series, HAS_PROFILE) ||
                     open_files(explorer, &target, series, HAS_TIMELINE)))
        explorer_message(
            explorer,
            "No profile is tied to this test; `benchtop import FILE --order ORDER --test TEST` ties one.");
}

static const struct binding bindings[] = {
    {"P", "profile", "what moved between the two orders' profiles", .act = open_profile_difference},
};

const struct keymap open_profile_keys = KEYMAP("Profiles", bindings);
