/* The text of `perf script`: a line for each sample, and after it any call chain, the innermost frame first.
 */
#include "src/import/profiles/perf/script.h"

#include <errno.h>
#include <stdlib.h>

#include "src/analysis/profile/summary.h"
#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/perf/script_line.h"
#include "src/import/profiles/stacks/stack_builder.h"
#include "src/import/text/ci_log.h"
#include "src/model/profile/frame.h"
#include "src/model/profile/perf_event.h"

#define INLINED " (inlined)"

enum { MAX_EVENTS = 256, BYTES_TO_RECOGNISE = 256 << 10 };

struct event_count {
    size_t samples;
    bool has_periods, is_time;
};

struct reader {
    const struct source *source;
    struct sink *sink;
    struct diag *diag;
    struct stack_builder builder;
    struct interner events; /* numbered like the builder's metrics */
    struct event_count counts[MAX_EVENTS];
    size_t samples, samples_with_frames, samples_without_symbol;
    bool names_events, names_objects;
    bool has_new_root; /* no sample before the last has the same outermost frame */
    bool is_skipping;  /* the last line was no part of a sample */

    /* The sample that is being read: */
    const char *start; /* NULL for none */
    struct script_header header;
    VEC(struct script_frame) frames;
    bool takes_frames; /* it may have a call chain, which no blank line has ended yet */
};

static bool is_blank_line(const char *line)
{
    return strchr("\r\n", line[strspn(line, " \t")]) != NULL;
}

static bool slice_is(struct slice slice, const char *text)
{
    return slice_length(slice) == strlen(text) && !memcmp(slice.start, text, strlen(text));
}

static bool has_symbol(const struct script_frame *frame)
{
    return slice_length(frame->symbol) && !slice_is(frame->symbol, "[unknown]");
}

/* Whether the line is a frame beyond doubt: it has perf's tab and padding, or it names an object. */
static bool is_certain_frame(const char *line)
{
    struct script_frame frame;
    return script_parse_frame(line, &frame) &&
           ((*line == '\t' && frame.address.end - line == 17) ||
            (frame.object.start && slice_length(frame.address) > 2 && strchr("/[", *frame.object.start) &&
             !script_parse_header(line).has_time));
}

/* Code without a symbol is named after its object, as "[libc.so.6]"; without either field, by its address. */
static uint32_t name_frame(struct reader *reader, const struct script_frame *frame, bool is_inlined)
{
    struct slice text = frame->symbol;
    const char *prefix = "", *suffix = is_inlined ? INLINED : "";
    if (!has_symbol(frame) && slice_length(frame->object) && !frame->is_inlined) {
        for (text = (struct slice){frame->object.end, frame->object.end};
             text.start > frame->object.start && text.start[-1] != '/';)
            text.start--;
        prefix = *text.start == '[' ? "" : "[";
        suffix = *prefix ? "]" : "";
    } else if (!slice_length(text)) {
        text = frame->address;
        prefix = "0x";
    }
    if (!*prefix && !*suffix)
        return stack_name(&reader->builder, text.start, slice_length(text));
    struct arena *scratch = &reader->builder.scratch;
    const char *name = arena_printf(scratch, "%s%.*s%s", prefix, (int)slice_length(text), text.start, suffix);
    return stack_name(&reader->builder, name, strlen(name));
}

/* perf also says "inlined" of a function whose name in the debug information is not that of its symbol. Code
 * that was really inlined has the address of its caller's frame. */
static bool is_inlined_in(const struct script_frame *frame, const struct script_frame *caller)
{
    return frame->is_inlined && slice_length(frame->address) == slice_length(caller->address) &&
           !memcmp(frame->address.start, caller->address.start, slice_length(frame->address));
}

static bool fail_at_sample(const struct reader *reader, const char *message)
{
    return FAIL(reader->diag, source_locate(reader->source, reader->start), "%s", message);
}

static bool find_metric(struct reader *reader, size_t *metric)
{
    const struct script_header *header = &reader->header;
    const bool has_period = header->period.start != NULL;
    const size_t known = reader->events.keys.count;
    struct arena *arena = reader->sink->arena;
    *metric = header->event.start
                  ? intern_bytes(arena, &reader->events, header->event.start, slice_length(header->event))
                  : intern(arena, &reader->events, has_period ? "period" : "samples");
    if (*metric == MAX_EVENTS)
        return FAIL(reader->diag, source_locate(reader->source, reader->start),
                    "more than the limit of %d events", MAX_EVENTS);
    if (*metric < known)
        return reader->counts[*metric].has_periods == has_period ||
               fail_at_sample(reader, "only some samples of this event have a period");
    const char *name = reader->events.keys.items[*metric].text;
    reader->counts[*metric] = (struct event_count){0, has_period, perf_event_counts_time(name)};
    stack_add_metric(&reader->builder, has_period && perf_event_is_clock(name)
                                           ? (struct profile){.name = name, .unit = "s", .decimals = 9}
                                           : (struct profile){.name = name});
    return true;
}

