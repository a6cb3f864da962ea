/* BenchmarkDotNet writes each class's report in several forms, all into one folder. Such a folder is one run,
 * for which the fullest form of each report is read. */
#include "src/import/files/siblings.h"
#include "src/import/harnesses/dotnet/cases.h"
#include "src/import/harnesses/dotnet/forms.h"

/* What follows the class in the names of files, fullest form first. */
static const char *const endings[] = {
    "-report-full.json",
    "-report-full-compressed.json",
    "-report.json",
    "-report-brief.json",
    "-report-brief-compressed.json",
    "-report.csv",
    "-report-github.md",
    "-report-default.md",
    "-report-console.md",
    "-report-stackoverflow.md",
};

static bool load_text(struct source *source, struct arena *arena, struct file *file, struct diag *diag)
{
    source->path = file->path;
    source->file = file;
    return file_load_into_arena(arena, file, diag) &&
           source_decode(source, arena, file->bytes, file->size, diag);
}

static bool read_chained_file(struct harness harness, struct file file)
{
    struct arena arena = {0};
    struct source source = {.options = harness.source->options};
    harness = (struct harness){&source, harness.sink, harness.diag, .run = harness.run};
    const bool ok = load_text(&source, &arena, &file, harness.diag) &&
                    (ends_with(file.path, ".json")
                         ? json_parse(&source, source.text, harness.diag) && dotnet_read_json(&harness)
                         : dotnet_read_tables(&harness));
    json_release(&source);
    arena_release(&arena);
    return ok;
}

/* The documents of one file are one run too, as after `cat *.json`. */
static bool read_reports(const struct source *first, struct sink *sink, struct diag *diag)
{
    const bool is_first_document = !sink->batch.runs.count;
    struct harness harness = {first, sink, diag,
                              .run = is_first_document ? sink_add_run(sink, NULL, NULL)
                                                       : sink->batch.runs.items[0]};
    if (first->file->starts_chain)
        sink->batch.source = containing_folder(sink->arena, first->file, first->path);
    bool ok = first->json ? dotnet_read_json(&harness) : dotnet_read_tables(&harness);
    for (const struct file *next = first->file->next; ok && is_first_document && next; next = next->next)
        ok = read_chained_file(harness, *next);
    return ok;
}

/* The path up to the first "-" of the file's name: the same for all files about one class. */
static const char *stem_of(struct arena *arena, const char *path)
{
    const char *name = path_tail(path, 1);
    return arena_copy_part(arena, path, (size_t)(name - path) + strcspn(name, "-"));
}

/* Whether the file is a report that still has its class's name, as the title of a JSON report shows. */
static bool is_original_report(struct file file, const struct import_options *options)
{
    struct arena arena = {0};
    struct source source = {.options = options};
    struct diag unused;
    const char *type = dotnet_class_of_report(&arena, file.path);
    bool is_original = type && load_text(&source, &arena, &file, &unused);
    if (is_original && ends_with(file.path, ".json")) {
        const char *object = skip_blanks(source.text);
        const char *title = *object == '{' ? json_find_member(object, "\"Title\"") : NULL;
        is_original = title && *title == '"' && starts_with(title + 1, type) &&
                      json_find_member(object, "\"HostEnvironmentInfo\"");
    } else if (is_original) {
        is_original = dotnet_is_csv(&source) || dotnet_is_markdown(&source);
    }
    arena_release(&arena);
    return is_original;
}

struct chains {
    struct arena arena;
    struct interner stems, folders;
    VEC(struct file *) ends; /* by folder */
    bool *has_file;          /* by the file's index */
};

/* Appends the file to the chain of its folder, so that reading the first reads all. */
static void chain_file(struct chains *chains, struct file *file)
{
    struct arena *arena = &chains->arena;
    const uint32_t number = intern(arena, &chains->folders, containing_folder(arena, file, file->path));
    file->is_claimed = number < chains->ends.count;
    file->starts_chain = !file->is_claimed;
    if (file->is_claimed)
        chains->ends.items[number]->next = file;
    else
        PUSH(arena, &chains->ends);
    chains->ends.items[number] = file;
}

/* Whether the file is another form of a chained report, or a log beside the folder "results" that has them.
 */
static bool is_by_product(struct chains *chains, const struct file *file)
{
    struct arena *arena = &chains->arena;
    const char *stem = stem_of(arena, file->path), *rest = file->path + strlen(stem);
    if (ends_with(rest, ".log"))
        return intern_find(&chains->folders, arena_printf(arena, "%s/results",
                                                          containing_folder(arena, file, file->path))) >= 0;
    return intern_find(&chains->stems, stem) >= 0 &&
           (find_word(rest, endings, COUNT_OF(endings)) >= 0 ||
            is_one_of(rest, "-report.html|-report-atlassian.md|-measurements.csv|-asm.md"));
}

static void claim_files(struct file_list *files, const struct import_options *options)
{
    struct chains chains = {0};
    chains.has_file = NEW(&chains.arena, bool, files->count);
    for (size_t form = 0; form < COUNT_OF(endings); form++)
        for (size_t i = 0; i < files->count; i++) {
            struct file *file = &files->items[i];
            if (!text_equal(strchr(path_tail(file->path, 1), '-'), endings[form]))
                continue;
            const char *stem = stem_of(&chains.arena, file->path);
            if (intern_find(&chains.stems, stem) >= 0 || !is_original_report(*file, options))
                continue;
            intern(&chains.arena, &chains.stems, stem);
            chains.has_file[i] = true;
            chain_file(&chains, file);
        }
    for (size_t i = 0; chains.ends.count && i < files->count; i++)
        files->items[i].is_claimed |= !chains.has_file[i] && is_by_product(&chains, &files->items[i]);
    arena_release(&chains.arena);
}

const struct format dotnet_format = {
    .name = "benchmarkdotnet",
    .summary = "BenchmarkDotNet's JSON, or its results folder",
    .kind = FORMAT_JSON,
    .recognise = dotnet_is_json,
    .read = read_reports,
    .claim_files = claim_files,
};

const struct format dotnet_csv_format = {
    .name = "benchmarkdotnet-csv",
    .summary = "BenchmarkDotNet's CSV report",
    .kind = FORMAT_TEXT,
    .recognise = dotnet_is_csv,
    .read = read_reports,
};

const struct format dotnet_markdown_format = {
    .name = "benchmarkdotnet-markdown",
    .summary = "BenchmarkDotNet's Markdown report or console output",
    .kind = FORMAT_TEXT,
    .recognise = dotnet_is_markdown,
    .read = read_reports,
};
