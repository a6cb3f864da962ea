/* How many bytes the screens with charts send to the terminal, at 120x40. */
#include <string.h>

#include "tests/support/pty.h"
#include "tests/support/simulate.h"

SUITE(chart_bytes);

enum { MAX_MOVE_BYTES = 2500, MAX_PAGE_BYTES = 16000 };

/* The most bytes that any of the keys causes, which are pressed in turn. */
static size_t most_bytes(struct pty pty, const char *keys)
{
    size_t most = 0;
    for (; *keys; keys++) {
        const size_t size = strlen(pty_press(pty, (const char[]){*keys, '\0'}));
        most = MAX(most, size);
    }
    return most;
}

/* The keys of `pages` come first. They end with Ctrl-L, which repaints the whole screen. */
static void expect_few_bytes(const char *command, const char *pages, const char *moves)
{
    const struct pty pty = pty_start(120, 40, command);
    pty_read_until(pty, "help");
    pty_drain(pty, 500);
    const size_t page = most_bytes(pty, pages), move = most_bytes(pty, moves);
    cr_log_info("%s: %zu bytes a move, %zu a page", command, move, page);
    cr_expect(move > 0 && move < MAX_MOVE_BYTES, "%zu", move);
    cr_expect(page > MAX_MOVE_BYTES && page < MAX_PAGE_BYTES, "%zu", page);
    pty_send(pty, "Q");
    pty_read_until(pty, NULL);
    cr_expect_eq(pty_wait(pty), 0);
}

Test(chart_bytes, a_measured_history_costs_few_bytes)
{
    expect_few_bytes("exec benchtop demo --all", "\rnnnGg\f", "hhhhhhHHllL");
}

Test(chart_bytes, a_long_and_noisy_history_costs_few_bytes)
{
    simulate_reports("d", 200, 3, 30);
    expect_few_bytes("exec benchtop --all ./d", "\rnGg\f", "hhhhhhHHllL");
}

Test(chart_bytes, an_overlay_costs_few_bytes)
{
    expect_few_bytes("exec benchtop history parse/stack_traces --with index/insert --with export/redact "
                     "--with segment/checksum "
                     "--normalize --explore \"$SAMPLES\"/nightly/gcc-O2",
                     "Gg\f", "hhhhhhHHllL");
}
