/* LNT's JSON reports of versions 0 and 1, where a test's name ends in its metric. */
#include <string.h>

#include "src/import/lnt/report.h"

/* Version 0 took a production Clang's order from its source tag; LNT prefers the build number. */
static const char *production_order(struct arena *arena, const cJSON *info, const char *order)
{
    const char *name = json_string(info, "cc_name"), *tag = json_string(info, "cc_src_tag");
    const char *version = json_string(info, "cc_version"),
               *inferred = json_string(info, "inferred_run_order");
    if (!name || !strstr(name, "clang") || !text_equal(json_string(info, "cc_build"), "PROD") || !tag ||
        !text_equal(trim(arena_copy(arena, tag)), order) ||
        (inferred && !text_equal(inferred, json_string(info, "run_order"))))
        return order;
    const char *line = version ? strstr(version, " version ") : NULL;
    const char *build = line ? strstr(line, "clang-") : NULL;
    if (!build || build > line + strcspn(line, ")\n"))
        return order;
    build += strlen("clang-");
    return arena_copy_part(arena, build, strspn(build, DIGITS "."));
}

static const char *read_order(const struct source *source, struct arena *arena, const cJSON *info)
{
    const char *written = json_text_verbatim(source, arena, json_member(info, "run_order"));
    if (!written)
        return NULL;
    const char *order = trim(arena_copy(arena, written)),
               *version = json_text(arena, json_member(info, "__report_version__"));
    return !version || text_equal(version, "0") ? production_order(arena, info, order) : order;
}

static const char *machine_key(const char *key, const char *suite)
{
    const bool is_compile = text_equal(suite, "compile");
    if (is_compile && text_equal(key, "hw.model"))
        return "hardware";
    if (is_compile && text_equal(key, "kern.version"))
        return "os_version";
    return text_equal(key, "name") ? "hostname" : key;
}

static void read_info(struct lnt_run *run, const cJSON *info, enum scope scope)
{
    for (const cJSON *item = cJSON_IsObject(info) ? info->child : NULL; item; item = item->next)
        if (!is_one_of(item->string, "tag|run_order|__report_version__"))
            sink_parameter(run->sink, run->run, scope,
                           scope == SCOPE_MACHINE ? machine_key(item->string, run->suite) : item->string,
                           json_text(run->sink->arena, item));
}

static bool read_test(struct lnt_report *report, const cJSON *test)
{
    const struct source *source = report->source;
    const char *suite = report->run.suite, *full_name = json_string(test, "Name");
    const cJSON *info = json_member(test, "Info"), *data = json_member(test, "Data");
    if (!full_name || !data)
        return FAIL(report->diag, json_locate(source, test), "a test needs a \"Name\" and \"Data\"");
    if (info && info->child)
        return FAIL(report->diag, json_locate(source, info),
                    "a test's \"Info\" must be empty; LNT refuses it too");
    const bool in_suite = *suite && starts_with(full_name, suite) && full_name[strlen(suite)] == '.';
    char *name = in_suite ? arena_copy(report->run.sink->arena, full_name + strlen(suite) + 1) : NULL;
    const char *field = name ? lnt_split_name(name, suite) : NULL;
    if (!field)
        return FAIL(
            report->diag, json_locate(source, json_member(test, "Name")),
            "expected a name of the form TAG.TEST.METRIC with the run's tag, \"%.40s\", found \"%.200s\"",
            suite, full_name);
    return lnt_read_field(report, name, field, data, NULL);
}

bool lnt_read_old_report(struct lnt_report *report)
{
    const cJSON *root = report->source->json, *machine = json_member(root, "Machine"),
                *run = json_member(root, "Run");
    const cJSON *info = json_member(run, "Info"), *tests = json_member(root, "Tests");
    if (!cJSON_IsArray(tests))
        return FAIL(report->diag, json_locate(report->source, tests),
                    "an LNT report needs a list of \"Tests\"");
    struct sink *sink = report->run.sink;
    const char *tag = json_string(info, "tag");
    report->run.suite = tag ? tag : "";
    report->run.run = sink_run(sink, json_text(sink->arena, json_member(machine, "Name")),
                               read_order(report->source, sink->arena, info));
    read_info(&report->run, json_member(machine, "Info"), SCOPE_MACHINE);
    read_info(&report->run, info, SCOPE_RUN);
    for (const cJSON *test = tests->child; test; test = test->next)
        if (!read_test(report, test))
            return false;
    return lnt_read_times(report, json_member(run, "Start Time"), json_member(run, "End Time"));
}
