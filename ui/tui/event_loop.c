#include "ui/tui/event_loop.h"

#include "src/base/clock.h"
#include "ui/term/terminal.h"
#include "ui/tui/background_search.h"
#include "ui/tui/frame.h"
#include "ui/tui/widgets/prompt.h"

enum { SLICE_MS = 10, FRAME_MS = 250 }; /* while there is work: between checks for keys, and between frames */

void event_loop_handle_key(struct explorer *explorer, const struct input *input)
{
    *explorer->message.text = '\0';
    explorer->click_x = input->x;
    explorer->click_y = input->y;
    if (explorer->prompt.kind && prompt_handle_key(explorer, input->key))
        return;
    const struct binding *binding = screen_binding_for(explorer->top, input->key);
    screen_ensure_fresh(explorer, explorer->top);
    if (binding)
        binding_run(binding, explorer);
}

/* Runs tasks, or sleeps, until there is input. INPUT_NONE if a frame is due, INPUT_END on a hang-up. */
static struct input await_input(struct explorer *explorer)
{
    const int64_t frame_time = now_ms() + FRAME_MS;
    explorer->needs_frame = false;
    explorer_start_screen_work(explorer);
    explorer_resume_search(explorer);
    for (;;) {
        const struct input input = terminal_read();
        if (input.kind)
            return input;
        const enum task_activity activity = tasks_run(&explorer->tasks, SLICE_MS);
        if (activity == TASKS_READ || (activity && (explorer->needs_frame || now_ms() > frame_time)))
            return input;
        if (activity)
            continue;
        fd_set descriptors;
        const int highest = tasks_descriptors(&explorer->tasks, &descriptors);
        if (!terminal_wait(&descriptors, highest, NO_TIMEOUT))
            return (struct input){.kind = INPUT_END};
    }
}

/* Handles `input` and the keys that wait behind it. Those act before the next frame, so a slow link never
 * falls behind; but a long burst of keys still gets a frame every FRAME_MS. */
static void handle_input(struct explorer *explorer, struct input input)
{
    for (const int64_t frame_time = now_ms() + FRAME_MS; input.kind == INPUT_KEY;) {
        event_loop_handle_key(explorer, &input);
        input = explorer->is_done || now_ms() > frame_time ? (struct input){0} : terminal_read();
    }
    if (input.kind == INPUT_END)
        explorer->is_done = explorer->has_lost_terminal = true;
}

/* Checks for new runs, draws a frame and handles keys, over and over. */
static void run_until_done(struct explorer *explorer)
{
    struct workspace *workspace = explorer->workspace;
    while (!explorer->is_done) {
        explorer->has_new_runs = explorer->has_new_runs || (workspace->db && db_has_grown(workspace->db));
        frame_show(explorer);
        handle_input(explorer, await_input(explorer));
    }
}

void event_loop_wait(struct explorer *explorer, int descriptor, int32_t timeout_ms)
{
    struct input input = terminal_read();
    if (!input.kind) {
        fd_set descriptors;
        FD_ZERO(&descriptors);
        FD_SET(descriptor, &descriptors);
        input = terminal_wait(&descriptors, descriptor, timeout_ms) ? terminal_read()
                                                                    : (struct input){.kind = INPUT_END};
    }
    handle_input(explorer, input);
    if (input.kind && !explorer->is_done)
        frame_show(explorer);
}

void (*event_loop)(struct explorer *explorer) = run_until_done;
