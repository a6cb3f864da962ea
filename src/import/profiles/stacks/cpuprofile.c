/* V8's .cpuprofile, as from `node --cpu-prof` and Chrome's DevTools: a call tree, and samples of its nodes.
 * The tree is a list of `nodes`, with times in microseconds; or in the old form nested from `head`, in
 * seconds. */
#include <math.h>
#include <string.h>

#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/stacks/stack_builder.h"
#include "src/import/text/json.h"

enum { METRIC_TIME, METRIC_SAMPLES };
enum { MICROSECOND_DECIMALS = 6 };
static const double max_number = 0x1p53;

struct node {
    const cJSON *json;
    struct node *parent;
    enum { STACK_UNKNOWN, STACK_PENDING, STACK_KNOWN } state;
    uint32_t stack;
    double samples, microseconds;
};

struct sample {
    struct node *node;
    double time; /* in microseconds */
    size_t position;
};

struct reader {
    struct source source;
    struct diag *diag;
    struct stack_builder builder;
    bool is_old_form;
    VEC(struct node) nodes;
    struct interner ids; /* a node's id has the node's index as its number */
    VEC(struct sample) samples;
    VEC(struct node *) path; /* for find_stack() */
};

static bool recognise(const struct source *source)
{
    const char *start = strstr(source->text, "\"functionName\"") ? json_find_start(source->text) : NULL;
    if (!start || *start != '{')
        return false;
    return json_find_member(start, "\"nodes\"")
               ? strstr(start, "\"callFrame\"") != NULL
               : json_find_member(start, "\"head\"") && strstr(start, "\"hitCount\"");
}

static bool fail_expected(const struct reader *reader, const cJSON *value, const char *what)
{
    return json_fail_expected(&reader->source, value, what, reader->diag);
}

static bool fail_at(const struct reader *reader, const cJSON *value, const char *what)
{
    return FAIL(reader->diag, json_locate(&reader->source, value), "%s", what);
}

static bool is_number(const cJSON *value)
{
    return value && cJSON_IsNumber(value) && fabs(value->valuedouble) <= max_number;
}

/* Fails unless the member is a list, null or missing. Sets `first` to any first item. */
static bool read_list(const struct reader *reader, const cJSON *object, const char *key, const cJSON **first)
{
    const cJSON *list = json_member(object, key);
    *first = list && cJSON_IsArray(list) ? list->child : NULL;
    return !list || cJSON_IsNull(list) || cJSON_IsArray(list) || fail_expected(reader, list, "a list");
}

/* Adds the nodes of a list and, in the old form, all their descendants. Then numbers their ids. */
static bool add_nodes(struct reader *reader)
{
    struct arena *scratch = &reader->builder.scratch;
    const cJSON *json = reader->source.json, *item;
    if (!read_list(reader, json, "nodes", &item))
        return false;
    reader->is_old_form = !item && json_member(json, "head");
    if (reader->is_old_form)
        PUSH(scratch, &reader->nodes)->json = json_member(json, "head");
    for (size_t i = 0; item || (reader->is_old_form && i < reader->nodes.count);) {
        for (; item; item = item->next)
            PUSH(scratch, &reader->nodes)->json = item;
        if (reader->is_old_form && !read_list(reader, reader->nodes.items[i++].json, "children", &item))
            return false;
    }
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const cJSON *id = json_member(reader->nodes.items[i].json, "id");
        if (!is_number(id) || intern_bytes(scratch, &reader->ids, &id->valuedouble, sizeof(double)) != i)
            return fail_at(reader, reader->nodes.items[i].json, "expected a node with an \"id\" of its own");
    }
    return reader->nodes.count || fail_at(reader, json, "expected a profile with \"nodes\" or \"head\"");
}

/* NULL on failure. */
static struct node *find_node(struct reader *reader, const cJSON *id)
{
    const size_t index =
        is_number(id) ? intern_bytes(&reader->builder.scratch, &reader->ids, &id->valuedouble, sizeof(double))
                      : SIZE_MAX;
    if (index < reader->nodes.count)
        return &reader->nodes.items[index];
    fail_expected(reader, id, "the id of a node");
    return NULL;
}

