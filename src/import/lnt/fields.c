#include "src/import/lnt/fields.h"

#include <string.h>

#include "src/base/base64.h"
#include "src/import/files/siblings.h"
#include "src/import/profiles/lnt_profile.h"

enum { MAX_SHARED_BYTES = 256 << 20 }; /* the limit on a run's `shared_bytes` */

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

struct measurement *lnt_measurement(struct lnt_run *run, const char *test, const char *field)
{
    struct sink *sink = run->sink;
    const uint32_t number = intern(sink->arena, &run->metric_names, field);
    if (number == run->metrics.count) {
        const struct metric *metric =
            sink_intern_metric(sink, (struct metric){.name = field, .suite = run->suite});
        *PUSH(sink->arena, &run->metrics) = metric;
    }
    const struct metric_alias *alias = metric_alias_find(&run->aliases, test, field);
    if (!alias)
        return sink_measurement(sink, run->run, test, run->metrics.items[number]);
    return sink_measurement(sink, run->run,
                            arena_copy_part(sink->arena, test, strlen(test) - strlen(alias->suffix)),
                            sink_intern_metric(sink, alias->metric));
}

bool lnt_add_status(struct lnt_run *run, const char *test, const char *field, double code)
{
    struct arena *arena = run->sink->arena;
    if (code == 1 || code == 2)
        *PUSH(arena, &run->statuses) = (struct pending_status){
            arena_copy(arena, test), arena_copy(arena, field), code == 1 ? STATUS_FAIL : STATUS_XFAIL};
    return code == 0 || code == 1 || code == 2;
}

bool lnt_has_metric(const struct lnt_run *run, const char *metric)
{
    return intern_find(&run->metric_names, metric) >= 0;
}

/* The metric that the field X_status is about: the first of X_time, X_bytes and X that the run has; else the
 * first that a built-in suite has; else X. */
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

void lnt_apply_statuses(struct lnt_run *run)
{
    for (size_t i = 0; i < run->statuses.count; i++) {
        const struct pending_status *stated = &run->statuses.items[i];
        struct measurement *measurement =
            lnt_measurement(run, stated->test, metric_of_status(run, stated->field));
        measurement->status = status_combine(measurement->status, stated->status);
    }
}

/* Where the profile of this name is kept; a new name gets a slot with NULL. Valid until the next call. */
static const struct new_profile_file **profile_slot(struct lnt_run *run, const char *name, size_t length)
{
    struct lnt_profiles *profiles = &run->profiles;
    const uint32_t number = intern_bytes(run->sink->arena, &profiles->names, name, length);
    if (number == profiles->by_name.count)
        *PUSH(run->sink->arena, &profiles->by_name) = NULL;
    return &profiles->by_name.items[number];
}

/* Counts a profile that is left out because of `fault`. True if it is the run's first. */
static bool skip_profile(struct lnt_run *run, const char *test, const char *fault)
{
    if (!run->profiles.left_out)
        run->profiles.first_fault = arena_printf(run->sink->arena, "\"%.200s\": %s", test, fault);
    return !run->profiles.left_out++;
}

/* Adds a copy of `contents` to the batch as the test's profile, and returns the copy. */
static const struct new_profile_file *add_profile(struct lnt_run *run, const char *test,
                                                  struct new_profile_file contents)
{
    struct arena *arena = run->sink->arena;
    struct new_profile_file *profile = NEW(arena, struct new_profile_file, 1);
    *profile = contents;
    profile->entry.test = arena_copy(arena, test);
    *PUSH(arena, &run->sink->batch.new_profile_files) = profile;
    return *profile_slot(run, test, strlen(test)) = profile;
}

/* Gives another test's profile to `test` too, and returns false. Past the limit, is like skip_profile(). */
static bool share_profile(struct lnt_run *run, const char *test, const struct new_profile_file *profile)
{
    run->profiles.shared_bytes += profile->size;
    if (run->profiles.shared_bytes > MAX_SHARED_BYTES)
        return skip_profile(run, test, "the tests that share profiles have reached the limit of 256 MiB");
    add_profile(run, test, *profile);
    return false;
}

