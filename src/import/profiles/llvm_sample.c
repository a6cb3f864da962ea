/* LLVM's text sample profile: a header for each function or context (a function under certain callers), with
 * its body indented below. A site, as in "4.2", is a line's offset and discriminator; see sample_body.h. */
#include <string.h>

#include "src/analysis/profile/sample_summary.h"
#include "src/base/intern.h"
#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/slice.h"
#include "src/model/profile/sample_body.h"

enum { MAX_LINE_OFFSET = 65535, ATTRIBUTE_COPY = 4 }; /* ATTRIBUTE_COPY: a bit of "!Attributes:" */

struct reader {
    const struct source *source;
    struct sink *sink;
    struct arena *arena;
    struct diag *diag;
    struct profile *profile;
    struct interner names;            /* of the functions */
    VEC(struct sample_body *) bodies; /* by function */
    struct interner context_names;
    VEC(struct sample_body *) context_bodies;

    struct function *function;                    /* the function whose lines are being read */
    struct sample_body *open[BODY_MAX_DEPTH + 1]; /* that function's body, and the nested inlined bodies */
    size_t depth;                                 /* how many of `open` are in use */
    bool has_reported_indent, has_reported_unknown;
};

/* Each consume function moves the start of the slice past what it reads, or returns false. */
static bool consume(struct slice *slice, const char *prefix)
{
    const size_t length = strlen(prefix);
    const bool found = length <= slice_length(*slice) && !memcmp(slice->start, prefix, length);
    slice->start += found ? length : 0;
    return found;
}

static bool consume_number(struct slice *slice, uint64_t limit, uint64_t *number)
{
    const char *at = slice->start;
    for (*number = 0; at < slice->end && is_digit(*at); at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        if (*number > (limit - digit) / 10)
            return false;
        *number = *number * 10 + digit;
    }
    const bool found = at > slice->start;
    slice->start = at;
    return found;
}

static bool consume_site(struct slice *slice, struct site *site)
{
    uint64_t offset, discriminator = 0;
    if (!consume_number(slice, MAX_LINE_OFFSET, &offset) ||
        (consume(slice, ".") && !consume_number(slice, UINT32_MAX, &discriminator)))
        return false;
    *site = (struct site){(uint32_t)offset, (uint32_t)discriminator};
    return true;
}

/* Cuts the slice at its last colon, and returns what followed. Cuts nothing, and returns an empty slice,
 * unless there is text before that colon. */
static struct slice cut_last_field(struct slice *slice)
{
    const char *end = slice->end;
    for (const char *at = end; at-- > slice->start + 1;)
        if (*at == ':') {
            slice->end = at;
            return (struct slice){at + 1, end};
        }
    return (struct slice){end, end};
}

static bool cut_last_count(struct slice *slice, uint64_t *count)
{
    struct slice field = cut_last_field(slice);
    return consume_number(&field, UINT64_MAX, count) && !slice_length(field);
}

/* Cuts "NAME:TOTAL:HEAD" down to the name; HEAD counts entries. TOTAL need not be the sum of anything. */
static bool cut_header_counts(struct slice *line, uint64_t *head)
{
    uint64_t total;
    return cut_last_count(line, head) && cut_last_count(line, &total);
}

/* Finds the next line that is neither blank nor a comment, less trailing blanks. False at the end. */
static bool next_content_line(const char **at, struct slice *line)
{
    while (**at) {
        const char *start = *at, *text = start + strspn(start, " \t"), *end = text + strcspn(text, "\r\n");
        *at = next_line(end);
        if (text == end || *text == '#')
            continue;
        while (end[-1] == ' ' || end[-1] == '\t')
            end--;
        *line = (struct slice){start, end};
        return true;
    }
    return false;
}

/* Whether the file starts with headers and then a line of a body. A header alone could be a time of day. */
static bool recognise(const struct source *source)
{
    bool has_header = false;
    struct slice line;
    for (const char *at = source->text; next_content_line(&at, &line); has_header = true) {
        const size_t indent = strspn(line.start, " \t");
        uint64_t head;
        struct site site;
        line.start += indent;
        if (indent)
            return has_header && (consume(&line, "!CFGChecksum:") || consume(&line, "!Attributes:") ||
                                  consume(&line, "!Flat") ||
                                  (consume_site(&line, &site) && consume(&line, ": ") &&
                                   (is_digit(*line.start) || cut_last_count(&line, &head))));
        if (!cut_header_counts(&line, &head))
            return false;
    }
    return false;
}

static bool fail_expected(const struct reader *reader, struct slice found, const char *expected)
{
    size_t length = MIN(slice_length(found), 60);
    while (length && is_utf8_continuation(found.start[length]))
        length--;
    return FAIL(reader->diag, source_locate(reader->source, found.start), "expected %s, found \"%.*s\"",
                expected, (int)length, found.start);
}

static bool fail_too_deep(const struct reader *reader, const char *at)
{
    return FAIL(reader->diag, source_locate(reader->source, at), "calls are nested more than %d deep",
                BODY_MAX_DEPTH);
}

