/* The format of valgrind's callgrind and cachegrind, which Xdebug, ruby-prof, pprof and others write too. */
#include <inttypes.h>

#include "src/import/profiles/callgrind/events.h"
#include "src/import/profiles/callgrind/functions.h"
#include "src/import/profiles/callgrind/names.h"
#include "src/import/profiles/callgrind/scan.h"
#include "src/import/profiles/new_profile_file.h"
#include "src/import/text/ci_log.h"

enum { MAX_POSITIONS = 3 };
enum { MAX_NAME_BYTES_PER_BYTE = 100 }; /* compression lets a small file put a long name in many places */

/* What `ob=`, `fl=` and the like have set, as numbers of names. */
enum name_slot { OBJECT, SOURCE_FILE, FUNCTION, CALLED_OBJECT, CALLED_FILE, CALLEE, JUMP_TARGET, SLOT_COUNT };

/* A header and the cost lines after it. */
struct file_part {
    const char *summary; /* the costs of its `summary:` line; may be NULL */
    bool has_body, has_totals, has_command;
    bool is_closed; /* by a `totals:` or `summary:` line after the body */
};

struct reader {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct arena scratch;
    struct callgrind_events events;
    struct callgrind_functions functions;

    struct callgrind_names names;
    uint32_t slots[SLOT_COUNT];
    uint32_t function; /* the reference that `fn=` made */

    const char *creator;                  /* in the text; NULL without a `creator:` line */
    size_t position_count, line_position; /* `line_position` is MAX_POSITIONS if there are no lines */
    uint64_t positions[MAX_POSITIONS];
    bool is_sampled; /* so that `calls=` does not count calls */
    struct file_part part;
};

static bool fail_expected(const struct reader *reader, const char *at, const char *what)
{
    return FAIL(reader->diag, source_locate(reader->source, at), "expected %s, found \"%.*s\"", what,
                (int)MIN(strcspn(at, "\r\n"), 40), at);
}

/* Reads the rest of the line into `values`, by event. Old cachegrind writes "." for 0. */
static bool read_costs(struct reader *reader, const char *at, uint64_t values[MAX_EVENTS])
{
    struct callgrind_events *events = &reader->events;
    memset(values, 0, events->names.keys.count * sizeof *values);
    for (size_t column = 0; !is_line_end(*(at = skip_spaces(at))); column++) {
        if (column == events->column_count)
            return fail_expected(reader, at, "no more costs than the `events:` line has events");
        const uint8_t event = events->columns[column];
        const char *end = *at == '.' ? at + 1 : parse_number(at + (*at == '-'), &values[event]);
        if (!ends_word(end))
            return fail_expected(reader, at, "a cost, which is a whole number of up to 64 bits");
        if (*at == '-' && values[event] && !events->items[event].negative_at)
            events->items[event].negative_at = at;
        at = end;
    }
    return events_derive(events, values) ||
           FAIL(reader->diag, source_locate(reader->source, at), "a derived cost exceeds 64 bits");
}

/* Reads the positions, each of which may be relative to that of the last cost line, and moves past them. */
static bool read_positions(struct reader *reader, const char **cursor)
{
    for (size_t i = 0; i < reader->position_count; i++) {
        const char *at = skip_spaces(*cursor);
        const bool is_relative = *at == '+' || *at == '-' || *at == '*';
        uint64_t number = 0;
        *cursor = *at == '*' ? at + 1 : parse_number(at + is_relative, &number);
        if (!ends_word(*cursor))
            return fail_expected(reader, at, "a position such as 12, +3, -3 or *");
        reader->positions[i] = (is_relative ? reader->positions[i] : 0) + (*at == '-' ? -number : number);
    }
    return true;
}

/* Reads a line of positions and costs. `costs` gets a copy of `values`, without the zeros at their end. */
static bool read_cost_line(struct reader *reader, const char *at, struct costs *costs)
{
    uint64_t values[MAX_EVENTS];
    if (reader->slots[FUNCTION] == NO_NAME)
        return fail_expected(reader, at, "a function's `fn=` line before its costs");
    if (!read_positions(reader, &at) || !read_costs(reader, at, values))
        return false;
    size_t count = reader->events.names.keys.count;
    while (count && !values[count - 1])
        count--;
    *costs = (struct costs){
        count ? memcpy(NEW(reader->sink->arena, uint64_t, count), values, count * sizeof *values) : NULL,
        count};
    return true;
}

