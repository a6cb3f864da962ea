#include "src/export/bookmark.h"

#include "src/base/text.h"

struct run_set find_run_set(const struct machines *machines, const char *machine, const char *label)
{
    struct run_set run_set;
    struct diag unused;
    for (size_t i = 0; i < machines->count; i++)
        if (text_equal(machines->items[i]->name, machine) &&
            run_set_parse(machines->items[i], label, &run_set, &unused) == MATCH_EXACT)
            return run_set;
    return (struct run_set){0};
}

bool bookmark_names_series(const struct bookmark *bookmark, const char *test, const struct metric *metric)
{
    return text_equal(bookmark->test, test) &&
           (!bookmark->metric || metric_has_name(metric, bookmark->metric));
}
