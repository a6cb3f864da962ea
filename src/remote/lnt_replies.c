#include "src/remote/lnt_replies.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "src/import/formats.h"
#include "src/import/lnt/report.h"
#include "src/model/machine.h"

/* Corrects the directions in the schema of one of LNT's own suites, and fills in missing units and display
 * names. Where such a suite leaves a direction unset, LNT reports bigger_is_better but judges otherwise. */
static void correct_built_in_schema(struct arena *arena, struct schema *schema)
{
    struct metric_definition *definitions = NEW(arena, struct metric_definition, schema->count);
    for (size_t i = 0; i < schema->count; i++) {
        const struct metric_definition *known =
            schemas_find(&(struct schemas){0}, schema->definitions[i].metric);
        definitions[i] = schema->definitions[i];
        definitions[i].bigger_is_better &= known ? known->bigger_is_better : !definitions[i].is_label;
        if (known && !*definitions[i].unit)
            definitions[i].unit = known->unit;
        if (known && text_equal(definitions[i].title, known->metric))
            definitions[i].title = known->title;
    }
    schema->definitions = definitions;
}

/* The YAML schema parser reads the reply, printed anew without the surrogate pairs that YAML lacks. */
bool lnt_read_schema_reply(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct source yaml = {.path = source->path,
                          .text = arena_copy(sink->arena, json_text(sink->arena, source->json))};
    yaml.length = strlen(yaml.text);
    if (!lnt_schema_format.read(&yaml, sink, diag))
        return false;
    if (is_one_of(sink->batch.schemas.items->suite, "nts|compile"))
        correct_built_in_schema(sink->arena, sink->batch.schemas.items);
    return true;
}

static const cJSON *find_list(const struct source *source, const char *key, struct diag *diag)
{
    const cJSON *list = json_member(source->json, key);
    if (cJSON_IsArray(list))
        return list;
    diag_set(diag, WHOLE_FILE(source->path), "the reply has no list of \"%s\"; is this an LNT server?", key);
    return NULL;
}

static bool read_id(const struct source *source, const cJSON *object, int64_t *id, struct diag *diag)
{
    double number;
    const bool is_valid = json_number(json_member(object, "id"), &number) && number >= 0 && number < 0x1p53;
    *id = is_valid ? (int64_t)number : -1;
    return (is_valid && (double)*id == number) ||
           FAIL(diag, json_locate(source, object), "expected an \"id\" that is a whole number");
}

/* For structs that start with their id. */
static int compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

bool lnt_read_machines_reply(const struct source *source, struct arena *arena,
                             struct server_machines *machines, struct diag *diag)
{
    const cJSON *list = find_list(source, "machines", diag);
    *machines = (struct server_machines){0};
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        struct server_machine *machine = PUSH(arena, machines);
        const char *name = json_string(item, "name");
        machine->server_name = arena_copy(arena, name && *name ? name : "default");
        if (!read_id(source, item, &machine->id, diag))
            return false;
    }
    sort_items(machines->items, machines->count, sizeof *machines->items, compare_ids);
    return list != NULL;
}

/* A digest of a run's entry in the list. It is a sum, as the keys may come in any sequence. */
static uint64_t entry_digest(struct arena *arena, const cJSON *run)
{
    uint64_t sum = 0;
    for (const cJSON *item = run->child; item; item = item->next) {
        const char *value = json_text(arena, item);
        if (value)
            sum += hash_bytes(hash_bytes(1, item->string, strlen(item->string) + 1), value, strlen(value));
    }
    return sum;
}

struct short_text lnt_run_listing(const struct server_run *run, const char *machine)
{
    struct short_text listing;
    snprintf(listing.text, sizeof listing.text, "%016" PRIx64,
             run->entry_digest + hash_bytes(0, machine, strlen(machine)));
    return listing;
}

bool lnt_read_machine_reply(const struct source *source, struct arena *arena, struct server_machine *machine,
                            struct diag *diag)
{
    const cJSON *list = find_list(source, "runs", diag);
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        struct server_run *run = PUSH(arena, &machine->runs);
        if (!read_id(source, item, &run->id, diag))
            return false;
        const char *order = lnt_order_label(source, arena, item), *start = json_string(item, "start_time");
        run->order = order ? order : "";
        if (!start || date_parse(start, DATE_ORDER_UNKNOWN, &run->time) != DATE_OK)
            run->time = NO_TIME;
        run->entry_digest = entry_digest(arena, item);
        run->listing = arena_copy(arena, lnt_run_listing(run, machine->name).text);
    }
    sort_items(machine->runs.items, machine->runs.count, sizeof *machine->runs.items, compare_ids);
    return list != NULL;
}

bool lnt_read_run_reply(const struct source *source, const char *suite, struct sink *sink, struct diag *diag)
{
    struct lnt_report report = {.source = source, .diag = diag, .run = {.sink = sink, .suite = suite}};
    sink->batch.source = source->path;
    sink->batch.format = "lnt";
    if (!lnt_order_label(source, sink->arena, json_member(source->json, "run")))
        return FAIL(diag, WHOLE_FILE(source->path), "the reply has no \"run\" with an order");
    return lnt_read_v2_report(&report) && lnt_report_finish(&report) && sink_finish(sink, source, diag);
}

const char *lnt_error_text(const struct source *source)
{
    static const char *const keys[] = {"msg", "message", "error"};
    const char *text = NULL;
    for (size_t i = 0; !text && i < COUNT_OF(keys); i++)
        text = json_string(source->json, keys[i]);
    return text;
}

void lnt_mark_recent(struct server_machine *machine, size_t count)
{
    struct arena arena = {0};
    const size_t total = machine->runs.count;
    struct machine sorted = {.orders = NEW(&arena, struct order, total), .order_count = total};
    struct run_entry *entries = NEW(&arena, struct run_entry, total);
    for (size_t i = 0; i < total; i++) {
        const struct server_run *run = &machine->runs.items[i];
        entries[i] = (struct run_entry){.id = (int64_t)i, .time = run->time, .format = "lnt"};
        sorted.orders[i] =
            (struct order){.id = run->id, .label = run->order, .runs = &entries[i], .run_count = 1};
    }
    machine_sort_orders(&sorted, &arena);
    for (size_t i = total - MIN(count, total); i < total; i++)
        machine->runs.items[sorted.runs[i].id].is_recent = true;
    arena_release(&arena);
}