static bool count_sample(struct reader *reader)
{
    const struct script_frame *frames = reader->frames.items;
    uint32_t stack = EMPTY_STACK;
    size_t metric;
    errno = 0;
    const uint64_t period = reader->header.period.start ? strtoull(reader->header.period.start, NULL, 10) : 1;
    if (errno)
        return fail_at_sample(reader, "the period exceeds 64 bits");
    if (!find_metric(reader, &metric))
        return false;
    const size_t known_stacks = reader->builder.stacks.count;
    reader->has_new_root = true;
    for (size_t i = reader->frames.count; i-- > 0;) {
        const bool is_inlined = i + 1 < reader->frames.count && is_inlined_in(&frames[i], &frames[i + 1]);
        if (!stack_push(&reader->builder, &stack, name_frame(reader, &frames[i], is_inlined)))
            return fail_at_sample(reader, reader->builder.error);
        reader->has_new_root &= stack > known_stacks;
    }
    reader->samples++;
    reader->counts[metric].samples++;
    reader->samples_with_frames += reader->frames.count > 0;
    reader->samples_without_symbol += reader->frames.count && !has_symbol(frames);
    return stack_count(&reader->builder, metric, stack, (struct stack_weight){period, 1}) ||
           fail_at_sample(reader, reader->builder.error);
}

/* Counts the sample that is being read, if there is one. */
static bool finish_sample(struct reader *reader)
{
    if (reader->start && !count_sample(reader))
        return false;
    reader->start = NULL;
    reader->frames.count = 0;
    reader->takes_frames = false;
    return true;
}

/* Whether the line is the place in the source that -F srcline adds to a frame: "  a.c:12" or "  libc.so[2a]".
 */
static bool is_source_line(const char *line)
{
    const size_t length = strcspn(line, "\r\n");
    return starts_with(line, "  ") && line[2] != ' ' &&
           (memchr(line, ':', length) || memchr(line, '[', length)) && !script_parse_header(line).has_time &&
           !script_parse_header(line).frame;
}

/* Adds the frame at `*at`, and moves to its source line if it has one. */
static bool read_frame(struct reader *reader, const char **at)
{
    struct script_frame *frame = PUSH(&reader->builder.scratch, &reader->frames);
    const char *start = *at + strspn(*at, " \t"), *next = next_line(start);
    const bool has_address = script_parse_frame(start, frame);
    if (is_source_line(next)) {
        const char *end = next + strcspn(next, "\r\n"),
                   *mark = end - MIN(strlen(INLINED), (size_t)(end - next));
        frame->is_inlined |= slice_is((struct slice){mark, end}, INLINED);
        *at = next;
    }
    if (!has_address || (reader->names_objects && !frame->object.start && !frame->is_inlined))
        return FAIL(reader->diag, source_locate(reader->source, start),
                    "expected a frame such as \"401136 main (/usr/bin/a)\", found \"%.*s\"",
                    (int)MIN(strcspn(start, "\r\n"), 60), start);
    reader->names_objects |= frame->object.start && !frame->is_inlined && strchr("/[", *frame->object.start);
    return true;
}

static bool begin_sample(struct reader *reader, const char **line, struct script_header header)
{
    if (!finish_sample(reader))
        return false;
    reader->start = *line;
    reader->header = header;
    reader->names_events |= header.event.start != NULL;
    reader->takes_frames = !header.frame || (**line != '\t' && *next_line(*line) == '\t');
    reader->is_skipping = false;
    if (reader->takes_frames)
        return true;
    *line = header.frame;
    return read_frame(reader, line);
}

static bool is_frame_of_sample(const struct reader *reader, const char *line)
{
    struct script_frame frame;
    return reader->takes_frames &&
           (*line == '\t' || (script_parse_frame(line, &frame) && !script_parse_header(line).has_time &&
                              (reader->frames.count || frame.object.start || *line == ' ')));
}

/* Whether a line with these fields starts a sample. A call chain may be empty. */
static bool starts_sample(const struct reader *reader, const char *line, struct script_header header)
{
    if (!header.event.start)
        return !reader->names_events && (header.frame || is_certain_frame(next_line(line)));
    return header.has_time || header.frame || is_certain_frame(next_line(line)) ||
           (is_blank_line(header.event.end + 1) && is_blank_line(next_line(line)) &&
            (header.period.start || reader->samples));
}

