/* pprof's profile.proto, as from Go and gperftools. Its parts may come in any sequence, so a first pass
 * indexes the tables, and a second reads the samples. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/pprof/frame_filter.h"
#include "src/import/profiles/pprof/protobuf.h"
#include "src/import/profiles/pprof/sample_types.h"

/* The field numbers of each message. */
enum {
    FIELD_SAMPLE_TYPE = 1,
    FIELD_SAMPLE,
    FIELD_MAPPING,
    FIELD_LOCATION,
    FIELD_FUNCTION,
    FIELD_STRING,
    FIELD_DROP_FRAMES,
    FIELD_KEEP_FRAMES,
    FIELD_PERIOD_TYPE = 11,
    FIELD_PERIOD,
    FIELD_DEFAULT_SAMPLE_TYPE = 14,
    FIELD_COUNT,
    MAX_FIELD_NUMBER = 30, /* leaves room for later versions */
};
enum { TYPE_NAME = 1, TYPE_UNIT = 2 };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUES = 2 };
enum { RECORD_ID = 1, MAPPING_FILE = 5, LOCATION_MAPPING = 2, LOCATION_LINE = 4, LINE_FUNCTION = 1 };
enum { FUNCTION_NAME = 2, FUNCTION_SYSTEM_NAME = 3 };

/* Shared strings and inlining let a small file stand for a huge profile. The expansion counts each use of a
 * byte of a string, each frame of a sample, and each frame of each sample type's call tree. */
enum { MAX_INLINED_FRAMES = 1000, MAX_TREE_FRAMES = 40000000 };
enum { FREE_EXPANSION = 1 << 20, MAX_EXPANSION_PER_BYTE = 32 };

/* A mapping, a function or a location. */
struct record {
    uint64_t id;
    struct protobuf message;
    uint32_t name;          /* of a mapping or a function, in the builder */
    uint32_t first, frames; /* of a location: its range in `frame_names`, the innermost first */
    uint32_t dropped;       /* how many of its innermost frames the filter drops; a function has one frame */
};

struct records VEC_OF(struct record);

struct reader {
    const struct source *source;
    struct diag *diag;
    const uint8_t *damage;
    uint64_t expansion;
    struct stack_builder builder;
    struct protobuf_field last[FIELD_COUNT]; /* by number: the last such field of the profile */
    struct texts strings;
    struct records type_records, mappings, functions, locations;
    VEC(uint32_t) frame_names;
    struct sample_types types;
    bool is_negative[MAX_SAMPLE_TYPES];
    struct frame_filter filter;
    VEC(const struct record *) stack; /* the current sample's locations, the innermost first */
};

static struct protobuf whole_file(const struct source *source, const uint8_t **damage)
{
    const uint8_t *bytes = (const uint8_t *)source->text;
    return (struct protobuf){bytes, bytes + source->length, damage};
}

/* The format has no magic number. Up to any damage, there must be a sample type, and a sample or the empty
 * first string. Other files fail within a few bytes. */
static bool recognise(const struct source *source)
{
    const uint8_t *damage = NULL;
    struct protobuf file = whole_file(source, &damage);
    bool has_type = false, has_more = false;
    for (struct protobuf_field field; !(has_type && has_more) && protobuf_next_field(&file, &field);) {
        const bool is_empty = field.content.at == field.content.end;
        if (field.number > MAX_FIELD_NUMBER || (field.number <= FIELD_STRING && field.type != WIRE_BYTES))
            return false;
        if (field.number == FIELD_SAMPLE_TYPE && (is_empty || *field.content.at != TYPE_NAME << 3))
            return false;
        has_type |= field.number == FIELD_SAMPLE_TYPE;
        has_more |= field.number == FIELD_SAMPLE || (field.number == FIELD_STRING && is_empty);
    }
    return has_type && has_more;
}

/* Fails with the offset of `at`. Damage is the likelier cause, so it is reported instead if any was met. */
static bool fail_at(const struct reader *reader, const uint8_t *at, const char *what)
{
    return FAIL(reader->diag, WHOLE_FILE(reader->source->path), "at byte %td: %s",
                (const char *)(reader->damage ? reader->damage : at) - reader->source->text,
                reader->damage ? "not a whole protobuf field; was the file cut off?" : what);
}

static bool check_undamaged(const struct reader *reader)
{
    return !reader->damage || fail_at(reader, NULL, NULL);
}