static bool read_own_costs(struct reader *reader, const char *at)
{
    const uint32_t file = reader->slots[SOURCE_FILE];
    struct line_cost line = {reader->function,
                             .file = file > UNKNOWN_NAME ? reader->names.texts.keys.items[file].text : NULL};
    if (!read_cost_line(reader, at, &line.costs))
        return false;
    if (reader->line_position < MAX_POSITIONS && reader->positions[reader->line_position] <= UINT32_MAX)
        line.line = (uint32_t)reader->positions[reader->line_position];
    for (size_t i = 0; i < line.costs.count; i++) {
        struct callgrind_event *event = &reader->events.items[i];
        event->part_total += line.costs.values[i];
        if (__builtin_add_overflow(event->total, line.costs.values[i], &event->total))
            return FAIL(reader->diag, source_locate(reader->source, at),
                        "the costs add up to more than 64 bits can hold");
    }
    if (line.costs.count)
        *PUSH(reader->sink->arena, &reader->functions.costs->lines) = line;
    return true;
}

static uint32_t refer_to(struct reader *reader, uint32_t object, uint32_t file, enum name_slot slot)
{
    const uint32_t place = file > UNKNOWN_NAME ? file : object > UNKNOWN_NAME ? object : NO_NAME;
    return functions_refer(&reader->scratch, &reader->functions,
                           (struct function_reference){reader->slots[slot], place, slot == FUNCTION});
}

/* Reads `calls=`, and the cost line after it, to which it moves. The target's position is of no use here. */
static bool read_call(struct reader *reader, const char **line)
{
    const char *count = skip_spaces(*line + strlen("calls="));
    uint32_t *slots = reader->slots;
    struct call_cost call = {.caller = reader->function};
    if (slots[CALLEE] == NO_NAME)
        return fail_expected(reader, *line, "a callee's `cfn=` line before its calls");
    if (!ends_word(parse_number(count, &call.calls)))
        return fail_expected(reader, count, "a number of calls");
    call.calls = reader->is_sampled ? 0 : call.calls;
    call.callee = refer_to(reader, slots[slots[CALLED_OBJECT] ? CALLED_OBJECT : OBJECT],
                           slots[slots[CALLED_FILE] ? CALLED_FILE : SOURCE_FILE], CALLEE);
    slots[CALLED_OBJECT] = slots[CALLED_FILE] = NO_NAME;
    if (!read_cost_line(reader, *line = next_line(*line), &call.costs))
        return false;
    *PUSH(reader->sink->arena, &reader->functions.costs->calls) = call;
    return true;
}

static const struct name_line {
    const char *prefix;
    enum name_kind kind;
    enum name_slot slot;
} name_lines[] = {
    {"cfn=", NAME_FUNCTION, CALLEE},      {"fn=", NAME_FUNCTION, FUNCTION},
    {"cfi=", NAME_FILE, CALLED_FILE},     {"cfl=", NAME_FILE, CALLED_FILE},
    {"fl=", NAME_FILE, SOURCE_FILE},      {"fi=", NAME_FILE, SOURCE_FILE},
    {"fe=", NAME_FILE, SOURCE_FILE},      {"ob=", NAME_OBJECT, OBJECT},
    {"cob=", NAME_OBJECT, CALLED_OBJECT}, {"jfi=", NAME_FILE, JUMP_TARGET},
    {"jfn=", NAME_FUNCTION, JUMP_TARGET}, {"frfn=", NAME_FUNCTION, JUMP_TARGET},
};

static const struct name_line *find_name_line(const char *line)
{
    for (size_t i = 0; i < COUNT_OF(name_lines); i++)
        if (*line == *name_lines[i].prefix && starts_with(line, name_lines[i].prefix))
            return &name_lines[i];
    return NULL;
}