/* Reads the line at `*line`, and may move to a later line that belongs to it. */
static bool read_line(struct reader *reader, const char **line)
{
    if (is_blank_line(*line)) {
        reader->takes_frames =
            reader->takes_frames && !reader->frames.count && is_certain_frame(next_line(*line));
        return true;
    }
    if (is_frame_of_sample(reader, *line))
        return read_frame(reader, line);
    if (**line == '\t' && !reader->names_events && is_certain_frame(*line)) /* as with -F ip,sym */
        return begin_sample(reader, line, (struct script_header){0}) && read_frame(reader, line);
    const struct script_header header = script_parse_header(*line);
    const char *end = *line + strcspn(*line, "\r\n");
    if ((**line == '#' && !(header.has_time && header.event.start)) ||
        memmem(*line, (size_t)(end - *line), "PERF_RECORD_", strlen("PERF_RECORD_")))
        return true;
    if (starts_sample(reader, *line, header))
        return begin_sample(reader, line, header);
    if (is_certain_frame(*line))
        return FAIL(reader->diag, source_locate(reader->source, *line),
                    "this frame belongs to no sample; the line before it is damaged");
    if (!reader->is_skipping && (reader->samples || reader->start))
        SINK_NOTICE(reader->sink, source_locate(reader->source, *line), "skipped text that is no sample");
    reader->is_skipping = true;
    return true;
}

/* As in `perf report`, the samples of inlined code are the own count of the function that holds the code. */
static void move_inlined_counts(struct arena *arena, struct profile *profile)
{
    for (const struct frame *frame = frame_next(profile->stacks); frame; frame = frame_next(frame)) {
        const struct frame *holder = frame;
        while (frame->self && holder->depth > 1 && ends_with(holder->name, INLINED))
            holder = holder->parent;
        profile->functions.items[frame->name_number].count -= frame->self;
        profile->functions.items[holder->name_number].count += frame->self;
    }
    profile->summary = (struct profile_summary){0};
    profile_summarise_functions(arena, profile);
}

/* An event that measures time if there is one, and of those the event with the most samples. */
static size_t default_metric(const struct reader *reader)
{
    size_t best = 0;
    for (size_t i = 1; i < reader->events.keys.count; i++) {
        const struct event_count *event = &reader->counts[i], *other = &reader->counts[best];
        if (event->is_time != other->is_time ? event->is_time : event->samples > other->samples)
            best = i;
    }
    return best;
}

static bool read_samples(struct reader *reader)
{
    const struct source *source = reader->source;
    for (const char *line = source->text; *line; line = next_line(line))
        if (!read_line(reader, &line))
            return false;
    const char *unended = reader->takes_frames ? reader->start : NULL;
    if (!finish_sample(reader))
        return false;
    if (unended && reader->has_new_root && reader->samples > 1)
        SINK_NOTICE(reader->sink, source_locate(source, unended),
                    "no blank line ends this sample; the file may be cut off");
    if (!reader->samples_with_frames)
        return FAIL(reader->diag, WHOLE_FILE(source->path), "%s",
                    reader->samples ? "its samples name no code; add -F +ip,+sym to `perf script`"
                                    : "holds no samples");
    if (reader->samples_without_symbol > reader->samples / 2)
        SINK_NOTICE(reader->sink, WHOLE_FILE(source->path),
                    "%zu of %zu samples have no symbol; perf needs each program as it was recorded, "
                    "in its place or in the build-id cache",
                    reader->samples_without_symbol, reader->samples);
    return true;
}

static bool read_script(const struct source *decorated, struct sink *sink, struct diag *diag)
{
    const struct source source = ci_log_without_colours(decorated, sink->arena);
    struct new_profile_file *file = sink_new_profile_file(sink, decorated);
    struct reader reader = {.source = &source, .sink = sink, .diag = diag};
    const bool ok = read_samples(&reader);
    file->entry.format = perf_script_format.name; /* also of a perf.data, of which this text is kept */
    if (ok)
        stack_make_profiles(&reader.builder, default_metric(&reader), sink->arena, &file->profile_file);
    for (size_t i = 0; i < file->profile_file.profiles.count; i++)
        move_inlined_counts(sink->arena, &file->profile_file.profiles.items[i]);
    arena_release(&reader.builder.scratch);
    return ok;
}

/* Whether the line is a whole sample: a frame after a time or an event, or one that names its object. */
static bool is_certain_sample(const char *line)
{
    const struct script_header header = script_parse_header(line);
    struct script_frame frame;
    return header.frame && script_parse_frame(header.frame, &frame) && slice_length(frame.symbol) &&
           (header.has_time || (header.period.start && header.event.start) ||
            (frame.object.start && strchr("/[", *frame.object.start)));
}

/* Looks for a sample near the start. A header of perf's, or a log, may come first. */
static bool recognise(const struct source *source)
{
    for (const char *line = source->text, *next; *line && line - source->text < BYTES_TO_RECOGNISE;
         line = next) {
        next = next_line(line);
        if (is_certain_frame(next) ? *next == '\t' || script_parse_header(line).event.start
                                   : is_certain_sample(line))
            return true;
    }
    return false;
}

const struct format perf_script_format = {
    .name = "perf-script",
    .summary = "the output of perf script",
    .recognise = recognise,
    .read = read_script,
    .is_profile_file = true,
};
