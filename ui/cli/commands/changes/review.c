#include "ui/cli/commands/changes/review.h"

#include "ui/cli/output.h"
#include "ui/views/history/changes.h"
#include "ui/views/history/events.h"
#include "ui/views/rows.h"
#include "ui/views/settling_command.h"

/* An event's section is that of its status, except that an open one from before --since is STILL_OPEN. */
enum { STILL_OPEN = EVENT_STATUS_COUNT, SECTION_COUNT, NO_SECTION = SECTION_COUNT };

static const struct section_kind {
    size_t section;
    const char *title;
    const char *counted_as; /* unless NULL, the events are only counted, if there is no room for everything */
} section_kinds[] = {
    {EVENT_OPEN, "Open", NULL},
    {STILL_OPEN, "Still open", NULL},
    {EVENT_RECOVERED, "Recovered", NULL},
    {EVENT_TRIAGED, "Triaged", NULL},
    {EVENT_IMPROVED, "Improved", NULL},
    {EVENT_LIKELY, "Likely", "likely, at a machine's newest orders"},
    {EVENT_SMALL, "Small", "small, each in one test"},
    {EVENT_RETIRED, "On retired machines", "on retired machines"},
};

struct limits {
    size_t detailed_events, changes_each, listed_events; /* the last is for each section's table */
};

static const struct limits one_page = {4, 5, 6}, whole_history = {10, 10, 15},
                           no_limits = {SIZE_MAX, SIZE_MAX, SIZE_MAX};

struct section VEC_OF(const struct event_group *);

struct review {
    struct job *job;
    const struct inbox_query *query;
    const struct inbox_machines *machines;
    struct limits limits;
    struct section sections[SECTION_COUNT];
    size_t event_count;
    const struct event_group *to_bisect; /* the one event that gets the whole command; may be NULL */
};

static size_t section_of(const struct event_group *group)
{
    if (group->began_since)
        return group->status;
    return group->status == EVENT_OPEN ? STILL_OPEN : group->was_closed_since ? group->status : NO_SECTION;
}

static int compare_most_severe_first(const void *a, const void *b)
{
    const struct event_group *left = *(const struct event_group *const *)a,
                             *right = *(const struct event_group *const *)b;
    int sign = COMPARE(left->changes.items->change->verdict, right->changes.items->change->verdict);
    sign = sign ? sign : COMPARE(right->severity, left->severity);
    return sign ? sign : COMPARE(left, right);
}

static void fill_sections(struct review *review, const struct event_groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        const size_t section = section_of(&groups->items[i]);
        if (section == NO_SECTION)
            continue;
        *PUSH(review->job->arena, &review->sections[section]) = &groups->items[i];
        review->event_count++;
    }
    for (struct section *section = review->sections; section < review->sections + SECTION_COUNT; section++)
        sort_items(section->items, section->count, sizeof *section->items, compare_most_severe_first);
}

static const struct event_group *first_to_bisect(const struct section *open)
{
    for (size_t i = 0; i < open->count; i++)
        if (event_needs_bisection(open->items[i]))
            return open->items[i];
    return NULL;
}

static const char *section_title(const struct review *review, const struct section_kind *kind)
{
    return kind->section == EVENT_OPEN && review->query->since.is_stated ? "New" : kind->title;
}

static const char *large_regressions_text(struct arena *arena, size_t count)
{
    return count ? arena_printf(arena, ", with %zu regression%s of %d%% or more", count, plural(count),
                                LARGE_CHANGE_PERCENT)
                 : "";
}

static void print_changes(const struct review *review, const struct event_group *group)
{
    struct job *job = review->job;
    struct table table = group_changes_table(job->arena, group);
    struct diag unused;
    size_t large = 0;
    table_sort(&table, job->options->sorting, &unused);
    table.rows.count = MIN(table.rows.count, review->limits.changes_each);
    for (size_t i = table.rows.count; i < group->changes.count; i++)
        large += is_large_regression(((const struct event_change *)table.rows.items[i])->change);
    print_rows(&job->printer, &table);
    if (table.rows.count < group->changes.count)
        print_line(&job->printer, STYLE_FAINT, "  and %zu more%s; --all shows them",
                   group->changes.count - table.rows.count, large_regressions_text(job->arena, large));
}

static void print_event(const struct review *review, const struct event_group *group)
{
    struct job *job = review->job;
    struct styled_line heading = event_heading(job->arena, group);
    const struct styled_line details = event_details(job->arena, group);
    if (review->machines->count > 1)
        styled_line_add(job->arena, &heading, STYLE_PLAIN, "%s",
                        event_machines_text(job->arena, group, false));
    print_gap(&job->printer);
    print_styled_line(&job->printer, &heading);
    print_styled_line(&job->printer, &details);
    print_changes(review, group);
    if (!review->to_bisect || group != review->to_bisect)
        return;
    const struct doubt doubt = doubt_of_change(job->arena, group->changes.items);
    const struct styled_line command = settling_line(job->arena, "To find the culprit:", &doubt);
    print_styled_line(&job->printer, &command);
}

