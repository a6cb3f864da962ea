#include "src/import/read_file.h"

#include <string.h>

#include "src/import/formats.h"
#include "src/import/text/ci_log.h"
#include "src/import/text/json.h"

/* Finds JSON at the start or after some lines of a log. True if that settles what the file is. */
static bool recognise_json(struct reading *reading, struct diag *diag)
{
    struct source *source = &reading->source;
    const char *first = skip_blanks(source->text);
    for (const char *start = json_find_start(first); start;
         start = json_find_start(next_line(source->json_end))) {
        if (!json_parse(source, start, diag)) {
            reading->is_broken_json = start == first;
            break;
        }
        if ((reading->format = format_recognise(source, FORMAT_JSON)))
            return true;
    }
    json_release(source);
    return reading->is_broken_json;
}

/* A text profile has millions of lines, and its first few settle it; other formats would search them all. */
static void recognise_text(struct reading *reading, struct diag *diag)
{
    reading->format = llvm_text_format.recognise(&reading->source)
                          ? &llvm_text_format
                          : format_recognise(&reading->source, FORMAT_WRAPPED);
    if (!reading->format && !recognise_json(reading, diag))
        reading->format = format_recognise(&reading->source, FORMAT_TEXT);
}

/* As it is first, since a table may well hold timestamps or colour codes of its own. */
static void recognise_any(struct reading *reading, struct diag *diag)
{
    recognise_text(reading, diag);
    if (reading->format)
        return;
    const struct source plain = transcript_plain(&reading->source, reading->sink.arena);
    if (plain.length == reading->source.length)
        return;
    reading->source = plain;
    reading->is_broken_json = false;
    *diag->text = '\0';
    recognise_text(reading, diag);
}

static bool fail_unknown(const struct source *source, struct diag *diag)
{
    const char *first = skip_blanks(source->text);
    const struct location at = source_locate(source, *first ? first : source->text);
    if (!*first)
        return FAIL(diag, at, "the file is empty");
    if (json_find_start(first) == first)
        return FAIL(diag, at, "JSON, but in no known format; `benchtop import --help` lists the formats");
    const size_t length = strcspn(first, "\r\n");
    return FAIL(
        diag, at,
        "in no known format: it starts \"%.*s\". A table needs a header with a column called test or name, "
        "or one that --key COLUMN names; "
        "`benchtop import --help` lists the formats",
        (int)MIN(length, 40), first);
}

/* With --from, a named file is read as that format whatever it looks like. Members must match. */
static bool recognise_as(struct reading *reading, const struct format *format, bool is_member,
                         struct diag *diag)
{
    struct source *source = &reading->source;
    const char *start = json_find_start(source->text);
    if (format->kind == FORMAT_JSON && !json_parse(source, start ? start : source->text, diag)) {
        reading->is_broken_json = start == skip_blanks(source->text);
        return false;
    }
    reading->format = !is_member || format->recognise(source) ? format : NULL;
    return reading->format != NULL;
}

bool reading_recognise(struct reading *reading, const struct file *file, struct diag *diag)
{
    struct source *source = &reading->source;
    source->file = file;
    struct diag text_fault, json_fault = {""};
    const bool is_text = source_decode(source, reading->sink.arena, file->bytes, file->size, &text_fault);
    if (source->options->format && *skip_blanks(source->text))
        recognise_as(reading, source->options->format, file->is_member, &json_fault);
    else
        recognise_any(reading, &json_fault);

    reading->is_illegible = !is_text || !*skip_blanks(source->text) || *json_fault.text;
    if (reading->format && (is_text || reading->format->kind == FORMAT_BINARY))
        return true;
    if (is_text && !*json_fault.text)
        return fail_unknown(source, diag);
    *diag = is_text ? json_fault : text_fault;
    return false;
}

static void note_skipped_text(struct reading *reading, const char *from, const char *to)
{
    if (reading->has_skipped_text || skip_blanks(from) >= to)
        return;
    reading->has_skipped_text = true;
    SINK_NOTICE(&reading->sink, source_locate(&reading->source, skip_blanks(from)),
                "skipped text that is not part of the JSON");
}

/* Several documents may follow each other, as after `cat *.json`. */
static bool read_documents(struct reading *reading, struct diag *diag)
{
    struct source *source = &reading->source;
    for (const char *done = source->text;;) {
        note_skipped_text(reading, done, source->json_start);
        if (!reading->format->read(source, &reading->sink, diag))
            return false;
        done = source->json_end;
        const char *rest = skip_blanks(done), *next = json_find_start(done);
        if (*rest && strchr(",}]\"", *rest))
            return FAIL(diag, source_locate(source, rest),
                        "the JSON is closed, yet it goes on; is there a bracket too many?");
        if (!next) {
            note_skipped_text(reading, done, source->text + source->length);
            return true;
        }
        if (!json_parse(source, next, diag))
            return false;
        if (!reading->format->recognise(source))
            return FAIL(diag, source_locate(source, next),
                        "a second JSON document, in another format; give it a file of its own");
    }
}

bool reading_read(struct reading *reading, struct diag *diag)
{
    const struct format *format = reading->format;
    reading->sink.batch.source = reading->source.path;
    reading->sink.batch.format = format->name;
    const bool ok = format->kind == FORMAT_JSON ? read_documents(reading, diag)
                                                : format->read(&reading->source, &reading->sink, diag);
    struct source whole = reading->source;
    whole.path = reading->sink.batch.source; /* a reader of several files has put their folder there */
    return ok && sink_finish(&reading->sink, &whole, diag);
}

void reading_close(struct reading *reading)
{
    json_release(&reading->source);
}