static bool fail_missing(struct reader *reader, struct protobuf user, const char *what, uint64_t id)
{
    return fail_at(reader, user.at,
                   arena_printf(&reader->builder.scratch,
                                "the profile has no %s %" PRIu64 "; was the file cut off?", what, id));
}

static bool add_expansion(struct reader *reader, struct protobuf cause, size_t amount)
{
    reader->expansion += amount;
    return reader->expansion <= FREE_EXPANSION + MAX_EXPANSION_PER_BYTE * (uint64_t)reader->source->length ||
           fail_at(reader, cause.at, "too many frames or names for a file of this size");
}

static int compare_records(const void *a, const void *b)
{
    return COMPARE(((const struct record *)a)->id, ((const struct record *)b)->id);
}

static bool sort_records(const struct reader *reader, struct records *records)
{
    sort_items(records->items, records->count, sizeof *records->items, compare_records);
    for (size_t i = 1; i < records->count; i++)
        if (records->items[i].id == records->items[i - 1].id)
            return fail_at(reader, records->items[i].message.at,
                           "an id is used twice; give each profile a file of its own");
    return true;
}

/* NULL if there is no such record. Ids usually count from 1. */
static const struct record *find_record(const struct records *records, uint64_t id)
{
    if (id - 1 < records->count && records->items[id - 1].id == id)
        return &records->items[id - 1];
    return records->count ? bsearch(&(struct record){.id = id}, records->items, records->count,
                                    sizeof *records->items, compare_records)
                          : NULL;
}

static bool index_tables(struct reader *reader)
{
    struct arena *scratch = &reader->builder.scratch;
    struct records *const tables[FIELD_COUNT] = {[FIELD_SAMPLE_TYPE] = &reader->type_records,
                                                 [FIELD_MAPPING] = &reader->mappings,
                                                 [FIELD_LOCATION] = &reader->locations,
                                                 [FIELD_FUNCTION] = &reader->functions};
    struct protobuf file = whole_file(reader->source, &reader->damage);
    const uint8_t *start = file.at;
    for (struct protobuf_field field; protobuf_next_field(&file, &field);) {
        const struct protobuf content = field.content;
        if (field.number >= FIELD_COUNT)
            continue;
        reader->last[field.number] = field;
        if (tables[field.number])
            *PUSH(scratch, tables[field.number]) =
                (struct record){protobuf_value(content, RECORD_ID), .message = content};
        if (field.number == FIELD_STRING)
            *PUSH(scratch, &reader->strings) =
                arena_copy_part(scratch, (const char *)content.at, (size_t)(content.end - content.at));
    }
    if (!reader->strings.count || *reader->strings.items[0])
        return fail_at(reader, start, "expected a pprof profile with its strings; was the file cut off?");
    return check_undamaged(reader) && sort_records(reader, &reader->mappings) &&
           sort_records(reader, &reader->functions) && sort_records(reader, &reader->locations);
}

static bool find_string(struct reader *reader, struct protobuf user, uint64_t index, const char **text)
{
    *text = index < reader->strings.count ? reader->strings.items[index] : "";
    return index < reader->strings.count ? add_expansion(reader, user, strlen(*text))
                                         : fail_missing(reader, user, "string", index);
}

static bool read_string(struct reader *reader, struct protobuf message, uint64_t field, const char **text)
{
    return find_string(reader, message, protobuf_value(message, field), text);
}

static bool read_profile_string(struct reader *reader, uint64_t field, const char **text)
{
    return find_string(reader, reader->last[field].content, reader->last[field].value, text);
}

static bool read_value_type(struct reader *reader, struct protobuf message, struct value_type *type)
{
    return read_string(reader, message, TYPE_NAME, &type->name) &&
           read_string(reader, message, TYPE_UNIT, &type->unit);
}

static bool read_sample_types(struct reader *reader, struct arena *arena)
{
    struct sample_types *types = &reader->types;
    if (!reader->type_records.count || reader->type_records.count > MAX_SAMPLE_TYPES)
        return FAIL(reader->diag, WHOLE_FILE(reader->source->path), "has %zu sample types; expected 1 to %d",
                    reader->type_records.count, MAX_SAMPLE_TYPES);
    types->count = reader->type_records.count;
    types->period = reader->last[FIELD_PERIOD].value;
    for (size_t i = 0; i < types->count; i++)
        if (!read_value_type(reader, reader->type_records.items[i].message, &types->items[i].written))
            return false;
    if (!read_value_type(reader, reader->last[FIELD_PERIOD_TYPE].content, &types->period_type))
        return false;
    sample_types_add_metrics(types, arena, &reader->builder);
    return true;
}

