#include <string.h>

#include "src/analysis/profile/parts.h"
#include "src/import/profiles/profile_file.h"
#include "src/model/profile/frame.h"
#include "tests/support/tsv.h"

SUITE(folded);

static const struct profile *read_stacks(const char *text)
{
    struct profile_file profile_file;
    struct diag diag;
    const struct profile_file_entry entry = {.format = "folded", .source = "a.folded"};
    cr_assert(
        profile_file_read(&scratch, &entry, arena_copy(&scratch, text), strlen(text), &profile_file, &diag),
        "%s", diag.text);
    return profile_file.profiles.items;
}

Test(folded, equal_stacks_add_and_recursion_counts_once)
{
    write_file("a", "main;f(int, int);g;f(int, int) 5\r\nmain;g 2\r\n\r\nmain 1\r\nmain;g 2");
    expect_text(columns_of("function count inclusive", "profile a"), "f(int, int)|5|5\ng|4|9\nmain|1|10");
}

Test(folded, callers_and_callees_count_a_stack_once)
{
    const struct profile *profile = read_stacks("main;f;g;f;g;f 5\nmain;f;h 2\nmain;g;f 1\n");
    const struct function *f = &profile->functions.items[1];
    const struct parts parts = list_parts(&scratch, profile, f);
    const char *text = "";
    for (size_t i = 0; i < parts.count; i++)
        text = arena_printf(&scratch, "%s%s=%d ", text,
                            parts.items[i].function ? parts.items[i].function : parts.items[i].label,
                            (int)parts.items[i].count);
    expect_text(text, "Self=6 Callers=0 main=7 g=6 Callees=0 g=5 h=2 ");
}

Test(folded, a_very_deep_stack_is_walked)
{
    enum { DEPTH = 100000 };
    const struct profile *profile =
        read_stacks(output_of("yes 'f;' | head -n %d | tr -d '\\n'; echo g 3", DEPTH));
    size_t frames = 0;
    for (const struct frame *frame = profile->stacks; frame; frame = frame_next(frame))
        frames++;
    cr_expect_eq(frames, DEPTH + 2);
    cr_expect_eq(profile->functions.items[0].inclusive, 3);
}

Test(folded, comments_tie_it_to_a_test)
{
    write_file("a", "# machine: m1\n# order: r7\n# test: sort/big\n# anything\nmain;f 1\n");
    output_of("benchtop import a");
    expect_text(columns_of("function", "profile m1@r7 --test sort/big --filter f"), "f");
    expect_refusal("benchtop profile m1@r7 --test other", "the cache has no such profile");
}

Test(folded, bad_counts_are_refused)
{
    write_file("a", "a;b 1\na;c 2\na;d 1,5\n");
    expect_refusal("benchtop profile a", "a:3:5: expected a space and a count");
    write_file("a", "a;b 18446744073709551615\na;c 1\n");
    expect_refusal("benchtop profile a", "a:2:5: the counts add up to more than 64 bits");
    write_file("a", "a;b 1 2\na;c 2 0\n");
    expect_refusal("benchtop profile a", "every stack has two counts");
    write_file("a", "built it; took 12\nran it; exit 0\n");
    expect_refusal("benchtop profile a", "in no known format");
}
