#include "src/import/lnt/profiles.h"

#include <string.h>

#include "src/base/base64.h"
#include "src/import/files/siblings.h"
#include "src/import/lnt/fields.h"
#include "src/import/profiles/lnt_profile.h"

enum { SHARED_LIMIT = 256 << 20 }; /* bytes that a run stores again, for further tests of one profile */

/* Valid until the next call. */
static const struct new_profile_file **profile_named(struct lnt_run *run, const char *name, size_t length)
{
    struct lnt_profiles *profiles = &run->profiles;
    const uint32_t number = intern_bytes(run->sink->arena, &profiles->names, name, length);
    if (number == profiles->by_name.count)
        *PUSH(run->sink->arena, &profiles->by_name) = NULL;
    return &profiles->by_name.items[number];
}

static bool leave_out(struct lnt_run *run, const char *test, const char *fault)
{
    if (!run->profiles.left_out)
        run->profiles.first_fault = arena_printf(run->sink->arena, "\"%.200s\": %s", test, fault);
    return !run->profiles.left_out++;
}

static const struct new_profile_file *attach(struct lnt_run *run, const char *test,
                                             struct new_profile_file model)
{
    struct arena *arena = run->sink->arena;
    struct new_profile_file *new_profile_file = NEW(arena, struct new_profile_file, 1);
    *new_profile_file = model;
    new_profile_file->entry.test = arena_copy(arena, test);
    *PUSH(arena, &run->sink->batch.new_profile_files) = new_profile_file;
    return *profile_named(run, test, strlen(test)) = new_profile_file;
}

static bool share(struct lnt_run *run, const char *test, const struct new_profile_file *new_profile_file)
{
    run->profiles.shared_bytes += new_profile_file->size;
    if (run->profiles.shared_bytes > SHARED_LIMIT)
        return leave_out(run, test, "the tests that share profiles have reached the limit of 256 MiB");
    attach(run, test, *new_profile_file);
    return false;
}

/* A run may have thousands, so only the bytes stay, and of the profile what its entry needs. */
static const struct new_profile_file *take(struct lnt_run *run, const char *test, const struct file *file,
                                           struct diag *fault)
{
    struct arena scratch = {0};
    struct profile_file whole = {0}, outline = {0};
    const bool ok = lnt_profile_read(&scratch, file->path, file->bytes, file->size, &whole, fault);
    if (ok)
        *PUSH(run->sink->arena, &outline.profiles) = (struct profile){
            .kind = PROFILE_INSTRUCTIONS, .functions.count = whole.profiles.items->functions.count};
    arena_release(&scratch);
    const struct new_profile_file model = {.entry.format = LNT_PROFILE_FORMAT,
                                           .profile_file = outline,
                                           .bytes = file->bytes,
                                           .size = file->size,
                                           .run = run->run};
    return ok ? attach(run, test, model) : NULL;
}

bool lnt_embed_profile(struct lnt_run *run, const char *test, const char *encoded)
{
    struct file file = {0};
    struct diag fault;
    file.bytes = encoded ? base64_decode(run->sink->arena, encoded, &file.size) : NULL;
    if (!file.bytes)
        return leave_out(run, test, "it is not base64");
    return file.size && !take(run, test, &file, &fault) && leave_out(run, test, fault.text);
}

/* Every row of a test names its profile again. */
bool lnt_fetch_profile(struct lnt_run *run, const char *test, const struct file *database, const char *name)
{
    struct arena *arena = run->sink->arena;
    const char *relative = arena_printf(arena, "profiles/%s", path_tail(name, 1));
    const char *file_key = arena_printf(arena, "\n%s", relative),
               *row_key = arena_printf(arena, "%s\n%s", file_key, test);
    const size_t known_names = run->profiles.by_name.count;
    profile_named(run, row_key, strlen(row_key));
    if (run->profiles.by_name.count == known_names)
        return false;
    const struct new_profile_file *new_profile_file = *profile_named(run, file_key, strlen(file_key));
    if (new_profile_file)
        return share(run, test, new_profile_file);
    struct file file;
    struct diag fault;
    if (!nearby_find(arena, database, relative, &file))
        return leave_out(run, test, arena_printf(arena, "there is no %.200s beside the database", relative));
    new_profile_file = take(run, test, &file, &fault);
    *profile_named(run, file_key, strlen(file_key)) = new_profile_file;
    return !new_profile_file && leave_out(run, test, fault.text);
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
            mark ? *profile_named(run, test, (size_t)(mark - test)) : NULL;
        if (program && !*profile_named(run, test, strlen(test)))
            share(run, test, program);
    }
    if (profiles->left_out)
        SINK_NOTICE(run->sink, first_left_out, "%s",
                    lnt_profiles_notice(run->sink->arena, profiles->left_out, profiles->first_fault));
}