/* Makes the named function the current one, adding it if it is new, and returns its body. */
static struct sample_body *open_function(struct reader *reader, struct slice name)
{
    struct profile *profile = reader->profile;
    const uint32_t number = intern_bytes(reader->arena, &reader->names, name.start, slice_length(name));
    if (number == reader->bodies.count) {
        struct sample_body *body = *PUSH(reader->arena, &reader->bodies) =
            NEW(reader->arena, struct sample_body, 1);
        *PUSH(reader->arena, &profile->functions) = (struct function){
            .name = reader->names.keys.items[number].text, .has_entries = true, .body = body};
    }
    reader->function = &profile->functions.items[number];
    return reader->bodies.items[number];
}

/* Moves the callers in "main:3 @ parse:2.1 @ lex" to `context`, and adds each as text to `frame_names`. */
static bool consume_callers(struct reader *reader, struct slice *frames, struct call_context *context,
                            struct texts *frame_names)
{
    for (const char *gap; (gap = memmem(frames->start, slice_length(*frames), " @ ", 3));
         frames->start = gap + 3) {
        struct slice name = {frames->start, gap}, field = cut_last_field(&name);
        struct site site;
        if (context->callers.count == BODY_MAX_DEPTH)
            return fail_too_deep(reader, frames->start);
        if (!consume_site(&field, &site) || slice_length(field))
            return fail_expected(reader, (struct slice){frames->start, gap}, "a caller such as \"main:3\"");
        const struct caller caller = {slice_copy(reader->arena, name), site};
        *PUSH(reader->arena, &context->callers) = caller;
        *PUSH(reader->arena, frame_names) =
            arena_printf(reader->arena, "%s:%s", caller.name, site_name(reader->arena, site));
    }
    return slice_length(*frames) || fail_expected(reader, *frames, "a function's name");
}

/* Makes the last of `frames` the current function, and opens its body for this context, added if new. */
static bool open_context(struct reader *reader, struct slice frames)
{
    struct arena *arena = reader->arena;
    struct call_context context = {0};
    struct texts frame_names = {0};
    if (!consume_callers(reader, &frames, &context, &frame_names))
        return false;
    struct sample_body *whole = open_function(reader, frames);
    *PUSH(arena, &frame_names) = reader->function->name;
    context.name = texts_join(arena, &frame_names, " @ ");
    const uint32_t number = intern(arena, &reader->context_names, context.name);
    if (number == reader->context_bodies.count) {
        context.body = *PUSH(arena, &reader->context_bodies) = NEW(arena, struct sample_body, 1);
        *PUSH(arena, &whole->contexts) = context;
    }
    reader->open[0] = reader->context_bodies.items[number];
    return true;
}

static bool read_header(struct reader *reader, struct slice line)
{
    struct slice name = line;
    uint64_t head;
    if (!cut_header_counts(&name, &head))
        return fail_expected(reader, line,
                             "a function's header such as \"main:184019:0\", or an indented line");
    const bool is_context = consume(&name, "[");
    if (is_context && (!slice_length(name) || *--name.end != ']'))
        return fail_expected(reader, line, "a context such as \"[main:3 @ parse]:120:10\"");
    const enum profile_kind kind = is_context ? PROFILE_CS_SAMPLE : PROFILE_SAMPLE;
    if (reader->function && kind != reader->profile->kind)
        return FAIL(
            reader->diag, source_locate(reader->source, line.start),
            "some headers are contexts in brackets and some are not; give each profile a file of its own");
    reader->profile->kind = kind;
    if (!is_context)
        reader->open[0] = open_function(reader, name);
    else if (!open_context(reader, name))
        return false;
    reader->function->entries = saturated_sum(reader->function->entries, head);
    reader->depth = 1;
    return true;
}

static struct sample_body *current_body(const struct reader *reader)
{
    return reader->open[reader->depth - 1];
}

static bool read_metadata(struct reader *reader, struct slice line)
{
    struct slice rest = line;
    uint64_t value;
    if (consume(&rest, "!Flat") && !slice_length(rest))
        return true;
    rest = line;
    const bool is_checksum = consume(&rest, "!CFGChecksum:"),
               is_known = is_checksum || consume(&rest, "!Attributes:");
    rest.start += MIN(strspn(rest.start, " "), slice_length(rest));
    if (!is_known || !consume_number(&rest, UINT64_MAX, &value) || slice_length(rest))
        return fail_expected(reader, line, "\"!CFGChecksum: N\", \"!Attributes: N\" or \"!Flat\"");
    if (!is_checksum) {
        current_body(reader)->is_copy = reader->depth > 1 && value & ATTRIBUTE_COPY;
    } else if (value && reader->depth == 1) {
        reader->function->hash = value;
        reader->profile->has_hashes = true;
    }
    return true;
}

