#include "src/model/seen_events.h"

static const char *key_of(struct arena *arena, struct seen_event event)
{
    return arena_printf(arena, "%s\n%s", event.machine, event.point);
}

static struct seen_event event_at(struct arena *arena, struct run_set start)
{
    return (struct seen_event){start.order->machine->name, run_set_label(arena, start)};
}

void seen_events_add_by_name(struct arena *arena, struct seen_events *seen, struct seen_event event)
{
    struct arena scratch = {0};
    if (intern(arena, &seen->keys, key_of(&scratch, event)) == seen->list.count)
        *PUSH(arena, &seen->list) =
            (struct seen_event){arena_copy(arena, event.machine), arena_copy(arena, event.point)};
    arena_release(&scratch);
}

void seen_events_add(struct arena *arena, struct seen_events *seen, struct run_set start)
{
    struct arena scratch = {0};
    seen_events_add_by_name(arena, seen, event_at(&scratch, start));
    arena_release(&scratch);
}

bool seen_events_have(const struct seen_events *seen, struct run_set start)
{
    struct arena scratch = {0};
    const bool is_seen = intern_find(&seen->keys, key_of(&scratch, event_at(&scratch, start))) >= 0;
    arena_release(&scratch);
    return is_seen;
}