/* A node lists its children or, as in traces, names its parent. */
static bool link_node(struct reader *reader, struct node *node)
{
    const cJSON *parent = json_member(node->json, "parent"), *item;
    if ((is_number(parent) && !(node->parent = find_node(reader, parent))) ||
        !read_list(reader, node->json, "children", &item))
        return false;
    for (; item; item = item->next) {
        struct node *child = find_node(reader, reader->is_old_form ? json_member(item, "id") : item);
        if (!child)
            return false;
        if (child->parent && child->parent != node)
            return fail_at(reader, item, "this node has two parents");
        child->parent = node;
    }
    return true;
}

/* The part of a URL that is the same in any checkout: the file's name, or its path within node_modules. */
static const char *script_name(struct arena *arena, const char *url)
{
    static const char packages[] = "/node_modules/";
    char *path = arena_copy_part(arena, url, strcspn(url, "?;"));
    const char *name = NULL;
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    for (const char *at = path; (at = strstr(at, packages)); at++)
        name = at + strlen(packages);
    if (name || starts_with(path, "node:") || !strchr(path, '/'))
        return name ? name : path;
    return strrchr(path, '/') + 1;
}

/* "work.js;parse", or "work.js;(anonymous):12:5" with a line and a column that count from 1. */
static const char *node_name(struct reader *reader, const struct node *node)
{
    struct arena *scratch = &reader->builder.scratch;
    const cJSON *call_frame = json_member(node->json, "callFrame"),
                *frame = call_frame ? call_frame : node->json;
    const char *name = json_string(frame, "functionName"), *url = json_string(frame, "url");
    if (name && (!*name || text_equal(name, "(anonymous function)"))) {
        const cJSON *place[] = {json_member(frame, "lineNumber"), json_member(frame, "columnNumber")};
        name = "(anonymous)";
        for (size_t i = 0; i < COUNT_OF(place) && is_number(place[i]) && place[i]->valuedouble >= 0; i++)
            name = arena_printf(scratch, "%s:%.0f", name, place[i]->valuedouble + (call_frame != NULL));
    }
    const char *script = url ? script_name(scratch, url) : "";
    return name && *script ? arena_printf(scratch, "%s;%s", script, name) : name;
}

/* Gives the node and its ancestors their stacks. V8's root is no frame. */
static bool find_stack(struct reader *reader, struct node *node)
{
    for (; node && node->state == STACK_UNKNOWN; node = node->parent) {
        node->state = STACK_PENDING;
        *PUSH(&reader->builder.scratch, &reader->path) = node;
    }
    if (node && node->state == STACK_PENDING)
        return fail_at(reader, node->json, "this node is its own ancestor");
    for (uint32_t stack = node ? node->stack : EMPTY_STACK; reader->path.count;) {
        node = reader->path.items[--reader->path.count];
        const char *name = node_name(reader, node);
        if (!name)
            return fail_at(reader, node->json, "expected a node with a \"functionName\"");
        if ((node->parent || !text_equal(name, "(root)")) &&
            !stack_push(&reader->builder, &stack, stack_name(&reader->builder, name, strlen(name))))
            return fail_at(reader, node->json, reader->builder.error);
        node->stack = stack;
        node->state = STACK_KNOWN;
    }
    return true;
}

static int compare_samples(const void *a, const void *b)
{
    const struct sample *left = a, *right = b;
    return left->time != right->time ? COMPARE(left->time, right->time)
                                     : COMPARE(left->position, right->position);
}

/* Counts the nodes' samples. If the file has times, also lists the samples by time, as V8 may not. */
static bool read_samples(struct reader *reader, const cJSON *id)
{
    const cJSON *time;
    if (!read_list(reader, reader->source.json, reader->is_old_form ? "timestamps" : "timeDeltas", &time))
        return false;
    const bool has_times = time != NULL;
    for (double now = 0; id; id = id->next) {
        struct node *node = find_node(reader, id);
        if (!node)
            return false;
        node->samples++;
        if (!has_times)
            continue;
        if (!is_number(time))
            return time ? fail_expected(reader, time, "microseconds")
                        : fail_at(reader, id, "this sample has no time");
        now = time->valuedouble + (reader->is_old_form ? 0 : now);
        const struct sample sample = {node, now, reader->samples.count};
        *PUSH(&reader->builder.scratch, &reader->samples) = sample;
        time = time->next;
    }
    sort_items(reader->samples.items, reader->samples.count, sizeof *reader->samples.items, compare_samples);
    return true;
}

