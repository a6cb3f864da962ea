/* Folded stacks, as flame graph tools take them: `root;caller;leaf COUNT`. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/profiles/decimal.h"
#include "src/import/profiles/new_profile_file.h"
#include "src/import/profiles/stacks/stack_builder.h"

enum { LINES_TO_RECOGNISE = 64 };
enum { MAX_TOTAL_DIGITS = 19, MAX_DECIMALS = 290 }; /* what 64 bits hold, and what a double can scale by */

/* A line without the blanks at its ends, split before its last word. */
struct line {
    const char *start, *stack_end, *count, *end; /* `count` is where the last word starts */
};

struct reader {
    const struct source *source;
    struct diag *diag;
    struct stack_builder builder;
    int32_t decimals;
    size_t lines, lines_of_two_counts; /* stacks read; those with a second number before the count */
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static struct line split_line(const char *start, const char *end)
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

static bool last_word_is_made_of(struct line line, const char *characters)
{
    return line.count < line.end && line.count + strspn(line.count, characters) == line.end;
}

/* Whether the line's first semicolon is between two frames. In prose, a space would follow it. */
static bool has_call(struct line line)
{
    const char *mark = memchr(line.start, ';', (size_t)(line.stack_end - line.start));
    return mark && !is_blank(mark[1]);
}

static bool is_content_line(struct line line)
{
    return line.start < line.end && *line.start != '#';
}

static bool parse_count(struct line line, struct decimal *count)
{
    return decimal_parse((struct slice){line.count, line.end}, count);
}

/* Whether the last word looks like a number. An invalid count, as -3, still shows what the file is. */
static bool ends_in_number(struct line line)
{
    struct decimal unused;
    line.count += *line.count == '-' || *line.count == '+';
    return parse_count(line, &unused) || (last_word_is_made_of(line, DIGITS ".") && is_digit(*line.count));
}

/* Whether the line starts with the outermost frame of one of the `stacks`. */
static bool shares_root(struct line line, const struct line *stacks, size_t count)
{
    const size_t length = strcspn(line.start, ";\n") + 1;
    for (size_t i = 0; line.start[length - 1] == ';' && i < count; i++)
        if (!strncmp(stacks[i].start, line.start, length))
            return true;
    return false;
}

/* Whether at least half of the first lines end in a number, and one of those has a call. Bad lines are left
 * for reading to point out, but a bad first line must start like a stack, or it may be a table's header. */
static bool recognise(const struct source *source)
{
    struct line good[LINES_TO_RECOGNISE], bad[LINES_TO_RECOGNISE];
    size_t good_count = 0, bad_count = 0, calls = 0, unrelated = 0;
    for (const char *at = source->text; *at && good_count + bad_count < LINES_TO_RECOGNISE;
         at = next_line(at)) {
        const struct line line = split_line(at, next_line(at));
        if (!is_content_line(line))
            continue;
        const bool is_good = ends_in_number(line);
        if (!is_good && !good_count && !bad_count &&
            !memchr(line.start, ';', (size_t)(line.end - line.start)))
            return false;
        *(is_good ? &good[good_count++] : &bad[bad_count++]) = line;
        calls += is_good && has_call(line);
    }
    for (size_t i = 0; calls && i < bad_count; i++) {
        if (shares_root(bad[i], good, good_count))
            continue;
        if (!i && bad[i].start < good[0].start)
            return false;
        unrelated++;
    }
    return calls && good_count >= bad_count + (unrelated > 0);
}

/* Sets the entry's machine, order or test from a comment such as "# machine: NAME". Ignores any other. */
static void read_comment(struct arena *arena, struct profile_file_entry *entry, struct line line)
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

/* The most decimal places that any count has, or fewer if the scaled total would not fit in 64 bits. */
static int32_t choose_decimals(const struct source *source)
{
    int64_t places = 0;
    double total = 0;
    struct decimal count;
    for (const char *at = source->text; *at; at = next_line(at)) {
        const struct line line = split_line(at, next_line(at));
        if (!is_content_line(line) || !parse_count(line, &count))
            continue;
        places = MAX(places, count.places);
        total += strtod(line.count, NULL);
    }
    const double room = total > 0 ? floor(MAX_TOTAL_DIGITS - log10(total)) : MAX_DECIMALS;
    return (int32_t)fmax(fmin(fmin((double)places, room), MAX_DECIMALS), 0);
}

static bool read_count(const struct reader *reader, struct line line, uint64_t *count)
{
    struct decimal written;
    if (!parse_count(line, &written))
        return FAIL(
            reader->diag, source_locate(reader->source, line.count),
            "expected a space and a count of 0 or more after the stack, such as 12 or 12.5, found \"%.*s\"",
            (int)MIN(line.end - line.count, 60), line.count);
    return decimal_scale(&written, reader->decimals, count) ||
           FAIL(reader->diag, source_locate(reader->source, line.count),
                "the counts add up to more than 64 bits can hold");
}

/* Gives the builder's error its position. */
static bool fail_at(const struct reader *reader, const char *at)
{
    return FAIL(reader->diag, source_locate(reader->source, at), "%s", reader->builder.error);
}

static bool read_stack(struct reader *reader, struct line line)
{
    struct stack_builder *builder = &reader->builder;
    struct stack_weight weight = {0};
    uint32_t stack = EMPTY_STACK;
    if (!read_count(reader, line, &weight.count))
        return false;
    for (const char *name = line.start, *end; name <= line.stack_end; name = end + 1) {
        end = memchr(name, ';', (size_t)(line.stack_end - name));
        end = end ? end : line.stack_end;
        if (!stack_push(builder, &stack, stack_name(builder, name, (size_t)(end - name))))
            return fail_at(reader, name - 1);
    }
    const struct line rest = split_line(line.start, line.stack_end);
    reader->lines++;
    reader->lines_of_two_counts +=
        rest.count > rest.start &&
        (reader->decimals ? ends_in_number(rest) : last_word_is_made_of(rest, DIGITS));
    return stack_count(builder, 0, stack, weight) || fail_at(reader, line.count);
}

static bool read_lines(struct reader *reader, struct arena *arena, struct profile_file_entry *entry)
{
    const struct source *source = reader->source;
    for (const char *at = source->text; *at; at = next_line(at)) {
        const struct line line = split_line(at, next_line(at));
        if (line.start == line.end)
            continue;
        if (*line.start == '#')
            read_comment(arena, entry, line);
        else if (!read_stack(reader, line))
            return false;
    }
    if (!reader->lines)
        return FAIL(reader->diag, WHOLE_FILE(source->path), "holds no stacks");
    if (reader->lines > 1 && reader->lines_of_two_counts == reader->lines)
        return FAIL(reader->diag, WHOLE_FILE(source->path),
                    "every stack has two counts, as from difffolded.pl; give the two files that it was made "
                    "of to `benchtop profile A B`");
    return true;
}

static bool read_stacks(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct new_profile_file *file = sink_new_profile_file(sink, source);
    struct reader reader = {source, diag, .decimals = choose_decimals(source)};
    stack_add_metric(&reader.builder, (struct profile){.name = profile_kind_names[PROFILE_STACKS],
                                                       .decimals = reader.decimals});
    const bool ok = read_lines(&reader, sink->arena, &file->entry);
    if (ok)
        stack_make_profiles(&reader.builder, 0, sink->arena, &file->profile_file);
    arena_release(&reader.builder.scratch);
    return ok;
}

const struct format folded_format = {
    .name = "folded",
    .summary = "folded stacks, as for a flame graph",
    .recognise = recognise,
    .read = read_stacks,
    .is_profile_file = true,
};
