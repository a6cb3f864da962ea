#include "src/import/profiles/callgrind/events.h"

#include <stdlib.h>

#include "src/import/profiles/callgrind/scan.h"

/* Sets `event` to the number of the name, which is added if it is new. */
static bool number_event(struct arena *arena, struct callgrind_events *events, const struct source *source,
                         struct slice name, uint8_t *event, struct diag *diag)
{
    const uint32_t number = intern_bytes(arena, &events->names, name.start, slice_length(name));
    *event = (uint8_t)number;
    return number < MAX_EVENTS ||
           FAIL(diag, source_locate(source, name.start), "more than the limit of %d events", MAX_EVENTS);
}

bool events_read_columns(struct arena *arena, struct callgrind_events *events, const struct source *source,
                         const char *at, struct diag *diag)
{
    const bool is_first = !events->column_count;
    events->column_count = 0;
    for (size_t length; (length = strcspn(at = skip_spaces(at), BLANKS)); at += length) {
        uint8_t event;
        if (!number_event(arena, events, source, (struct slice){at, at + length}, &event, diag))
            return false;
        if (memchr(events->columns, event, events->column_count))
            return FAIL(diag, source_locate(source, at), "this event is listed twice");
        events->columns[events->column_count++] = event;
    }
    events->first = is_first ? events->columns[0] : events->first;
    return events->column_count || FAIL(diag, source_locate(source, at), "expected the names of events");
}

bool events_read_formula(struct arena *arena, struct callgrind_events *events, const struct source *source,
                         const char *at, struct diag *diag)
{
    at = skip_spaces(at);
    const struct slice name = {at, at + strcspn(at, BLANKS "=:")};
    const char *sign = skip_spaces(name.end);
    uint8_t event;
    if (*sign != '=' || !slice_length(name)) /* only a long name */
        return true;
    if (!number_event(arena, events, source, name, &event, diag))
        return false;
    if (!events->items[event].formula)
        events->derived[events->derived_count++] = event;
    events->items[event].formula = sign + 1;
    return true;
}

/* Reads a term such as "10 * Bm" into the event's factors, and moves past it. The term may name a column, or
 * one of the first `known` derived events. */
static bool read_term(struct arena *arena, struct callgrind_events *events, size_t known, const char **at)
{
    char *name = (char *)skip_spaces(*at);
    const uint64_t factor = is_digit(*name) ? strtoull(name, &name, 10) : 1;
    name += strspn(name, " \t*");
    *at = name + strcspn(name, BLANKS "+:");
    const int event = (int)intern_find(&events->names, slice_copy(arena, (struct slice){name, *at}));
    if (event < 0 ||
        !(memchr(events->columns, event, events->column_count) || memchr(events->derived, event, known)))
        return false;
    uint64_t *sum = &events->items[events->derived[known]].factors[event];
    *sum = saturated_sum(*sum, factor);
    *at = skip_spaces(*at);
    return strchr("+:\r\n", **at) != NULL;
}

bool events_resolve_formulas(struct arena *arena, struct callgrind_events *events,
                             const struct source *source, struct diag *diag)
{
    for (size_t i = 0; i < events->derived_count; i++) {
        struct callgrind_event *event = &events->items[events->derived[i]];
        const char *at = event->formula;
        memset(event->factors, 0, sizeof event->factors);
        do {
            if (!read_term(arena, events, i, &at))
                return FAIL(diag, source_locate(source, skip_spaces(event->formula)),
                            "expected a sum of the file's events, such as Ir + 10 Bm");
        } while (*at++ == '+');
    }
    return true;
}

bool events_derive(const struct callgrind_events *events, uint64_t *values)
{
    for (size_t i = 0; i < events->derived_count; i++) {
        const uint64_t *factors = events->items[events->derived[i]].factors;
        uint64_t sum = 0, product;
        for (size_t term = 0; term < events->names.keys.count; term++)
            if (__builtin_mul_overflow(factors[term], values[term], &product) ||
                __builtin_add_overflow(sum, product, &sum))
                return false;
        values[events->derived[i]] = sum;
    }
    return true;
}

/* The first column has units as they stand in brackets, and the events whose whole name implies a unit. */
static const struct event_unit {
    const char *written, *unit;
    int32_t decimals;
} event_units[] = {
    {"ns|nanoseconds", "s", 9},  {"10ns", "s", 8},      {"us|µs|microseconds|wall_time", "s", 6},
    {"ms|milliseconds", "s", 3}, {"s|seconds", "s", 0}, {"B|bytes", "B", 0},
};

/* Xdebug writes "Time_(10ns)", and pprof "cpu(ms)". pprof's costs are samples, as are gperftools' "Hits". */
struct profile event_describe(struct arena *arena, const char *written)
{
    char *name = arena_copy(arena, written), *bracket = strchr(name + 1, '(');
    const bool has_unit = bracket && ends_with(name, ")");
    const char *unit = has_unit ? arena_copy_part(arena, bracket + 1, strlen(bracket) - 2) : name;
    struct profile profile = {.name = name,
                              .is_exact = has_unit ? bracket[-1] == '_' : !text_equal(name, "Hits")};
    for (size_t i = 0; i < COUNT_OF(event_units); i++) {
        if (!is_one_of(unit, event_units[i].written))
            continue;
        profile.unit = event_units[i].unit;
        profile.decimals = event_units[i].decimals;
        if (has_unit)
            *(bracket - (bracket[-1] == '_' && bracket > name + 1)) = '\0';
    }
    return profile;
}
