/* Reads the input of `lnt importreport`: a line of "test.metric value" for each sample. */
#include <math.h>
#include <string.h>

#include "src/import/format.h"
#include "src/import/lnt/fields.h"

struct line {
    const char *start, *value_at; /* in the source */
    const char *test, *field, *value;
};

static bool is_blank_or_comment(const char *line)
{
    line += strspn(line, " \t");
    return strchr("#\r\n", *line) || starts_with(line, "```");
}

static bool is_identifier(const char *text)
{
    const char *end = text;
    while (is_letter(*end) || *end == '_' || (end > text && (is_digit(*end) || *end == '-')))
        end++;
    return !*end;
}

/* Fills `line`; false unless it is "test.field value". The value is the last word; a test may have spaces. */
static bool split_line(struct arena *arena, const char *start, struct line *line)
{
    char *copy = arena_copy_part(arena, start, strcspn(start, "\r\n")), *name = trim(copy);
    char *value = name + strlen(name);
    while (value > name && !strchr(" \t", value[-1]))
        value--;
    if (value == name)
        return false;
    value[-1] = '\0';
    *line = (struct line){start, start + (value - copy), name, lnt_split_name(trim(name), "nts"), value};
    return line->field && is_identifier(line->field);
}

/* Whether the line is a sentence, like "Built with clang.exe 17": it has spaces, and no field of LNT's. */
static bool is_prose(const struct line *line)
{
    return strchr(line->test, ' ') && lnt_field_kind(line->field) == LNT_METRIC &&
           !schemas_find(&(struct schemas){0}, line->field);
}

/* Whether any of the first three lines with content is good; a stray line then gets a message of its own. */
static bool recognise(const struct source *source)
{
    struct arena arena = {0};
    bool found = false;
    size_t tried = 0;
    for (const char *at = source->text; *at && !found && tried < 3; at = next_line(at)) {
        struct line line;
        if (is_blank_or_comment(at))
            continue;
        tried++;
        found = split_line(&arena, at, &line) && !is_prose(&line) &&
                (is_one_of(line.field, "hash|profile") || is_digit(line.value[strspn(line.value, "+-.")]));
    }
    arena_release(&arena);
    return found;
}

static bool add_line_to_run(const struct source *source, struct lnt_run *run, const struct line *line,
                            struct diag *diag)
{
    const enum lnt_field kind = lnt_field_kind(line->field);
    if (kind == LNT_HASH)
        sink_record_hash(run->sink, run->run, line->test, line->value);
    if (text_equal(line->field, "profile"))
        lnt_add_embedded_profile(run, line->test, line->value);
    if (kind == LNT_HASH || kind == LNT_IGNORED)
        return true;
    double number;
    if (!number_parse(line->value, &number))
        return FAIL(diag, source_locate(source, line->value_at), "expected a number%s, found \"%.60s\"",
                    strchr(line->value, ',') ? " with a decimal point and no commas" : "", line->value);
    if (kind == LNT_STATUS)
        return lnt_add_status(run, line->test, line->field, number) ||
               FAIL(diag, source_locate(source, line->value_at), "expected " LNT_STATUS_CODES ", found %.60s",
                    line->value);
    if (isfinite(number))
        sink_add_sample(run->sink, lnt_measurement(run, line->test, line->field), number);
    else if (sink_count_unusable(run->sink))
        run->sink->first_unusable = source_locate(source, line->value_at);
    return true;
}

static bool read_text(const struct source *source, struct sink *sink, struct diag *diag)
{
    struct lnt_run run = {.sink = sink, .run = sink_add_run(sink, NULL, NULL), .suite = ""};
    for (const char *at = source->text; *at; at = next_line(at)) {
        struct line line;
        if (is_blank_or_comment(at))
            continue;
        if (!split_line(sink->arena, at, &line)) {
            const size_t length = strcspn(at, "\r\n");
            return FAIL(diag, source_locate(source, at),
                        "expected TEST.METRIC VALUE, found \"%.*s\"; a title or comment starts with #",
                        (int)MIN(length, 60), at);
        }
        if (!add_line_to_run(source, &run, &line, diag))
            return false;
    }
    lnt_apply_statuses(&run);
    lnt_finish_profiles(&run, WHOLE_FILE(source->path));
    return true;
}

const struct format lnt_text_format = {
    .name = "lnt-text",
    .summary = "lines of \"test.metric value\", as for lnt importreport",
    .recognise = recognise,
    .read = read_text,
};
