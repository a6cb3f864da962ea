/* Reads an LNT suite's YAML schema: its name, its metrics, and which fields of a run make up the order. */
#include <yaml.h>

#include "src/import/format.h"
#include "src/import/text/limits.h"

/* A YAML alias can expand to much text, and libyaml is slow to look aliases up. */
enum { MAX_SCHEMA_BYTES = 256 << 10 };

struct yaml_input {
    const struct source *source;
    struct arena *arena;
    struct diag *diag;
    yaml_document_t document;
};

static bool recognise(const struct source *source)
{
    const char *text = source->text;
    return find_line(text, "metrics:") &&
           (find_line(text, "format_version:") || find_line(text, "run_fields:"));
}

static struct location locate(const struct source *source, yaml_mark_t mark)
{
    return (struct location){source->path, mark.line + 1, mark.column + 1};
}

static const char *scalar_text(const yaml_node_t *node)
{
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

/* The value of `key`, in any letter case, in a mapping; NULL if `map` is no mapping or lacks the key. */
static const yaml_node_t *find_member(struct yaml_input *yaml, const yaml_node_t *map, const char *key)
{
    if (!map || map->type != YAML_MAPPING_NODE)
        return NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
         pair++) {
        const char *name = scalar_text(yaml_document_get_node(&yaml->document, pair->key));
        if (name && is_one_of(name, key))
            return yaml_document_get_node(&yaml->document, pair->value);
    }
    return NULL;
}

/* A copy of a member's scalar value; `otherwise` if the member is missing, empty, null or no scalar. */
static const char *member_text(struct yaml_input *yaml, const yaml_node_t *map, const char *key,
                               const char *otherwise)
{
    const char *text = scalar_text(find_member(yaml, map, key));
    return text && !is_one_of(text, "|~|null") ? arena_copy(yaml->arena, text) : otherwise;
}

/* Reads a member that is true or false, in any of YAML's spellings; fails on other text. Missing is false. */
static bool read_flag(struct yaml_input *yaml, const yaml_node_t *map, const char *key, bool *flag)
{
    const char *text = member_text(yaml, map, key, "false");
    *flag = is_one_of(text, "true|yes|on|1");
    return *flag || is_one_of(text, "false|no|off|0") ||
           FAIL(yaml->diag, locate(yaml->source, find_member(yaml, map, key)->start_mark),
                "expected true or false for %s, found \"%.60s\"", key, text);
}

/* The item at `index`; NULL past the end, or if `list` is no list. */
static const yaml_node_t *list_item(struct yaml_input *yaml, const yaml_node_t *list, size_t index)
{
    if (!list || list->type != YAML_SEQUENCE_NODE ||
        list->data.sequence.items.start + index >= list->data.sequence.items.top)
        return NULL;
    return yaml_document_get_node(&yaml->document, list->data.sequence.items.start[index]);
}

static bool read_metric(struct yaml_input *yaml, const yaml_node_t *node,
                        struct metric_definition *definition)
{
    const char *type = member_text(yaml, node, "type", "Real");
    definition->metric = member_text(yaml, node, "name", NULL);
    if (!definition->metric)
        return FAIL(yaml->diag, locate(yaml->source, node->start_mark), "a metric needs a name");
    if (!is_one_of(type, "Real|Integer|Status|Hash"))
        return FAIL(yaml->diag, locate(yaml->source, node->start_mark),
                    "expected a type of Real, Status or Hash, found \"%.60s\"", type);
    definition->title = member_text(yaml, node, "display_name", definition->metric);
    definition->is_label = is_one_of(type, "Status|Hash");

    /* The unit's long name, unless only the abbreviation is a known unit. */
    const char *abbreviation = member_text(yaml, node, "unit_abbrev", "");
    definition->unit = member_text(yaml, node, "unit", abbreviation);
    if (!unit_parse(yaml->arena, definition->unit).known && unit_parse(yaml->arena, abbreviation).known &&
        !text_equal(abbreviation, "b"))
        definition->unit = abbreviation;
    return read_flag(yaml, node, "bigger_is_better", &definition->bigger_is_better) &&
           read_flag(yaml, node, "ignore_same_hash", &definition->follows_binary);
}