/* Reads "NAME:COUNT". A name may hold colons and spaces, so it ends at the first colon before a count. */
static bool consume_call_target(struct slice *rest, struct slice *name, uint64_t *count)
{
    while (consume(rest, " "))
        continue;
    for (const char *at = rest->start + 1; at < rest->end; at++) {
        struct slice after = {at + 1, rest->end};
        if (*at == ':' && consume_number(&after, UINT64_MAX, count) &&
            (!slice_length(after) || *after.start == ' ')) {
            *name = (struct slice){rest->start, at};
            *rest = after;
            return true;
        }
    }
    return false;
}

static bool read_samples(struct reader *reader, struct site site, struct slice text)
{
    struct sample_body *body = current_body(reader);
    struct slice rest = text, name;
    uint64_t count;
    if (!consume_number(&rest, UINT64_MAX, &count) || (slice_length(rest) && *rest.start != ' '))
        return fail_expected(reader, text, "a whole number of samples below 2^64");
    if (count == COUNT_UNKNOWN && !reader->has_reported_unknown) {
        reader->has_reported_unknown = true;
        SINK_NOTICE(
            reader->sink, source_locate(reader->source, text.start),
            "this count means \"unknown\", so shares leave it out; the summary counts it, as LLVM's does");
    }
    *PUSH(reader->arena, &body->lines) = (struct sample_line){site, LINE_SAMPLES, .count = count};
    while (slice_length(rest)) {
        if (!consume_call_target(&rest, &name, &count))
            return fail_expected(reader, rest, "a call target such as \"parse:631\"");
        *PUSH(reader->arena, &body->lines) =
            (struct sample_line){site, LINE_CALL, slice_copy(reader->arena, name), .count = count};
    }
    return true;
}

static bool read_inlined(struct reader *reader, struct site site, struct slice text)
{
    struct slice name = text;
    uint64_t total;
    if (*text.start == ' ' || !cut_last_count(&name, &total))
        return fail_expected(reader, text,
                             "a number of samples, or an inlined callee such as \"parse:1000\"");
    if (reader->depth > BODY_MAX_DEPTH)
        return fail_too_deep(reader, text.start);
    struct sample_body *body = current_body(reader), *inlined = NEW(reader->arena, struct sample_body, 1);
    *PUSH(reader->arena, &body->lines) =
        (struct sample_line){site, LINE_INLINED, slice_copy(reader->arena, name), .inlined = inlined};
    reader->open[reader->depth++] = inlined;
    return true;
}

static bool read_line(struct reader *reader, struct slice line)
{
    const size_t indent = strspn(line.start, " ");
    line.start += indent;
    if (*line.start == '\t')
        return FAIL(reader->diag, source_locate(reader->source, line.start),
                    "a tab; lines are indented by one space for each level");
    if (!indent)
        return read_header(reader, line);
    if (!reader->function)
        return fail_expected(reader, line, "a function's header such as \"main:184019:0\", not indented");
    if (indent > reader->depth && !reader->has_reported_indent) {
        reader->has_reported_indent = true;
        SINK_NOTICE(reader->sink, source_locate(reader->source, line.start),
                    "indented by more than one space a level; as in LLVM, such a line goes to the innermost "
                    "function");
    }
    reader->depth = MIN(reader->depth, indent);
    if (*line.start == '!')
        return read_metadata(reader, line);
    struct slice rest = line;
    struct site site;
    if (!consume_site(&rest, &site) || !consume(&rest, ": "))
        return fail_expected(reader, line, "a line such as \"4: 534\" or \"4.2: 534\", numbered up to 65535");
    if (consume(&rest, "vtables "))
        return true;
    return is_digit(*rest.start) ? read_samples(reader, site, rest) : read_inlined(reader, site, rest);
}

static void merge_contexts_and_normalise(struct arena *arena, struct sample_body *body)
{
    for (size_t i = 0; i < body->contexts.count; i++) {
        body_normalise(arena, body->contexts.items[i].body);
        body_append_lines(arena, body, body->contexts.items[i].body);
    }
    body_normalise(arena, body);
}

static bool read_profile(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct profile profile = {0};
    struct reader reader = {source, sink, sink->arena, diag, .profile = &profile};
    struct slice line;
    for (const char *at = source->text; next_content_line(&at, &line);)
        if (!read_line(&reader, line))
            return false;
    if (!reader.function)
        return FAIL(diag, WHOLE_FILE(source->path), "holds no function");
    for (size_t i = 0; i < reader.bodies.count; i++)
        merge_contexts_and_normalise(sink->arena, reader.bodies.items[i]);
    profile.name = profile_kind_names[profile.kind];
    sample_summarise(sink->arena, &profile);
    struct new_profile_file *file = sink_new_profile_file(sink, source);
    *PUSH(sink->arena, &file->profile_file.profiles) = profile;
    return true;
}

const struct format llvm_sample_format = {
    .name = "llvm-sample",
    .summary = "LLVM sample profile, as text",
    .recognise = recognise,
    .read = read_profile,
    .is_profile_file = true,
};
