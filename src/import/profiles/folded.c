/* Folded stacks, as flame graph tools take them: `root;caller;leaf COUNT`. */
#include <math.h>
#include <string.h>

#include "src/analysis/profile/summary.h"
#include "src/import/recordings.h"
#include "src/model/frame.h"

extern const struct format folded_format;

enum { LINES_TO_RECOGNISE = 64, FRAME_LIMIT = 1000000 };

/* A line without the blanks at its ends, split before its last word. */
struct line {
    const char *start, *stack_end, *count, *end;
};

struct folding {
    struct frame_builder builder;
    struct profile profile;         /* its functions are by `name_number` */
    VEC(const char *) last_line_of; /* likewise; so that recursion counts once */
    size_t lines, lines_of_two_counts;
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static struct line split(const char *start, const char *end)
{
    while (start < end && is_blank(*start))
        start++;
    while (end > start && is_blank(end[-1]))
        end--;
    struct line line = {start, end, end, end};
    while (line.count > start && !is_blank(line.count[-1]))
        line.count--;
    for (line.stack_end = line.count; line.stack_end > start && is_blank(line.stack_end[-1]);)
        line.stack_end--;
    return line;
}

static bool ends_in(struct line line, const char *characters)
{
    return line.count < line.end && line.count + strspn(line.count, characters) == line.end;
}

/* In prose, a space follows the semicolon. */
static bool has_call(struct line line)
{
    const char *mark = memchr(line.start, ';', (size_t)(line.stack_end - line.start));
    return mark && !is_blank(mark[1]);
}

/* A few bad lines are for the reader to point out. */
static bool recognise(const struct source *source)
{
    size_t good = 0, bad = 0, calls = 0;
    for (const char *at = source->text; *at && good + bad < LINES_TO_RECOGNISE; at = next_line(at)) {
        const struct line line = split(at, next_line(at));
        if (line.start == line.end || *line.start == '#')
            continue;
        const bool is_good = ends_in(line, DIGITS ".") && is_digit(*line.count);
        if (!is_good && !good)
            return false;
        good += is_good;
        bad += !is_good;
        calls += is_good && has_call(line);
    }
    return calls && good >= 3 * bad;
}

static void take_comment(struct arena *arena, struct recording_entry *entry, struct line line)
{
    static const char *const keys[] = {"# machine:", "# order:", "# test:"};
    const char **values[] = {&entry->machine, &entry->order, &entry->test};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!starts_with(line.start, keys[i]))
            continue;
        const char *rest = line.start + strlen(keys[i]);
        const char *value = trim(arena_copy_part(arena, rest, (size_t)(line.end - rest)));
        *values[i] = *value ? value : NULL;
    }
}

static bool read_count(const struct source *source, struct line line, uint64_t room, uint64_t *count,
                       struct diag *diag)
{
    if (!ends_in(line, DIGITS))
        return FAIL(diag, source_locate(source, line.count),
                    "expected a space and a whole count after the stack, found \"%.*s\"",
                    (int)LESSER(line.end - line.count, 60), line.count);
    *count = 0;
    for (const char *digit = line.count; digit < line.end; digit++)
        if (__builtin_mul_overflow(*count, 10, count) ||
            __builtin_add_overflow(*count, *digit - '0', count) || *count > room)
            return FAIL(diag, source_locate(source, line.count),
                        "the counts add up to more than 64 bits can hold");
    return true;
}

static bool check_depth(const struct source *source, struct line line, struct diag *diag)
{
    size_t frames = 1;
    for (const char *at = line.start; line.stack_end - line.start >= FRAME_LIMIT && at < line.stack_end; at++)
        if ((frames += *at == ';') > FRAME_LIMIT)
            return FAIL(diag, source_locate(source, at), "more than the limit of %d frames in a stack",
                        FRAME_LIMIT);
    return true;
}

static struct function *function_of(struct folding *folding, const struct frame *frame)
{
    struct arena *arena = folding->builder.arena;
    if (frame->name_number == folding->profile.functions.count) {
        *PUSH(arena, &folding->profile.functions) = (struct function){.name = frame->name, .has_count = true};
        *PUSH(arena, &folding->last_line_of) = NULL;
    }
    return &folding->profile.functions.items[frame->name_number];
}

static void add_stack(struct folding *folding, struct line line, uint64_t count)
{
    static const char nameless[] = "[unknown]";
    struct frame *frame = frame_root(&folding->builder);
    for (const char *name = line.start, *end; name <= line.stack_end; name = end + 1) {
        end = memchr(name, ';', (size_t)(line.stack_end - name));
        end = end ? end : line.stack_end;
        frame = end > name ? frame_enter(&folding->builder, frame, name, (size_t)(end - name))
                           : frame_enter(&folding->builder, frame, nameless, strlen(nameless));
        struct function *function = function_of(folding, frame);
        const char **last_line = &folding->last_line_of.items[frame->name_number];
        function->inclusive += *last_line == line.start ? 0 : count;
        function->count += end == line.stack_end ? count : 0;
        *last_line = line.start;
    }
    frame_count(frame, count);
    const struct line stack = split(line.start, line.stack_end);
    folding->lines++;
    folding->lines_of_two_counts += stack.count > stack.start && ends_in(stack, DIGITS);
}

static void summarise(struct arena *arena, struct profile *profile)
{
    const uint64_t total = profile->stacks->total;
    uint64_t *counts = NEW(arena, uint64_t, profile->functions.count);
    for (size_t i = 0; i < profile->functions.count; i++) {
        struct function *function = &profile->functions.items[i];
        counts[i] = function->hottest = function->count;
        function->share = total ? (double)function->count / (double)total : NAN;
        profile->summary.max_function_count = GREATER(profile->summary.max_function_count, function->count);
    }
    profile->summary.functions = profile->functions.count;
    profile_summarise(arena, profile, counts, profile->functions.count);
}

static bool read_stacks(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct attachment *attachment = sink_attachment(sink, source, &folded_format);
    struct folding folding = {.builder.arena = sink->arena,
                              .profile = {.kind = PROFILE_STACKS,
                                          .name = profile_kind_names[PROFILE_STACKS],
                                          .has_inclusive = true}};
    const struct frame *root = folding.profile.stacks = frame_root(&folding.builder);
    for (const char *at = source->text; *at; at = next_line(at)) {
        const struct line line = split(at, next_line(at));
        uint64_t count;
        if (line.start == line.end)
            continue;
        if (*line.start == '#')
            take_comment(sink->arena, &attachment->entry, line);
        else if (read_count(source, line, UINT64_MAX - root->total, &count, diag) &&
                 check_depth(source, line, diag))
            add_stack(&folding, line, count);
        else
            return false;
    }
    if (!folding.lines)
        return FAIL(diag, WHOLE_FILE(source->path), "holds no stacks");
    if (folding.lines > 1 && folding.lines_of_two_counts == folding.lines)
        return FAIL(diag, WHOLE_FILE(source->path),
                    "every stack has two counts, as from difffolded.pl; give the two files that it was made "
                    "of to `benchtop profile A B`");
    summarise(sink->arena, &folding.profile);
    *PUSH(sink->arena, &attachment->recording.profiles) = folding.profile;
    return true;
}

const struct format folded_format = {.name = "folded",
                                     .summary = "folded stacks, as for a flame graph",
                                     .kind = FORMAT_TEXT,
                                     .recognise = recognise,
                                     .read = read_stacks,
                                     .is_recording = true};