static bool read_name_line(struct reader *reader, const char *line, const struct name_line *kind)
{
    uint32_t *slots = reader->slots;
    if (!names_read(&reader->names, skip_spaces(line + strlen(kind->prefix)), kind->kind, &slots[kind->slot],
                    reader->diag))
        return false;
    if (kind->slot == FUNCTION)
        reader->function = refer_to(reader, slots[OBJECT], slots[SOURCE_FILE], FUNCTION);
    return true;
}

/* Compares the costs of a `totals:` or `summary:` line with the part's cost lines. Unless `must_match`, only
 * the first event is compared, and may differ a little: tools count their own work, or give peak memory. */
static bool check_sums(struct reader *reader, const char *at, bool must_match)
{
    uint64_t stated[MAX_EVENTS];
    if (!read_costs(reader, at, stated))
        return false;
    for (size_t i = 0; i < (must_match ? reader->events.column_count : 1); i++) {
        const uint8_t number = reader->events.columns[i];
        const struct callgrind_event *event = &reader->events.items[number];
        const char *name = reader->events.names.keys.items[number].text;
        if (event->negative_at || stated[number] == event->part_total)
            continue;
        if (must_match)
            return FAIL(reader->diag, source_locate(reader->source, at),
                        "%.60s is %" PRIu64 " here, but its cost lines add up to %" PRIu64
                        "; the file is damaged",
                        name, stated[number], event->part_total);
        if (stated[number] - stated[number] / 20 > event->part_total)
            SINK_NOTICE(reader->sink, source_locate(reader->source, at),
                        "%.60s is %" PRIu64 " here, but the functions have only %" PRIu64
                        ", of which shares are taken",
                        name, stated[number], event->part_total);
    }
    return true;
}

/* Checks that the part, which ends at `at`, is whole, and starts another. */
static bool finish_part(struct reader *reader, const char *at)
{
    const struct file_part part = reader->part;
    const char *creator = reader->creator ? reader->creator : "";
    const bool is_cachegrind = !reader->creator && part.has_command &&
                               !reader->functions.costs->calls.count &&
                               text_equal(reader->events.names.keys.items[reader->events.first].text, "Ir");
    if ((starts_with(creator, "callgrind-") && !part.has_totals) || (is_cachegrind && !part.summary))
        return FAIL(reader->diag, source_locate(reader->source, at),
                    "the `%s:` line is missing; the file is cut off", is_cachegrind ? "summary" : "totals");
    if (starts_with(creator, "xdebug") && !part.summary)
        SINK_NOTICE(reader->sink, source_locate(reader->source, at),
                    "the `summary:` line is missing, so the functions that had not returned are too");
    if (part.summary && !check_sums(reader, part.summary, is_cachegrind))
        return false;
    for (size_t i = 0; i < reader->events.names.keys.count; i++)
        reader->events.items[i].part_total = 0;
    reader->part = (struct file_part){0};
    memset(reader->positions, 0, sizeof reader->positions);
    return true;
}

static bool begin_body(struct reader *reader, const char *at)
{
    struct callgrind_events *events = &reader->events;
    if (reader->part.has_body)
        return true;
    if (!events->column_count)
        return fail_expected(reader, at, "an `events:` line first");
    reader->part.has_body = true;
    reader->is_sampled =
        !event_describe(&reader->scratch, events->names.keys.items[events->columns[0]].text).is_exact;
    return events_resolve_formulas(&reader->scratch, events, reader->source, reader->diag);
}

static bool read_position_kinds(struct reader *reader, const char *at)
{
    reader->position_count = 0;
    reader->line_position = MAX_POSITIONS;
    for (size_t length; (length = strcspn(at = skip_spaces(at), BLANKS)); at += length) {
        const char *kind = arena_copy_part(&reader->scratch, at, length);
        if (!is_one_of(kind, "instr|addr|bb|line") || reader->position_count == MAX_POSITIONS)
            return fail_expected(reader, at, "instr, bb or line");
        reader->line_position = is_one_of(kind, "line") ? reader->position_count : reader->line_position;
        reader->position_count++;
    }
    return reader->position_count || fail_expected(reader, at, "instr, bb or line");
}