static bool read_order_fields(struct yaml_input *yaml, const yaml_node_t *fields, struct schema *schema)
{
    struct texts names = {0};
    const yaml_node_t *node;
    for (size_t i = 0; (node = list_item(yaml, fields, i)); i++) {
        bool is_order;
        if (!read_flag(yaml, node, "order", &is_order))
            return false;
        if (is_order)
            texts_add_once(yaml->arena, &names, member_text(yaml, node, "name", ""));
    }
    schema->order_fields = texts_join(yaml->arena, &names, ",");
    return true;
}

static bool read_document(struct yaml_input *yaml, struct schema *schema)
{
    const yaml_node_t *root = yaml_document_get_root_node(&yaml->document),
                      *metrics = find_member(yaml, root, "metrics"), *node;
    schema->suite = member_text(yaml, root, "name", NULL);
    if (!schema->suite || !list_item(yaml, metrics, 0))
        return FAIL(yaml->diag, source_locate(yaml->source, yaml->source->text),
                    "an LNT schema needs a name and a list of metrics");
    VEC(struct metric_definition) definitions = {0};
    for (size_t i = 0; (node = list_item(yaml, metrics, i)); i++)
        if (!read_metric(yaml, node, PUSH(yaml->arena, &definitions)))
            return false;
    schema->definitions = definitions.items;
    schema->count = definitions.count;
    return read_order_fields(yaml, find_member(yaml, root, "run_fields"), schema);
}

static void start_parser(yaml_parser_t *parser, const struct source *source)
{
    if (!yaml_parser_initialize(parser))
        out_of_memory();
    yaml_parser_set_input_string(parser, (const unsigned char *)source->text, source->length);
}

/* Checks size, depth and the lengths of names in a pass of its own, as libyaml has no limits and takes time
 * with the square of the depth. Syntax errors are left for the next pass. */
static bool check_limits(const struct source *source, struct diag *diag)
{
    if (source->length > MAX_SCHEMA_BYTES)
        return FAIL(diag, source_locate(source, source->text + MAX_SCHEMA_BYTES),
                    "larger than the limit of %d KiB for a schema", MAX_SCHEMA_BYTES >> 10);
    yaml_parser_t parser;
    yaml_event_t event;
    start_parser(&parser, source);
    bool ok = true;
    for (int32_t depth = 0; ok && yaml_parser_parse(&parser, &event) && event.type;
         yaml_event_delete(&event)) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        const char *text = event.type == YAML_SCALAR_EVENT ? (const char *)event.data.scalar.value : NULL;
        ok = depth <= MAX_NESTING_DEPTH ? check_name_length(source, text, MAX_NAME_BYTES, diag)
                                        : fail_too_deep(locate(source, event.start_mark), diag);
    }
    yaml_parser_delete(&parser);
    return ok;
}

static bool read_schema(const struct source *source, struct sink *sink, struct diag *diag)
{
    if (!check_limits(source, diag))
        return false;
    struct yaml_input yaml = {.source = source, .arena = sink->arena, .diag = diag};
    yaml_parser_t parser;
    start_parser(&parser, source);
    bool ok = yaml_parser_load(&parser, &yaml.document);
    if (ok) {
        ok = read_document(&yaml, PUSH(sink->arena, &sink->batch.schemas));
        yaml_document_delete(&yaml.document);
    } else {
        diag_set(diag, locate(source, parser.problem_mark), "not valid YAML: %s",
                 parser.problem ? parser.problem : "too large");
    }
    yaml_parser_delete(&parser);
    return ok;
}

const struct format lnt_schema_format = {
    .name = "lnt-schema",
    .summary = "an LNT suite's YAML schema: display names, units and directions",
    .recognise = recognise,
    .read = read_schema,
};