static bool open_filter(struct reader *reader, struct sink *sink)
{
    const char *drop, *keep;
    if (!read_profile_string(reader, FIELD_DROP_FRAMES, &drop) ||
        !read_profile_string(reader, FIELD_KEEP_FRAMES, &keep))
        return false;
    if (!frame_filter_open(&reader->filter, drop, keep))
        SINK_NOTICE(sink, WHOLE_FILE(reader->source->path),
                    "kept all frames, since the pattern of drop_frames or keep_frames is too complex");
    return true;
}

/* A mapping's name, such as "[libc.so.6]", stands for all its addresses that lack a function. */
static bool name_mapping(struct reader *reader, struct record *mapping)
{
    const char *path;
    if (!read_string(reader, mapping->message, MAPPING_FILE, &path))
        return false;
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *name = *file && *file != '[' ? arena_printf(&reader->builder.scratch, "[%s]", file) : file;
    mapping->name = stack_name(&reader->builder, name, strlen(name));
    return true;
}

static bool name_function(struct reader *reader, struct record *function)
{
    const char *name;
    if (!read_string(reader, function->message, FUNCTION_NAME, &name) ||
        (!*name && !read_string(reader, function->message, FUNCTION_SYSTEM_NAME, &name)))
        return false;
    function->name = stack_name(&reader->builder, name, strlen(name));
    function->dropped = frame_filter_drops(&reader->filter, &reader->builder.scratch, name);
    return true;
}

/* A location has a frame for each of its lines: first the inlined functions, and last their caller. */
static bool name_location(struct reader *reader, struct record *location)
{
    struct protobuf message = location->message;
    location->first = (uint32_t)reader->frame_names.count;
    for (struct protobuf_field field; protobuf_next_field(&message, &field);) {
        const uint64_t id = field.number == LOCATION_LINE ? protobuf_value(field.content, LINE_FUNCTION) : 0;
        if (!id)
            continue;
        const struct record *function = find_record(&reader->functions, id);
        if (!function)
            return fail_missing(reader, field.content, "function", id);
        if (++location->frames > MAX_INLINED_FRAMES)
            return fail_at(reader, field.content.at, "too many inlined functions at one location");
        *PUSH(&reader->builder.scratch, &reader->frame_names) = function->name;
        location->dropped = function->dropped ? location->frames : location->dropped;
    }
    if (location->frames)
        return true;
    const struct record *mapping =
        find_record(&reader->mappings, protobuf_value(location->message, LOCATION_MAPPING));
    *PUSH(&reader->builder.scratch, &reader->frame_names) =
        mapping ? mapping->name : stack_name(&reader->builder, "", 0);
    location->frames = 1;
    return true;
}

static bool name_each(struct reader *reader, struct records *records,
                      bool (*name)(struct reader *, struct record *))
{
    for (size_t i = 0; i < records->count; i++)
        if (!name(reader, &records->items[i]))
            return false;
    return true;
}

/* Sets the reader's `stack`, and a value for each sample type. Labels are ignored. */
static bool parse_sample(struct reader *reader, struct protobuf sample, uint64_t *values)
{
    const uint8_t *start = sample.at;
    size_t value_count = 0;
    reader->stack.count = 0;
    for (struct protobuf_field field; protobuf_next_field(&sample, &field);) {
        for (uint64_t value; field.number == SAMPLE_VALUES && protobuf_next_varint(&field.content, &value);)
            values[value_count++ % MAX_SAMPLE_TYPES] = value;
        for (uint64_t id; field.number == SAMPLE_LOCATIONS && protobuf_next_varint(&field.content, &id);) {
            const struct record *location = find_record(&reader->locations, id);
            if (!location)
                return fail_missing(reader, field.content, "location", id);
            if (!add_expansion(reader, field.content, location->frames))
                return false;
            *PUSH(&reader->builder.scratch, &reader->stack) = location;
        }
    }
    return value_count == reader->types.count ||
           fail_at(reader, start, "expected a value for each sample type");
}

/* Pushes the current sample's frames. As in pprof, a dropped frame takes its callees with it, but only once
 * a location without dropped frames has been passed. */
