/* How many bytes the screens of profiles and timelines send to the terminal, at 120x40. */
#include <string.h>

#include "tests/support/pty.h"

SUITE(profile_bytes);

enum { MAX_MOVE_BYTES = 2500, MAX_MOVE_BYTES_WITHOUT_PANE = 500, MAX_PAGE_BYTES = 16000 };

static struct pty start(const char *arguments)
{
    const struct pty pty =
        pty_start(120, 40, arena_printf(&scratch, "exec benchtop %s --explore", arguments));
    pty_read_until(pty, "help");
    pty_drain(pty, 100);
    return pty;
}

/* Presses each of the keys so many times in turn. */
static void expect_bytes_below(struct pty pty, const char *keys, int32_t presses, size_t limit)
{
    size_t largest = 0;
    for (const char *key = keys; *key; key++) {
        for (int32_t i = 0; i < presses; i++) {
            const size_t size = strlen(pty_press(pty, (const char[]){*key, '\0'}));
            largest = MAX(largest, size);
        }
    }
    cr_log_info("at most %zu of %zu bytes", largest, limit);
    cr_expect(largest > 0 && largest < limit, "%zu bytes for one of \"%s\"", largest, keys);
}

/* The `opening_keys` lead to the top of the graph. Each key must move the cursor, so the widest blocks must
 * go `depth` rows down. */
static void expect_few_bytes_in_graph(struct pty pty, const char *opening_keys, int32_t depth)
{
    expect_bytes_below(pty, opening_keys, 1, MAX_PAGE_BYTES);
    expect_bytes_below(pty, "jk", depth, MAX_MOVE_BYTES);
    expect_bytes_below(pty, "jlh", 2, MAX_MOVE_BYTES);
    expect_bytes_below(pty, "+L\x0c", 2, MAX_PAGE_BYTES);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}

/* Stacks of 50 frames side by side. */
static void write_towers(const char *path, int32_t count, uint64_t seed)
{
    struct texts lines = {0};
    for (int32_t tower = 0; tower < count; tower++) {
        const char *stack = "main";
        for (int32_t depth = 0; depth < 50; depth++)
            stack = arena_printf(&scratch, "%s;f%d_%d", stack, depth, tower);
        *PUSH(&scratch, &lines) = arena_printf(&scratch, "%s %u\n", stack, 4000 + random_below(&seed, 4000));
    }
    write_file(path, texts_join(&scratch, &lines, ""));
}

Test(profile_bytes, in_the_timeline_of_a_compiler)
{
    expect_few_bytes_in_graph(start("trace \"$SAMPLES\"/llvm/time-trace-after.json.gz"), "fGg", 8);
}

Test(profile_bytes, in_a_flame_graph_with_a_colour_for_each_block)
{
    write_towers("a", 12, 1);
    expect_few_bytes_in_graph(start("profile a"), "fGg", 42);
}

Test(profile_bytes, in_a_crowded_flame_graph)
{
    write_towers("a", 30, 1);
    expect_few_bytes_in_graph(start("profile a"), "fGg", 42);
}

Test(profile_bytes, in_a_difference)
{
    write_towers("a", 16, 1);
    write_towers("b", 16, 2);
    const struct pty pty = start("profile a b");
    expect_bytes_below(pty, "jk", 36, MAX_MOVE_BYTES);
    pty_press(pty, "i");
    expect_bytes_below(pty, "jk", 40, MAX_MOVE_BYTES_WITHOUT_PANE);
    expect_few_bytes_in_graph(pty, "fgGg", 42);
}