/* Adds the file as the test's profile; NULL if the file is damaged. A run may have thousands of profiles, so
 * of the parsed profile only its kind and its number of functions are kept. */
static const struct new_profile_file *add_profile_if_valid(struct lnt_run *run, const char *test,
                                                           const struct file *file, struct diag *fault)
{
    struct arena scratch = {0};
    struct profile_file whole = {0}, outline = {0};
    const bool ok = lnt_profile_read(&scratch, file->path, file->bytes, file->size, &whole, fault);
    if (ok)
        *PUSH(run->sink->arena, &outline.profiles) = (struct profile){
            .kind = PROFILE_INSTRUCTIONS, .functions.count = whole.profiles.items->functions.count};
    arena_release(&scratch);
    const struct new_profile_file contents = {.entry.format = LNT_PROFILE_FORMAT,
                                              .profile_file = outline,
                                              .bytes = file->bytes,
                                              .size = file->size,
                                              .run = run->run};
    return ok ? add_profile(run, test, contents) : NULL;
}

bool lnt_add_embedded_profile(struct lnt_run *run, const char *test, const char *base64)
{
    struct file file = {0};
    struct diag fault;
    file.bytes = base64 ? base64_decode(run->sink->arena, base64, &file.size) : NULL;
    if (!file.bytes)
        return skip_profile(run, test, "it is not base64");
    return file.size && !add_profile_if_valid(run, test, &file, &fault) &&
           skip_profile(run, test, fault.text);
}

bool lnt_add_profile_from_file(struct lnt_run *run, const char *test, const struct file *database,
                               const char *name)
{
    struct arena *arena = run->sink->arena;
    const char *relative = arena_printf(arena, "profiles/%s", path_tail(name, 1));
    const char *file_key = arena_printf(arena, "\n%s", relative),
               *row_key = arena_printf(arena, "%s\n%s", file_key, test);
    const size_t known_names = run->profiles.by_name.count;
    profile_slot(run, row_key, strlen(row_key));
    if (run->profiles.by_name.count == known_names) /* every row of a test names its profile again */
        return false;
    const struct new_profile_file *profile = *profile_slot(run, file_key, strlen(file_key));
    if (profile)
        return share_profile(run, test, profile);
    struct file file;
    struct diag fault;
    if (!sibling_find(arena, database, relative, &file))
        return skip_profile(run, test,
                            arena_printf(arena, "there is no %.200s beside the database", relative));
    profile = add_profile_if_valid(run, test, &file, &fault);
    *profile_slot(run, file_key, strlen(file_key)) = profile;
    return !profile && skip_profile(run, test, fault.text);
}

const char *lnt_profiles_notice(struct arena *arena, size_t left_out, const char *first_fault)
{
    return left_out == 1
               ? arena_printf(arena, "left out the profile of %s", first_fault)
               : arena_printf(arena, "left out %zu profiles, first that of %s", left_out, first_fault);
}

void lnt_finish_profiles(struct lnt_run *run, struct location first_left_out)
{
    const struct results *results = &run->run->results;
    struct lnt_profiles *profiles = &run->profiles;
    for (size_t i = 0; profiles->by_name.count && i < results->measurements.count; i++) {
        const char *test = run->sink->batch.tests.keys.items[results->measurements.items[i]->test].text;
        const char *mark = strstr(test, ".test:");
        const struct new_profile_file *program =
            mark ? *profile_slot(run, test, (size_t)(mark - test)) : NULL;
        if (program && !*profile_slot(run, test, strlen(test)))
            share_profile(run, test, program);
    }
    if (profiles->left_out)
        SINK_NOTICE(run->sink, first_left_out, "%s",
                    lnt_profiles_notice(run->sink->arena, profiles->left_out, profiles->first_fault));
}
