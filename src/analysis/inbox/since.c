#include "src/analysis/inbox/since.h"

#include <stdlib.h>

#include "src/base/text.h"

enum { MAX_SPAN_DIGITS = 4, DAYS_PER_WEEK = 7 };

/* The first machine's order that `text` names at least as well as `least`; NULL if there is none. */
static const struct order *find_on_any_machine(const struct machines *machines, const char *text,
                                               enum match least)
{
    for (size_t i = 0; i < machines->count; i++) {
        struct run_set run_set;
        struct diag unused;
        if (run_set_parse(machines->items[i], text, &run_set, &unused) >= least &&
            (least < MATCH_EXACT || text_equal(run_set.order->label, text)))
            return run_set.order;
    }
    return NULL;
}

static bool parse_span(const char *text, int64_t now, int64_t *time)
{
    const size_t digits = strspn(text, DIGITS);
    const int32_t unit =
        find_word(skip_blanks(text + digits), (const char *const[]){"d|day|days", "w|week|weeks"}, 2);
    if (!digits || digits > MAX_SPAN_DIGITS || unit < 0)
        return false;
    *time = (now / SECONDS_PER_DAY - strtol(text, NULL, 10) * (unit ? DAYS_PER_WEEK : 1)) * SECONDS_PER_DAY;
    return true;
}

static bool has_dates(const struct machine *machine)
{
    for (size_t point = 0; point < machine_point_count(machine); point++)
        if (run_set_date(machine_point(machine, point)) != NO_TIME)
            return true;
    return false;
}

static bool any_has_dates(const struct machines *machines)
{
    for (size_t i = 0; i < machines->count; i++)
        if (has_dates(machines->items[i]))
            return true;
    return false;
}

bool since_parse(const char *text, const struct machines *machines, enum date_order date_order, int64_t now,
                 struct since *since, struct diag *diag)
{
    *since = (struct since){.is_stated = true};
    const struct order *order = find_on_any_machine(machines, text, MATCH_EXACT);
    const enum date_result date = order ? DATE_INVALID
                                  : parse_span(text, now, &since->time)
                                      ? DATE_OK
                                      : date_parse(text, date_order, &since->time);
    if (date == DATE_AMBIGUOUS)
        return FAIL(diag, NOWHERE,
                    "--since: \"%s\" may have the day or the month first; write it as YYYY-MM-DD", text);
    if (date == DATE_OK)
        return any_has_dates(machines) ||
               FAIL(diag, NOWHERE, "--since: these runs have no dates; name an order instead");
    order = order ? order : find_on_any_machine(machines, text, MATCH_PREFIX);
    if (!order) {
        diag_set(diag, NOWHERE,
                 "--since: \"%s\" is not a date such as 2025-07-26, a span such as 7d or 2w, or one order",
                 text);
        suggest_order(machines, text, diag);
        return false;
    }
    *since = (struct since){true, order->machine->basis == BY_NUMBER, order_date(order), order->label};
    return true;
}

/* Whether the labels differ only in their numbers, as r9 and r10 do, but not 145 and 2025-04-10. */
static bool have_same_shape(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, DIGITS);
        b += strspn(b, DIGITS);
        if (!*a || *a != *b)
            return *a == *b;
    }
}

/* The first point at or after the order of `since`; SIZE_MAX if only a date can tell. */
static size_t first_point_from_order(const struct machine *machine, const struct since *since)
{
    const char *label = since->order;
    const size_t count = machine_point_count(machine);
    for (size_t point = 0; point < count; point++)
        if (text_equal(machine_point(machine, point).order->label, label))
            return point;
    if (!since->is_numbered || machine->basis != BY_NUMBER ||
        !have_same_shape(label, machine->orders[machine->order_count - 1].label))
        return SIZE_MAX;
    size_t point = 0;
    while (point < count && compare_naturally(machine_point(machine, point).order->label, label) < 0)
        point++;
    return point;
}

const bool *since_points(struct arena *arena, const struct since *since, const struct machine *machine)
{
    const size_t count = machine_point_count(machine);
    const size_t first = !since->is_stated ? 0
                         : since->order    ? first_point_from_order(machine, since)
                                           : SIZE_MAX;
    bool *is_included = NEW(arena, bool, count);
    for (size_t point = 0; point < count; point++) {
        const int64_t date = run_set_date(machine_point(machine, point));
        if (first != SIZE_MAX)
            is_included[point] = point >= first;
        else if (date != NO_TIME && since->time != NO_TIME)
            is_included[point] = date >= since->time;
        else
            is_included[point] = point && is_included[point - 1];
    }
    return is_included;
}

bool since_applies_to(const struct since *since, const struct machine *machine)
{
    return !since->is_stated || (since->order && first_point_from_order(machine, since) != SIZE_MAX) ||
           (since->time != NO_TIME && has_dates(machine));
}