static bool read_columns(struct reader *reader, const char *at)
{
    return events_read_columns(&reader->scratch, &reader->events, reader->source, at, reader->diag);
}

static bool read_formula(struct reader *reader, const char *at)
{
    return events_read_formula(&reader->scratch, &reader->events, reader->source, at, reader->diag);
}

static bool read_version(struct reader *reader, const char *at)
{
    uint64_t version;
    return (parse_number(at, &version) && version <= 1) || fail_expected(reader, at, "version 0 or 1");
}

static bool read_creator(struct reader *reader, const char *at)
{
    reader->creator = at;
    return true;
}

static bool read_command(struct reader *reader, const char *at)
{
    (void)at;
    reader->part.has_command = true;
    return true;
}

static bool read_summary(struct reader *reader, const char *at)
{
    reader->part.summary = at;
    reader->part.is_closed = reader->part.has_body;
    return true;
}

static bool read_totals(struct reader *reader, const char *at)
{
    reader->part.has_totals = reader->part.is_closed = true;
    return begin_body(reader, at) && check_sums(reader, at, true);
}

static const struct header_line {
    const char *prefix;
    bool (*read)(struct reader *reader, const char *value); /* may be NULL */
    bool may_follow_body;                                   /* else it starts another part there */
} header_lines[] = {
    {"events:", read_columns, false},
    {"event:", read_formula, false},
    {"positions:", read_position_kinds, false},
    {"version:", read_version, false},
    {"creator:", read_creator, false},
    {"cmd:", read_command, false},
    {"pid:", NULL, false},
    {"part:", NULL, false},
    {"thread:", NULL, false},
    {"desc:", NULL, false},
    {"==== NEW PROFILING FILE", NULL, false}, /* Xdebug's, when it appends */
    {"summary:", read_summary, true},
    {"totals:", read_totals, true},
};

static const struct header_line *find_header_line(const char *line)
{
    for (size_t i = 0; i < COUNT_OF(header_lines); i++)
        if (starts_with(line, header_lines[i].prefix))
            return &header_lines[i];
    return NULL;
}

static bool read_header_line(struct reader *reader, const char *line, const struct header_line *kind)
{
    if (reader->part.has_body && !kind->may_follow_body && !finish_part(reader, line))
        return false;
    return !kind->read || kind->read(reader, skip_spaces(line + strlen(kind->prefix)));
}

/* The first of the header lines that lead up to the first `events:` line from `text` on, or NULL. */
static const char *find_header(const char *text)
{
    const char *events = find_line(text, "events:"), *first = NULL;
    for (const char *line = text; events && line <= events; line = next_line(line)) {
        if (find_header_line(line))
            first = first ? first : line;
        else if (first && !is_line_end(*skip_spaces(line)) && *line != '#' &&
                 !starts_with(first, "version: 1") && !find_header_line(next_line(line)))
            first = NULL;
    }
    return first;
}

/* Skips a line of another kind. A header may have unknown keys, and a command of several lines; a log may
 * stand between parts and after the last function. `*line` becomes the next line to read. */
static bool skip_other_text(struct reader *reader, const char **line)
{
    const char *at = *line;
    if (!reader->part.has_body) {
        *line = next_line(at);
        return true;
    }
    const char *header = find_header(at), *function = find_line(at, "fn=");
    if (function && (!header || function < header))
        return fail_expected(reader, at, "costs, or a line such as fn=NAME");
    SINK_NOTICE(reader->sink, source_locate(reader->source, at),
                "skipped text that is not part of the profile");
    *line = header ? header : at + strlen(at);
    return true;
}

