#include "src/model/profile/perf_event.h"

#include <stdio.h>

#include "src/base/text.h"

#define CLOCKS "cpu-clock|task-clock"
#define CYCLES "cycles|cpu-cycles|cpu_cycles|ref-cycles"

/* The modifiers of perf-list(1). H, for the host only, is what perf does unasked. */
#define SCOPE_MODIFIERS "ukhIG"
#define MODIFIERS SCOPE_MODIFIERS "HpPSDWebR"

/* Whether the text up to any terms or modifiers is one of the `words`. */
static bool starts_with_event(const char *text, const char *words)
{
    char event[32];
    snprintf(event, sizeof event, "%.*s", (int)strcspn(text, ":/,"), text);
    return is_one_of(event, words);
}

/* The event comes first, or after the name of its PMU. */
static bool is_event(const char *name, const char *words)
{
    const char *slash = strchr(name, '/');
    return starts_with_event(name, words) || (slash && starts_with_event(slash + 1, words));
}

bool perf_event_is_clock(const char *name)
{
    return is_event(name, CLOCKS);
}

bool perf_event_counts_time(const char *name)
{
    return is_event(name, CLOCKS "|" CYCLES);
}

struct event_parts {
    size_t length;  /* of the name before its modifiers and a last slash */
    uint32_t scope; /* a bit for each of SCOPE_MODIFIERS */
};

/* Modifiers follow a colon or the last slash. Hybrid processors also have "cpu_core/cycles:u/". */
static struct event_parts split_modifiers(const char *name)
{
    const size_t end = strlen(name) - ends_with(name, "/");
    size_t start = end;
    uint32_t scope = 0;
    for (; start && strchr(MODIFIERS, name[start - 1]); start--)
        scope |= 1U << strcspn(SCOPE_MODIFIERS, (char[]){name[start - 1], '\0'});
    scope &= (1U << strlen(SCOPE_MODIFIERS)) - 1;
    return start && (name[start - 1] == ':' || (name[start - 1] == '/' && !name[end]))
               ? (struct event_parts){start - 1, scope}
               : (struct event_parts){end, 0};
}

bool perf_events_count_alike(const char *a, const char *b)
{
    const struct event_parts left = split_modifiers(a), right = split_modifiers(b);
    return left.length == right.length && left.scope == right.scope && !memcmp(a, b, left.length);
}