static bool push_frames(struct reader *reader, uint32_t *stack)
{
    bool may_drop = false;
    for (size_t i = reader->stack.count; i-- > 0;) {
        const struct record *location = reader->stack.items[i];
        const uint32_t *names = &reader->frame_names.items[location->first];
        for (uint32_t frame = location->frames; frame-- > (may_drop ? location->dropped : 0);)
            if (!stack_push(&reader->builder, stack, names[frame]))
                return false;
        if (may_drop && location->dropped)
            break;
        may_drop |= !location->dropped;
    }
    return true;
}

static bool read_sample(struct reader *reader, struct protobuf sample)
{
    uint64_t values[MAX_SAMPLE_TYPES];
    uint32_t stack = EMPTY_STACK;
    const size_t known_stacks = reader->builder.stacks.count;
    if (!parse_sample(reader, sample, values))
        return false;
    bool ok = push_frames(reader, &stack);
    for (size_t i = 0; ok && i < reader->types.count; i++) {
        reader->is_negative[i] |= values[i] > INT64_MAX;
        if (values[i] && !reader->is_negative[i])
            ok = stack_count(&reader->builder, i, stack, sample_types_weigh(&reader->types, i, values));
    }
    if (reader->builder.stacks.count * reader->types.count > MAX_TREE_FRAMES)
        return fail_at(reader, sample.at, "too many different stacks");
    return ok ? add_expansion(reader, sample,
                              (reader->builder.stacks.count - known_stacks) * reader->types.count)
              : fail_at(reader, sample.at, reader->builder.error);
}

static bool read_samples(struct reader *reader)
{
    struct protobuf file = whole_file(reader->source, &reader->damage);
    for (struct protobuf_field field; protobuf_next_field(&file, &field);)
        if (field.number == FIELD_SAMPLE && !read_sample(reader, field.content))
            return false;
    if (!check_undamaged(reader))
        return false;
    return reader->functions.count || !reader->builder.stacks.count ||
           FAIL(reader->diag, WHOLE_FILE(reader->source->path),
                "a pprof profile with addresses but no names of functions; add those from the program that "
                "was profiled: `go tool pprof -proto PROGRAM FILE > named.pprof`");
}

/* The stated default, or else the last type; but never one with negative values. `types.count` if none. */
static size_t choose_default(const struct reader *reader, const char *stated)
{
    size_t chosen = reader->types.count;
    for (size_t i = 0; i < reader->types.count; i++) {
        chosen = reader->is_negative[i] ? chosen : i;
        if (chosen == i && *stated && text_equal(stated, reader->types.items[i].written.name))
            break;
    }
    return chosen;
}

static bool make_profiles(struct reader *reader, struct sink *sink)
{
    const struct location whole = WHOLE_FILE(reader->source->path);
    const char *stated;
    if (!read_profile_string(reader, FIELD_DEFAULT_SAMPLE_TYPE, &stated))
        return false;
    const size_t first = choose_default(reader, stated);
    if (first == reader->types.count)
        return FAIL(reader->diag, whole,
                    "has negative values, as from pprof's -diff_base; give the two files that it was made of "
                    "to `benchtop profile A B`");
    for (size_t i = 0; i < reader->types.count; i++) {
        if (!reader->is_negative[i])
            continue;
        stack_drop_metric(&reader->builder, i);
        SINK_NOTICE(sink, whole, "left out %s, which has negative values",
                    reader->types.items[i].written.name);
    }
    stack_make_profiles(&reader->builder, first, sink->arena,
                        &sink_new_profile_file(sink, reader->source)->profile_file);
    return true;
}

static bool read_pprof(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct reader reader = {.source = source, .diag = diag};
    const bool ok = index_tables(&reader) && read_sample_types(&reader, sink->arena) &&
                    open_filter(&reader, sink) && name_each(&reader, &reader.mappings, name_mapping) &&
                    name_each(&reader, &reader.functions, name_function) &&
                    name_each(&reader, &reader.locations, name_location) && read_samples(&reader) &&
                    make_profiles(&reader, sink);
    frame_filter_close(&reader.filter);
    arena_release(&reader.builder.scratch);
    return ok;
}

const struct format pprof_format = {
    .name = "pprof",
    .summary = "pprof's protobuf, as from Go",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = read_pprof,
    .is_profile_file = true,
};
