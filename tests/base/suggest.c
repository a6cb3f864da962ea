/* "Did you mean": which names count as close. */
#include "src/base/suggest.h"

#include "tests/support/scratch.h"

SUITE(suggest);

static const char *suggested(const char *typed, const char *bar_separated_names)
{
    struct texts names = {0};
    for (char *rest = arena_copy(&scratch, bar_separated_names); rest;)
        *PUSH(&scratch, &names) = strsep(&rest, "|");
    return did_you_mean(&scratch, typed, &names, "nothing");
}

Test(suggest, the_closest_name_is_offered)
{
    static const char *const cases[][3] = {
        {"rnu", "run|sql|set", "run"},
        {"TIME", "tile|time", "time"},
        {"-machine", "--metric|--machine|--machine-by", "--machine"},
        {"thresh", "threshold|exact", "threshold"},
        {"regression", "regressed|removed", "regressed"},
        {"9f13c2e", "4be07a1d55|9f31c2e0ab", "9f31c2e0ab"},
        {"time", "real_time|cpu_time|size", "real_time\" or \"cpu_time"},
        {"%s%m", "%s%n|%s%n", "%s%n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(suggested(cases[i][0], cases[i][1]),
                    arena_printf(&scratch, "did you mean \"%s\"?", cases[i][2]));
}

Test(suggest, nothing_is_offered_if_no_name_stands_out)
{
    expect_text(suggested("diff", "list|demo|pull"), "nothing");
    expect_text(suggested("x", "y|xy"), "nothing");
    expect_text(suggested("", "a|"), "nothing");
    expect_text(suggested("1045", "1041|1042|1043|1044"), "nothing");
    expect_text(suggested(arena_printf(&scratch, "%0999d", 1), "0001"), "nothing");
}

Test(suggest, any_three_slips_in_a_long_name_are_forgiven_but_not_four)
{
    static const char name[] = "abcdefghijklmnopqrstuvwxyz";
    enum { STRIDE = 6 }; /* bytes between slips, so that no edit mends two */
    for (uint64_t seed = 1; seed <= 400; seed++) {
        uint64_t state = seed;
        char typed[2 * sizeof name] = {0};
        const size_t slips = 1 + seed % 4;
        memcpy(typed, name, sizeof name);
        for (size_t slip = slips; slip-- > 0;) {
            char *at = typed + slip * STRIDE + random_below(&state, 3);
            const char first = *at;
            const uint32_t kind = random_below(&state, 4);
            if (kind == 0) {
                memmove(at, at + 1, strlen(at));
            } else if (kind == 1) {
                at[0] = at[1];
                at[1] = first;
            } else {
                memmove(at + (kind == 2), at, strlen(at) + 1);
                *at = '#';
            }
        }
        cr_expect_eq(text_equal(suggested(typed, name), "nothing"), slips == 4, "%s", typed);
    }
}
