#include "src/import/read_file.h"

#include <string.h>

#include "src/import/advice.h"
#include "src/import/formats.h"
#include "src/import/text/ci_log.h"
#include "src/import/text/json.h"

/* Sets the reader's format from the first JSON document, perhaps after lines of a log, that a format knows;
 * or sets `is_broken_json`. True in either case, as no other kind of format need then be tried. */
static bool recognise_json(struct file_reader *reader, struct diag *diag)
{
    struct source *source = &reader->source;
    const char *first = skip_blanks(source->text);
    for (const char *start = json_find_start(first); start;
         start = json_find_start(next_line(source->json_end))) {
        if (!json_parse(source, start, diag)) {
            reader->is_broken_json = start == first;
            break;
        }
        if ((reader->format = format_recognise(source, FORMAT_JSON)))
            return true;
    }
    json_release(source);
    return reader->is_broken_json;
}

/* Sets the reader's format, if any recognises the text. LLVM's text profiles are tried first: they have
 * millions of lines, which other formats would search, and their first few lines identify them. */
static void recognise_text(struct file_reader *reader, struct diag *diag)
{
    reader->format = llvm_text_format.recognise(&reader->source)
                         ? &llvm_text_format
                         : format_recognise(&reader->source, FORMAT_WRAPPED);
    if (!reader->format && !recognise_json(reader, diag))
        reader->format = format_recognise(&reader->source, FORMAT_TEXT);
}

/* Sets the reader's format from the text as it is, since a table may hold timestamps or colour codes of its
 * own. Failing that, replaces the source with a copy without a CI log's decorations, and tries again. */
static void recognise_text_or_log(struct file_reader *reader, struct diag *diag)
{
    recognise_text(reader, diag);
    if (reader->format)
        return;
    const struct source plain = ci_log_strip(&reader->source, reader->sink.arena);
    if (plain.length == reader->source.length)
        return;
    reader->source = plain;
    reader->is_broken_json = false;
    *diag->text = '\0';
    recognise_text(reader, diag);
}

/* Sets the format that --from states, unless its JSON does not parse. A file that the user named gets that
 * format whatever it looks like; a member of a folder or archive only if the format recognises the member. */
static void recognise_as(struct file_reader *reader, const struct format *format, bool is_member,
                         struct diag *diag)
{
    struct source *source = &reader->source;
    const char *start = json_find_start(source->text);
    if (format->kind == FORMAT_JSON && !json_parse(source, start ? start : source->text, diag))
        reader->is_broken_json = start == skip_blanks(source->text);
    else if (!is_member || format->recognise(source))
        reader->format = format;
}

bool file_reader_recognise(struct file_reader *reader, const struct file *file, struct diag *diag)
{
    struct source *source = &reader->source;
    source->file = file;
    struct diag text_error, json_error = {""};
    const bool is_text = source_decode(source, reader->sink.arena, file->bytes, file->size, &text_error);
    if (source->options->format && *skip_blanks(source->text))
        recognise_as(reader, source->options->format, file->is_member, &json_error);
    else
        recognise_text_or_log(reader, &json_error);

    reader->is_unreadable = !is_text || !*skip_blanks(source->text) || *json_error.text;
    if (reader->format && (is_text || reader->format->kind == FORMAT_BINARY))
        return true;
    if (is_text && !*json_error.text)
        return fail_unrecognised(source, diag);
    if (check_not_known_binary(source->path, file->bytes, file->size, diag))
        *diag = is_text ? json_error : text_error;
    return false;
}

/* Adds a notice, once for each file, if anything but blanks stands between `from` and `to`. */
static void notice_skipped_text(struct file_reader *reader, const char *from, const char *to)
{
    if (reader->has_skipped_text || skip_blanks(from) >= to)
        return;
    reader->has_skipped_text = true;
    SINK_NOTICE(&reader->sink, source_locate(&reader->source, skip_blanks(from)),
                "skipped text that is not part of the JSON");
}

/* Reads each document, as after `cat *.json`; all must be in one format. Text between them gets a notice. */
static bool read_json_documents(struct file_reader *reader, struct diag *diag)
{
    struct source *source = &reader->source;
    for (const char *done = source->text;;) {
        notice_skipped_text(reader, done, source->json_start);
        if (!reader->format->read(source, &reader->sink, diag))
            return false;
        done = source->json_end;
        const char *rest = skip_blanks(done), *next = json_find_start(done);
        if (*rest && strchr(",}]\"", *rest))
            return FAIL(diag, source_locate(source, rest),
                        "the JSON is closed, yet it goes on; is there a bracket too many?");
        if (!next) {
            notice_skipped_text(reader, done, source->text + source->length);
            return true;
        }
        if (!json_parse(source, next, diag))
            return false;
        if (!reader->format->recognise(source))
            return FAIL(diag, source_locate(source, next),
                        "a second JSON document, in another format; give it a file of its own");
    }
}

/* Formats that pass over the other lines of a log, one for each harness. */
static const char log_formats[] =
    "go|cargo-bench|google-benchmark-console|hyperfine-console|jmh-text|perf-stat";

/* Adds a notice for each other harness whose results the log has too, since only one is read. */
static void notice_other_harnesses(struct file_reader *reader)
{
    const struct source *source = &reader->source;
    if (source->options->format || !is_one_of(reader->format->name, log_formats))
        return;
    for (const struct format *const *other = formats; *other; other++)
        if (*other != reader->format && is_one_of((*other)->name, log_formats) && (*other)->recognise(source))
            SINK_NOTICE(&reader->sink, WHOLE_FILE(source->path),
                        "read as %s; `--from %s` reads its other results", reader->format->name,
                        (*other)->name);
}

bool file_reader_read(struct file_reader *reader, struct diag *diag)
{
    const struct format *format = reader->format;
    reader->sink.batch.source = reader->source.path;
    reader->sink.batch.format = format->name;
    const bool ok = format->kind == FORMAT_JSON ? read_json_documents(reader, diag)
                                                : format->read(&reader->source, &reader->sink, diag);
    if (ok)
        notice_other_harnesses(reader);
    struct source whole = reader->source;
    whole.path = reader->sink.batch.source; /* a reader of several files has put their folder there */
    return ok && sink_finish(&reader->sink, &whole, diag);
}

void file_reader_close(struct file_reader *reader)
{
    json_release(&reader->source);
}
