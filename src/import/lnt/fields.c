#include "src/import/lnt/fields.h"

#include <string.h>

enum lnt_field lnt_field_kind(const char *field)
{
    if (text_equal(field, "hash"))
        return LNT_HASH;
    if (is_one_of(field, "name|id|profile|hash_status") || ends_with(field, "_id"))
        return LNT_IGNORED;
    return ends_with(field, "_status") ? LNT_STATUS : LNT_METRIC;
}

const char *lnt_split_name(char *name, const char *suite)
{
    static const struct {
        const char *suite, *suffix, *field;
    } suffixes[] = {
        {"nts", ".compile", "compile_time"}, {"nts", ".compile.status", "compile_status"},
        {"nts", ".exec", "execution_time"},  {"nts", ".exec.status", "execution_status"},
        {"nts", ".mem", "mem_bytes"},        {"nts", ".hash.status", "hash_status"},
        {"compile", ".user", "user_time"},   {"compile", ".user.status", "user_status"},
        {"compile", ".sys", "sys_time"},     {"compile", ".sys.status", "sys_status"},
        {"compile", ".wall", "wall_time"},   {"compile", ".wall.status", "wall_status"},
        {"compile", ".size", "size_bytes"},  {"compile", ".size.status", "size_status"},
        {"compile", ".mem", "mem_bytes"},    {"compile", ".mem.status", "mem_status"},
    };
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (text_equal(suite, suffixes[i].suite) && ends_with(name, suffixes[i].suffix)) {
            name[strlen(name) - strlen(suffixes[i].suffix)] = '\0';
            return *name ? suffixes[i].field : NULL;
        }
    }
    char *dot = strrchr(name, '.');
    if (!dot || dot == name || !dot[1])
        return NULL;
    *dot = '\0';
    return dot + 1;
}

struct measurement *lnt_measurement(struct lnt_run *run, const char *test, const char *metric_name)
{
    struct sink *sink = run->sink;
    const uint32_t number = intern(sink->arena, &run->metric_names, metric_name);
    if (number == run->metrics.count) {
        const struct metric *metric =
            sink_metric(sink, (struct metric){.name = metric_name, .suite = run->suite});
        *PUSH(sink->arena, &run->metrics) = metric;
    }
    const struct stand_in *stand_in = stand_in_find(&run->stand_ins, test, metric_name);
    if (!stand_in)
        return sink_measurement(sink, run->run, test, run->metrics.items[number]);
    return sink_measurement(sink, run->run,
                            arena_copy_part(sink->arena, test, strlen(test) - strlen(stand_in->suffix)),
                            sink_metric(sink, stand_in->metric));
}

bool lnt_status(struct lnt_run *run, const char *test, const char *field, double code)
{
    struct arena *arena = run->sink->arena;
    if (code == 1 || code == 2)
        *PUSH(arena, &run->statuses) = (struct lnt_status){arena_copy(arena, test), arena_copy(arena, field),
                                                           code == 1 ? STATUS_FAIL : STATUS_XFAIL};
    return code == 0 || code == 1 || code == 2;
}

bool lnt_has_metric(const struct lnt_run *run, const char *metric)
{
    for (size_t i = 0; i < run->metric_names.keys.count; i++)
        if (text_equal(run->metric_names.keys.items[i].text, metric))
            return true;
    return false;
}

/* X_status belongs to X_time, X_bytes or X: the one that the run has, else the built-in one. */
static const char *metric_of_status(const struct lnt_run *run, const char *field)
{
    struct arena *arena = run->sink->arena;
    const char *stem = arena_copy_part(arena, field, strlen(field) - strlen("_status"));
    const char *candidates[] = {arena_printf(arena, "%s_time", stem), arena_printf(arena, "%s_bytes", stem),
                                stem};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (lnt_has_metric(run, candidates[i]))
            return candidates[i];
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (schemas_find(&(struct schemas){0}, candidates[i]))
            return candidates[i];
    return stem;
}

void lnt_finish(struct lnt_run *run)
{
    for (size_t i = 0; i < run->statuses.count; i++) {
        const struct lnt_status *stated = &run->statuses.items[i];
        struct measurement *measurement =
            lnt_measurement(run, stated->test, metric_of_status(run, stated->field));
        measurement->status = status_combine(measurement->status, stated->status);
    }
}
