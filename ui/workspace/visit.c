#include "ui/workspace/visit.h"

#include "db/write/seen_events.h"

const struct seen_events *visit_seen_before(struct visit *visit, const struct workspace *workspace)
{
    struct diag unused; /* without the record, events are only unmarked */
    if (visit->state == VISIT_UNREAD) {
        const bool is_tracked =
            workspace->is_cache && db_read_seen_events(workspace->db, &visit->arena, &visit->before, &unused);
        visit->state = is_tracked ? VISIT_TRACKED : VISIT_UNTRACKED;
        for (size_t i = 0; i < visit->before.list.count; i++)
            seen_events_add_by_name(&visit->arena, &visit->now, visit->before.list.items[i]);
        visit->stored_count = visit->now.list.count;
    }
    return visit->state == VISIT_TRACKED ? &visit->before : NULL;
}

void visit_record(struct visit *visit, const struct workspace *workspace, const struct event_groups *groups)
{
    struct diag unused;
    if (!visit_seen_before(visit, workspace))
        return;
    for (size_t i = 0; i < groups->count; i++)
        event_group_add_to_seen(&visit->arena, &groups->items[i], &visit->now);
    if (visit->stored_count < visit->now.list.count &&
        db_add_seen_events(workspace->db, &visit->now, visit->stored_count, &unused))
        visit->stored_count = visit->now.list.count;
}

void visit_clear(struct visit *visit)
{
    arena_release(&visit->arena);
    *visit = (struct visit){0};
}
