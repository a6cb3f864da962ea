#include "src/import/harnesses/asv/suite.h"

#include "src/import/files/siblings.h"

#define BENCHMARKS_FILE "benchmarks.json"
#define CONFIGURATION_FILE "asv.conf.json"

/* The folder that holds `file`, as a file whose siblings can be found. */
static struct file parent_of(struct arena *arena, const struct file *file)
{
    return (struct file){.path = containing_folder(arena, file, file->path),
                         .is_on_disk = file->is_on_disk,
                         .archive = file->archive};
}

/* The text of the file `name` beside `file`. Its `text` is NULL if there is none. */
static struct source load_sibling(struct arena *arena, const struct file *file, const char *name,
                                  const struct import_options *options)
{
    struct source source = {.path = name, .options = options};
    struct file found;
    struct diag unused;
    if (!sibling_find(arena, file, name, &found) ||
        !source_decode(&source, arena, found.bytes, found.size, &unused))
        source.text = NULL;
    return source;
}

static const char *copy_string(struct arena *arena, const cJSON *object, const char *key)
{
    const char *text = json_string(object, key);
    return text ? arena_copy(arena, text) : NULL;
}

static void add_benchmarks(struct arena *arena, struct asv_suite *suite, const cJSON *document)
{
    for (const cJSON *item = first_child(document); item && item->string; item = item->next) {
        if (intern(arena, &suite->names, item->string) < suite->benchmarks.count)
            continue;
        struct asv_benchmark benchmark = {.type = copy_string(arena, item, "type"),
                                          .unit = copy_string(arena, item, "unit"),
                                          .version = copy_string(arena, item, "version")};
        for (const cJSON *name = first_child(json_member(item, "param_names")); name && cJSON_IsString(name);
             name = name->next)
            *PUSH(arena, &benchmark.parameter_names) = arena_copy(arena, name->valuestring);
        *PUSH(arena, &suite->benchmarks) = benchmark;
    }
}

/* The configuration is not parsed, since it may have comments and trailing commas. */
static const char *find_commit_url(struct arena *arena, char *configuration)
{
    cJSON_Minify(configuration);
    const char *url = *configuration == '{' ? json_find_member(configuration, "\"show_commit_url\"") : NULL;
    const size_t length = url && *url == '"' ? strcspn(url + 1, "\"") : 0;
    return length ? arena_copy_part(arena, url + 1, length) : NULL;
}

const struct asv_suite *asv_suite_of(struct arena *arena, const struct file *file,
                                     const struct import_options *options)
{
    if (file->shared)
        return file->shared;
    struct asv_suite *suite = NEW(arena, struct asv_suite, 1);
    struct arena scratch = {0};
    struct diag unused;
    const struct file machine = parent_of(&scratch, file), results = parent_of(&scratch, &machine),
                      above = parent_of(&scratch, &results);
    struct source benchmarks = load_sibling(&scratch, &machine, BENCHMARKS_FILE, options);
    if (benchmarks.text && json_parse(&benchmarks, benchmarks.text, &unused))
        add_benchmarks(arena, suite, benchmarks.json);
    json_release(&benchmarks);

    const bool is_hidden = text_equal(path_tail(above.path, 1), ".asv"); /* as in .asv/results */
    char *configuration =
        load_sibling(&scratch, is_hidden ? &above : &results, CONFIGURATION_FILE, options).text;
    suite->commit_url = configuration ? find_commit_url(arena, configuration) : NULL;
    arena_release(&scratch);
    return suite;
}

struct asv_benchmark asv_suite_find(const struct asv_suite *suite, const char *name)
{
    const int64_t number = intern_find(&suite->names, name);
    return number < 0 ? (struct asv_benchmark){0} : suite->benchmarks.items[number];
}

static bool describes_machine(struct arena *arena, struct file file)
{
    struct diag unused;
    if (!text_equal(path_tail(file.path, 1), "machine.json") || !file_load_into_arena(arena, &file, &unused))
        return false;
    const char *object = strchr(arena_copy_part(arena, file.bytes, file.size), '{');
    return object && json_find_member(object, "\"machine\"") && json_find_member(object, "\"version\"") &&
           !json_find_member(object, "\"results\"");
}

void asv_claim_files(struct file_list *files, const struct import_options *options)
{
    struct arena arena = {0};
    struct interner folders = {0};              /* of results, each with a folder for each machine */
    VEC(const struct asv_suite *) suites = {0}; /* by folder */
    for (size_t i = 0; i < files->count; i++) {
        struct file *file = &files->items[i];
        file->is_claimed |= text_equal(path_tail(file->path, 1), CONFIGURATION_FILE);
        if (!describes_machine(&arena, *file))
            continue;
        file->is_claimed = true;
        const struct file machine = parent_of(&arena, file);
        if (intern(&arena, &folders, parent_of(&arena, &machine).path) == suites.count)
            *PUSH(&arena, &suites) = asv_suite_of(files->shared_arena, file, options);
    }
    for (size_t i = 0; suites.count && i < files->count; i++) {
        struct file *file = &files->items[i];
        const struct file folder = parent_of(&arena, file);
        const int64_t number = intern_find(&folders, parent_of(&arena, &folder).path);
        file->shared = number < 0 ? file->shared : suites.items[number];
        file->is_claimed |=
            text_equal(path_tail(file->path, 1), BENCHMARKS_FILE) && intern_find(&folders, folder.path) >= 0;
    }
    arena_release(&arena);
}