static bool read_hit_counts(struct reader *reader)
{
    for (size_t i = 0; i < reader->nodes.count; i++) {
        const cJSON *hits = json_member(reader->nodes.items[i].json, "hitCount");
        if (hits && (!is_number(hits) || hits->valuedouble < 0))
            return fail_expected(reader, hits, "a count of 0 or more");
        reader->nodes.items[i].samples = hits ? hits->valuedouble : 0;
    }
    return true;
}

/* Gives the nodes their time, and returns that of an average sample; 0 if it is unknown. A sample lasts until
 * the next, and the last one as long as the average. Samples without times share the recording's duration. */
static double divide_time(struct reader *reader)
{
    const struct sample *samples = reader->samples.items;
    const size_t count = reader->samples.count;
    if (count > 1) {
        const double mean = (samples[count - 1].time - samples[0].time) / (double)(count - 1);
        for (size_t i = 0; i < count; i++)
            samples[i].node->microseconds += i + 1 < count ? samples[i + 1].time - samples[i].time : mean;
        return mean;
    }
    const cJSON *start = json_member(reader->source.json, "startTime"),
                *end = json_member(reader->source.json, "endTime");
    const double duration = is_number(start) && is_number(end) ? end->valuedouble - start->valuedouble : 0;
    double total = 0;
    for (size_t i = 0; i < reader->nodes.count; i++)
        total += reader->nodes.items[i].samples;
    const double mean = total > 0 ? fmax(duration, 0) * (reader->is_old_form ? 1e6 : 1) / total : 0;
    for (size_t i = 0; i < reader->nodes.count; i++)
        reader->nodes.items[i].microseconds = reader->nodes.items[i].samples * mean;
    return mean;
}

static bool count_node(struct reader *reader, struct node *node)
{
    const double counts[] = {[METRIC_TIME] = node->microseconds, [METRIC_SAMPLES] = node->samples};
    if (!find_stack(reader, node))
        return false;
    for (size_t metric = 0; metric < COUNT_OF(counts); metric++) {
        if (!(counts[metric] <= max_number))
            return fail_at(reader, node->json, "the time of this node is too large");
        const struct stack_weight weight = {.count = (uint64_t)round(counts[metric])};
        if (!stack_count(&reader->builder, metric, node->stack, weight))
            return fail_at(reader, node->json, reader->builder.error);
    }
    return true;
}

static bool read_document(struct reader *reader, struct sink *sink)
{
    struct stack_builder *builder = &reader->builder;
    const cJSON *first_sample;
    if (!add_nodes(reader) || !read_list(reader, reader->source.json, "samples", &first_sample))
        return false;
    for (size_t i = 0; i < reader->nodes.count; i++)
        if (!link_node(reader, &reader->nodes.items[i]))
            return false;
    if (!(first_sample ? read_samples(reader, first_sample) : read_hit_counts(reader)))
        return false;
    const double interval = divide_time(reader);
    stack_add_metric(builder, (struct profile){.name = "time",
                                               .unit = "s",
                                               .decimals = MICROSECOND_DECIMALS,
                                               .sample_size = interval,
                                               .names_files = true});
    stack_add_metric(builder, (struct profile){.name = "samples", .sample_size = 1, .names_files = true});
    for (size_t i = 0; i < reader->nodes.count; i++)
        if (reader->nodes.items[i].samples > 0 && !count_node(reader, &reader->nodes.items[i]))
            return false;
    if (interval == 0)
        stack_drop_metric(builder, METRIC_TIME);
    stack_make_profiles(builder, METRIC_TIME, sink->arena,
                        &sink_new_profile_file(sink, &reader->source)->profile_file);
    return true;
}

/* Lines of a log may surround the document, but no second profile. */
static bool check_rest(const struct source *source, struct diag *diag)
{
    const char *second = strstr(source->json_end, "\"functionName\"");
    return !second || FAIL(diag, source_locate(source, second),
                           "the JSON is closed, yet more nodes follow; give each profile a file of its own");
}

static bool read_cpuprofile(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.source = *source, .diag = diag};
    const char *start = json_find_start(source->text);
    const bool ok = json_parse(&reader.source, start ? start : source->text, diag) &&
                    check_rest(&reader.source, diag) && read_document(&reader, sink);
    json_release(&reader.source);
    arena_release(&reader.builder.scratch);
    return ok;
}

const struct format cpuprofile_format = {
    .name = "cpuprofile",
    .summary = "V8's .cpuprofile, as from node --cpu-prof or Chrome",
    .kind = FORMAT_WRAPPED,
    .recognise = recognise,
    .read = read_cpuprofile,
    .is_profile_file = true,
};
