/* The files that hold runs of Intel's SYCL benchmarks: a run file, which is JSON inside a JSON string, and
 * the dashboard's data.json and data.js. */
#include <string.h>

#include "src/import/harnesses/sycl/run.h"

/* The value that a script assigns to the variable at the start of a line, or NULL. */
static const char *find_assignment(const char *text, const char *variable)
{
    static const char *const declarators[] = {"const ", "let ", "var ", "window."};
    for (const char *line = text; *line; line = next_line(line)) {
        const char *at = line + strspn(line, " \t");
        for (size_t i = 0; i < COUNT_OF(declarators); i++)
            at += starts_with(at, declarators[i]) ? strlen(declarators[i]) : 0;
        if (starts_with(at, variable) && *(at = skip_blanks(at + strlen(variable))) == '=')
            return skip_blanks(at + 1);
    }
    return NULL;
}

static bool starts_document(const char *at)
{
    if (*at == '[')
        at = skip_blanks(at + 1);
    return starts_with(at, "\"{") || starts_with(at, "\"[{") || (*at == '{' && *skip_blanks(at + 1) == '"');
}

/* Like json_find_start(), but a document may be encoded as a string. */
static const char *find_document(const char *text)
{
    for (const char *at = text; (at = find_line_opening(at, "{[\"")); at = next_line(at))
        if (starts_document(at))
            return at;
    return NULL;
}

static bool is_run(const cJSON *value)
{
    const cJSON *results = json_member(value, "results");
    return cJSON_IsArray(results) && (results->child ? json_member(results->child, "lower_is_better") != NULL
                                                     : json_member(value, "git_hash") != NULL);
}

/* The runs of a dashboard, or NULL if the document is none. */
static const cJSON *list_of_runs(const cJSON *document)
{
    const cJSON *runs = json_member(document, "benchmarkRuns");
    runs = runs ? runs : json_member(document, "runs");
    return cJSON_IsArray(runs) ? runs : cJSON_IsArray(document) ? document : NULL;
}

static bool recognise(const struct source *source)
{
    const char *start = find_document(source->text);
    if (start && starts_with(start, "\"{\\\"results\\\": [{\\\"label\\\""))
        return true; /* even if it is cut off */
    if (!strstr(source->text, "lower_is_better") && !strstr(source->text, "git_hash") &&
        !strstr(source->text, "benchmarkRuns"))
        return false;
    if (find_assignment(source->text, "benchmarkRuns"))
        return true;
    if (start && *skip_blanks(start + (*start == '[')) == '"')
        return strstr(start, "\\\"results\\\"") != NULL;

    struct source copy = *source;
    struct diag unused;
    copy.json = NULL;
    if (!start || !json_parse(&copy, start, &unused))
        return false;
    const cJSON *runs = list_of_runs(copy.json);
    const bool found = json_member(copy.json, "benchmarkRuns") || is_run(runs ? runs->child : copy.json);
    json_release(&copy);
    return found;
}

static void replace_descriptions(struct sycl_reader *reader, const cJSON *metadata)
{
    reader->described = (struct interner){0};
    reader->descriptions.count = 0;
    for (const cJSON *item = first_child(metadata); item && item->string; item = item->next)
        if (intern(reader->sink->arena, &reader->described, item->string) == reader->descriptions.count)
            *PUSH(reader->sink->arena, &reader->descriptions) = item;
}

static bool read_document(struct sycl_reader *reader, const struct source *source, const cJSON *value);

/* Reads the JSON in a string. Positions in messages count in the decoded text, and the path says so. */
static bool read_encoded(struct sycl_reader *reader, const struct source *outer, char *text)
{
    struct source inner = {
        .path = arena_printf(reader->sink->arena, "%s (decoded)", outer->path),
        .text = text,
        .length = strlen(text),
        .options = outer->options,
    };
    const bool ok = json_parse(&inner, text, reader->diag) && read_document(reader, &inner, inner.json) &&
                    (!*skip_blanks(inner.json_end) ||
                     FAIL(reader->diag, source_locate(&inner, inner.json_end), "text follows the run"));
    json_release(&inner);
    return ok;
}

static bool read_run(struct sycl_reader *reader, const struct source *source, const cJSON *run)
{
    char *encoded = cJSON_GetStringValue(run);
    return encoded ? read_encoded(reader, source, encoded) : sycl_read_run(reader, source, run);
}