/* Counts the section's events from the index `first` on. */
static void print_omitted_events(struct job *job, const struct section *section, size_t first,
                                 const char *what)
{
    size_t large = 0;
    for (size_t i = first; i < section->count; i++)
        large += section->items[i]->large_regressions;
    if (first < section->count)
        print_line(&job->printer, STYLE_FAINT, "%s%zu %s%s; --all shows them", first ? "  and " : "",
                   section->count - first, what, large_regressions_text(job->arena, large));
}

/* Prints the first events in detail, the next ones as a table, and a count of the rest. */
static void print_section(const struct review *review, const struct section *section, size_t detailed)
{
    struct job *job = review->job;
    struct table table = events_table();
    size_t next = 0;
    while (next < MIN(section->count, detailed))
        print_event(review, section->items[next++]);
    while (next < section->count && table.rows.count < review->limits.listed_events)
        ADD_ROW(job->arena, &table, struct listed_event, section->items[next++], false);
    if (detailed && table.rows.count)
        print_gap(&job->printer);
    events_table_fit_machines(job->arena, &table, review->machines);
    print_rows(&job->printer, &table);
    print_omitted_events(job, section, next, "more");
}

/* If all events fit, each is detailed. Otherwise only those of the first section are. */
static void print_sections(const struct review *review)
{
    struct job *job = review->job;
    const bool has_room = review->event_count <= review->limits.detailed_events;
    size_t detailed = review->limits.detailed_events;
    for (const struct section_kind *kind = section_kinds; kind < section_kinds + COUNT_OF(section_kinds);
         kind++) {
        const struct section *section = &review->sections[kind->section];
        struct styled_line title = {0};
        if (!section->count)
            continue;
        print_gap(&job->printer);
        if (kind->counted_as && !has_room && !review->query->states) {
            print_omitted_events(job, section, 0, kind->counted_as);
            continue;
        }
        styled_line_add(job->arena, &title, STYLE_BOLD | STYLE_UNDERLINED, "%s", section_title(review, kind));
        print_heading(&job->printer, &title);
        print_section(review, section, kind->section == STILL_OPEN && !has_room ? 0 : detailed);
        detailed = has_room ? detailed : 0;
    }
}

static void print_title(const struct review *review)
{
    const struct inbox_machines *machines = review->machines;
    struct job *job = review->job;
    struct styled_line parts = inbox_title(job->arena, machines, &review->query->since), title = {0},
                       silence = {0};
    styled_line_add(job->arena, &title, STYLE_BOLD, "Changes on %s%s%s", parts.items[0].text,
                    parts.count > 1 ? " " : "", parts.count > 1 ? parts.items[1].text : "");
    for (size_t i = 2; i < parts.count; i++)
        *PUSH(job->arena, &title) = parts.items[i];
    for (const struct section_kind *kind = section_kinds; kind < section_kinds + COUNT_OF(section_kinds);
         kind++)
        if (review->sections[kind->section].count)
            styled_line_add(job->arena, &title, kind->section == EVENT_OPEN ? STYLE_BAD : STYLE_PLAIN,
                            "%zu %s", review->sections[kind->section].count,
                            lowercase(arena_copy(job->arena, section_title(review, kind))));
    print_heading(&job->printer, &title);
    silent_machines_add_to_line(job->arena, &silence, machines);
    print_styled_line(&job->printer, &silence);
}

/* With --since, a large history is searched only from its recent window on. */
static void print_unsearched(struct job *job, const struct inbox_search *search)
{
    for (size_t i = 0; i < search->machines.count; i++)
        if (search->searches[i].lasting.known_from && search->machines.items[i].activity != MACHINE_RETIRED) {
            print_gap(&job->printer);
            print_line(&job->printer, STYLE_FAINT,
                       "Long histories were searched only near their ends; `changes --state open` finds all "
                       "that is still open.");
            return;
        }
}

bool print_review(struct job *job, const struct inbox_search *search, const struct inbox_query *query,
                  struct diag *diag)
{
    const struct event_groups groups = inbox_build(job->arena, &search->machines, query, NULL);
    const struct limits *limits = job->options->wants_all  ? &no_limits
                                  : query->since.is_stated ? &one_page
                                                           : &whole_history;
    struct review review = {job, query, &search->machines, .limits = *limits};
    if (!output_open(job, diag))
        return false;
    fill_sections(&review, &groups);
    review.to_bisect = first_to_bisect(&review.sections[EVENT_OPEN]);
    print_title(&review);
    if (!review.event_count)
        print_line(&job->printer, STYLE_PLAIN, "%s",
                   query->states  ? "No change is in such a state."
                   : groups.count ? "Nothing has changed since then, and nothing is open."
                                  : no_changes_text(&search->machines));
    print_sections(&review);
    print_unsearched(job, search);
    return true;
}
