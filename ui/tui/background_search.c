#include "ui/tui/background_search.h"

static size_t count_new_open_events(struct explorer *explorer)
{
    struct arena scratch = {0};
    const struct event_groups groups =
        inbox_build(&scratch, &explorer->search.machines, &(struct inbox_query){0},
                    visit_seen_before(&explorer->visit, explorer->workspace));
    size_t count = 0;
    for (size_t i = 0; i < groups.count; i++)
        count += groups.items[i].is_new && groups.items[i].status == EVENT_OPEN;
    arena_release(&scratch);
    return count;
}

/* Does a piece of the search. False once nothing more is wanted, or while waiting for a lock would block
 * keys. */
static bool step_search(void *context)
{
    struct explorer *explorer = context;
    struct inbox_search *search = &explorer->search;
    if (!inbox_search_has_work(search))
        return false;
    if (inbox_search_reads_next(search)) {
        if (!db_try_read_lock(explorer->workspace->db))
            return false;
        /* count_new_open_events() needs the seen events. They are read once, here, while the lock is held. */
        visit_seen_before(&explorer->visit, explorer->workspace);
    }
    const bool was_recent = inbox_search_has_recent_work(search);
    inbox_search_advance(search, &explorer->message);
    db_release_read_lock(explorer->workspace->db);
    const bool has_recent_ended = was_recent && !inbox_search_has_recent_work(search);
    if (has_recent_ended && explorer->announces_new_events)
        explorer->new_event_count = count_new_open_events(explorer);
    if (has_recent_ended || !inbox_search_has_work(search))
        explorer_invalidate(explorer);
    return inbox_search_has_work(search);
}

struct inbox_search *explorer_search(struct explorer *explorer)
{
    if (!explorer->search.searches)
        inbox_search_begin(&explorer->search, explorer->workspace->db, &explorer->workspace->machines,
                           &explorer->criteria, (struct texts){0});
    if (!task_is_running(&explorer->search_task))
        explorer->search_task = (struct task){step_search, .context = explorer, .rank = RANK_OF_SEARCH};
    task_start(&explorer->tasks, &explorer->search_task);
    return &explorer->search;
}

void explorer_resume_search(struct explorer *explorer)
{
    if (inbox_search_has_work(&explorer->search))
        explorer_search(explorer);
}

void explorer_count_new_events(struct explorer *explorer)
{
    explorer->announces_new_events = explorer->workspace->is_cache;
    explorer->new_event_count = 0;
    if (explorer->announces_new_events)
        inbox_search_want_recent(explorer_search(explorer));
}

void explorer_drop_changes(struct explorer *explorer)
{
    task_cancel(&explorer->search_task);
    inbox_search_clear(&explorer->search);
}