struct dated_run {
    struct run *run;
    size_t position; /* in the file */
};

/* By date. Of equal dates the later in the file is the older, as dashboards list the newest first. */
static int compare_oldest_first(const void *a, const void *b)
{
    const struct dated_run *left = a, *right = b;
    const int sign = COMPARE(left->run->time, right->run->time);
    return sign ? sign : COMPARE(right->position, left->position);
}

/* Reads a list of runs, and sorts them oldest first. */
static bool read_runs(struct sycl_reader *reader, const struct source *source, const cJSON *list)
{
    struct batch *batch = &reader->sink->batch;
    const size_t first = batch->runs.count;
    if (!cJSON_IsArray(list))
        return json_fail_expected(source, list, "a list of runs", reader->diag);
    if (!list->child)
        return FAIL(reader->diag, json_locate(source, list), "the dashboard has no runs");
    for (const cJSON *run = list->child; run; run = run->next)
        if (!read_run(reader, source, run))
            return false;

    const size_t count = batch->runs.count - first;
    struct dated_run *dated = NEW(reader->sink->arena, struct dated_run, count);
    for (size_t i = 0; i < count; i++)
        dated[i] = (struct dated_run){batch->runs.items[first + i], i};
    sort_items(dated, count, sizeof *dated, compare_oldest_first);
    for (size_t i = 0; i < count; i++)
        batch->runs.items[first + i] = dated[i].run;
    return true;
}

static bool read_document(struct sycl_reader *reader, const struct source *source, const cJSON *value)
{
    const cJSON *runs = list_of_runs(value), *metadata = json_member(value, "benchmarkMetadata");
    if (!runs)
        return read_run(reader, source, value);
    replace_descriptions(reader, metadata ? metadata : json_member(value, "metadata"));
    const bool ok = read_runs(reader, source, runs);
    replace_descriptions(reader, NULL);
    return ok;
}

/* Reads the runs and the metadata of data.js. Its other statements need not be JSON, and are not parsed. */
static bool read_script(struct sycl_reader *reader, struct source *source, const char *runs_at)
{
    struct source metadata = *source;
    const char *metadata_at = find_assignment(source->text, "benchmarkMetadata");
    bool ok = json_parse(source, runs_at, reader->diag) &&
              (!metadata_at || json_parse(&metadata, metadata_at, reader->diag));
    replace_descriptions(reader, metadata.json);
    ok = ok && read_runs(reader, source, source->json);
    json_release(&metadata);
    return ok;
}

static bool parse_document(struct source *source, const char *start, struct diag *diag)
{
    if (json_parse(source, start, diag))
        return true;
    return *start == '"' &&
           FAIL(diag, source_locate(source, start),
                "the string that holds the run is damaged or not closed; was the file cut off?");
}

/* Reads each JSON document, as after `cat *.json`. Other text between them is skipped, with a notice. */
static bool read_documents(struct sycl_reader *reader, struct source *source)
{
    const char *rest = source->text, *skipped = NULL, *start = find_document(rest);
    if (!start)
        return FAIL(reader->diag, source_locate(source, rest), "expected a SYCL run or dashboard");
    for (; start; start = find_document(rest)) {
        skipped = !skipped && skip_blanks(rest) < start ? skip_blanks(rest) : skipped;
        if (!parse_document(source, start, reader->diag) || !read_document(reader, source, source->json))
            return false;
        rest = skip_blanks(source->json_end);
        if (*rest && strchr(",}]", *rest))
            return FAIL(reader->diag, source_locate(source, rest),
                        "the JSON is closed, yet it goes on; is there a bracket too many?");
    }
    if (skipped || *rest)
        SINK_NOTICE(reader->sink, source_locate(source, skipped ? skipped : rest),
                    "skipped text that is not part of the JSON");
    return true;
}

static bool read_sycl(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct sycl_reader reader = {.path = source->path, .sink = sink, .diag = diag};
    struct source copy = *source;
    copy.json = NULL;
    const char *runs_at = find_assignment(source->text, "benchmarkRuns");
    const bool ok = runs_at ? read_script(&reader, &copy, runs_at) : read_documents(&reader, &copy);
    json_release(&copy);
    return ok;
}

const struct format sycl_format = {
    .name = "sycl",
    .summary = "Intel SYCL benchmarks: run files, data.json and data.js",
    .kind = FORMAT_WRAPPED,
    .recognise = recognise,
    .read = read_sycl,
};
