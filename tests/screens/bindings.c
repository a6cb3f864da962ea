/* What holds for the keys of every screen. */
#include <string.h>

#include "tests/support/scratch.h"
#include "ui/tui/tabs.h"

SUITE(bindings);

extern const struct screen_kind report_screen, compare_screen, changes_screen, runs_screen, machines_screen,
    test_screen, help_screen, notices_screen, notes_screen, profiles_screen, traces_screen, profile_screen,
    function_screen, summary_screen, flame_screen, flame_difference_screen, timeline_screen, details_screen,
    thread_screen, temporal_screen, first_calls_screen, layouts_screen, pages_screen, page_screen, run_screen,
    bisect_screen, samples_screen;

static const struct screen_kind *const kinds[] = {
    &report_screen,   &compare_screen,  &machines_screen, &changes_screen,  &runs_screen,
    &test_screen,     &help_screen,     &notices_screen,  &notes_screen,    &profiles_screen,
    &profile_screen,  &function_screen, &summary_screen,  &flame_screen,    &flame_difference_screen,
    &timeline_screen, &details_screen,  &thread_screen,   &temporal_screen, &first_calls_screen,
    &traces_screen,   &layouts_screen,  &pages_screen,    &page_screen,     &run_screen,
    &bisect_screen,   &samples_screen};

Test(bindings, no_key_or_name_has_two_meanings_on_a_screen)
{
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const struct screen screen = {.kind = kinds[k], .general_keys = &general_keys};
        const struct binding *binding;
        for (size_t i = 0; (binding = screen_binding(&screen, i)); i++) {
            for (char *keys = arena_copy(&scratch, binding->keys); keys;)
                cr_expect_eq(screen_binding_for(&screen, strsep(&keys, " ")), binding, "%s: %s",
                             kinds[k]->title, binding->keys);
            for (size_t j = 0; binding->name && j < i; j++)
                cr_expect(!text_equal(screen_binding(&screen, j)->name, binding->name), "%s", binding->name);
        }
    }
}

Test(bindings, the_manual_names_every_action)
{
    const char *manual = output_of("cd \"$TESTS\"/../man && cat benchtop-explorer.1 benchtop-run.1");
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const struct binding *binding;
        for (size_t i = 0;
             (binding = screen_binding(&(struct screen){.kind = kinds[k], .general_keys = &general_keys}, i));
             i++)
            if (binding->name)
                cr_expect(strstr(manual, arena_printf(&scratch, "Cm %s Ta ", binding->name)) ||
                              strstr(manual, arena_printf(&scratch, "Cm %s\n", binding->name)) ||
                              strstr(manual, arena_printf(&scratch, "Cm %s ,", binding->name)),
                          "%s", binding->name);
    }
}