/* Reads the line, and moves to the next. */
static bool read_line(struct reader *reader, const char **cursor)
{
    const char *line = *cursor;
    const struct name_line *name;
    const struct header_line *header;
    bool ok = true;
    if (is_digit(*line) || *line == '+' || *line == '-' || *line == '*') {
        if (reader->part.is_closed && line[strspn(line, HEX_DIGITS "x+-*. \t")] > '\r')
            return skip_other_text(reader, cursor);
        ok = begin_body(reader, line) && read_own_costs(reader, line);
    } else if ((name = find_name_line(line))) {
        ok = begin_body(reader, line) && read_name_line(reader, line, name);
    } else if (starts_with(line, "calls=")) {
        ok = begin_body(reader, line) && read_call(reader, &line);
    } else if ((header = find_header_line(line))) {
        ok = read_header_line(reader, line, header);
    } else if (!is_line_end(*skip_spaces(line)) && *line != '#' && !starts_with(line, "jump=") &&
               !starts_with(line, "jcnd=") && !starts_with(line, "rec=")) {
        return skip_other_text(reader, cursor);
    }
    *cursor = next_line(line);
    return ok;
}

/* Where the event, or one that it is derived from, has a negative cost; NULL if none has. */
static const char *find_negative_cost(struct callgrind_events *events, struct callgrind_event *event)
{
    for (size_t i = 0; !event->negative_at && i < events->names.keys.count; i++)
        event->negative_at = event->factors[i] ? events->items[i].negative_at : NULL;
    return event->negative_at;
}

static bool add_profile(struct reader *reader, uint32_t event, struct profile_file *file)
{
    struct arena *arena = reader->sink->arena;
    struct profile profile = event_describe(arena, reader->events.names.keys.items[event].text);
    const char *negative = find_negative_cost(&reader->events, &reader->events.items[event]);
    if (negative && !file->profiles.count)
        return FAIL(reader->diag, source_locate(reader->source, negative),
                    "a negative cost, as in a difference; give the two files that it was made of to "
                    "`benchtop profile A B`");
    if (negative) {
        SINK_NOTICE(reader->sink, source_locate(reader->source, negative),
                    "left out the event %.60s, which has negative costs", profile.name);
        return true;
    }
    profile.event = event;
    functions_make_profile(arena, &reader->functions, &profile);
    *PUSH(arena, &file->profiles) = profile;
    return true;
}

static bool read_profiles(struct reader *reader, struct profile_file *file)
{
    const struct source *source = reader->source;
    const char *line = find_header(source->text);
    if (!line)
        return FAIL(reader->diag, WHOLE_FILE(source->path), "has no `events:` line");
    while (*line)
        if (!read_line(reader, &line))
            return false;
    if (!begin_body(reader, line) || !finish_part(reader, line))
        return false;
    if (!reader->functions.references.count)
        return FAIL(reader->diag, WHOLE_FILE(source->path), "holds no functions");
    if (reader->functions.name_bytes / MAX_NAME_BYTES_PER_BYTE > source->length)
        return FAIL(reader->diag, WHOLE_FILE(source->path),
                    "has too many long names for a file of this size");
    functions_resolve(reader->sink->arena, &reader->scratch, &reader->functions);
    const uint32_t first = reader->events.first;
    bool ok = add_profile(reader, first, file);
    for (uint32_t event = 0; ok && event < reader->events.names.keys.count; event++)
        ok = event == first || add_profile(reader, event, file);
    return ok;
}

static bool read_callgrind(const struct source *decorated, struct sink *sink, struct diag *diag)
{
    const struct source source = ci_log_without_colours(decorated, sink->arena);
    struct reader reader = {&source, sink, diag, .position_count = 1,
                            .functions.costs = NEW(sink->arena, struct line_costs, 1)};
    reader.names = names_open(&source, sink->arena, &reader.scratch);
    reader.functions.names = &reader.names.texts;
    const bool ok = read_profiles(&reader, &sink_new_profile_file(sink, decorated)->profile_file);
    arena_release(&reader.scratch);
    return ok;
}

static bool recognise(const struct source *source)
{
    const char *events = find_line(source->text, "events: ");
    return events && (find_line(events, "fn=") || find_line(source->text, "creator: callgrind-"));
}

const struct format callgrind_format = {
    .name = "callgrind",
    .summary = "callgrind and cachegrind, Xdebug, pyprof2calltree, ruby-prof",
    .recognise = recognise,
    .read = read_callgrind,
    .is_profile_file = true,
};
