#include "src/import/lnt/sections.h"

#include <archive.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/files/file.h"

enum { MAX_SECTION_BYTES = 64 << 20 }; /* unpacked */

static const char *const section_names[SECTION_COUNT] = {
    "header",         "counter names", "totals",    "line counters",
    "line addresses", "line text",     "text pool", "functions",
};

void section_fail(const struct section *section, const char *fault)
{
    struct sections *file = section->file;
    if (file->has_failed)
        return;
    file->has_failed = true;
    diag_set(file->diag, WHOLE_FILE(file->path), "a damaged LNT profile: %s, in its %s %s byte %zu", fault,
             section->name, section->is_packed ? "from" : "at",
             section->start + (section->is_packed ? 0 : section->at));
}

uint64_t section_read_number(struct section *section)
{
    uint64_t number = 0;
    for (uint32_t shift = 0; !section->file->has_failed && section->at < section->size; shift += 7) {
        const uint8_t byte = (uint8_t)section->bytes[section->at++];
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (shift == 63 && byte > 1)
            section_fail(section, "a number has more than 64 bits");
        else if (byte < 0x80)
            return number;
    }
    section_fail(section, "a number is cut off");
    return 0;
}

uint64_t section_read_number_below(struct section *section, uint64_t limit, const char *fault)
{
    const uint64_t number = section_read_number(section);
    if (number >= limit)
        section_fail(section, fault);
    return number < limit ? number : 0;
}

float section_read_percentage(struct section *section)
{
    static const char fault[] = "a percentage is not from 0 to 100";
    const uint32_t bits = (uint32_t)section_read_number_below(section, INT32_MAX, fault);
    float percentage;
    memcpy(&percentage, &bits, sizeof bits);
    if (percentage <= 100.01F) /* room for rounding */
        return percentage;
    section_fail(section, fault);
    return 0;
}

const char *section_read_string(struct section *section)
{
    char *start = section->bytes + section->at;
    char *end = section->file->has_failed ? NULL : memchr(start, '\n', section->size - section->at);
    if (!end) {
        section_fail(section, "a string is cut off");
        return "";
    }
    *end = '\0';
    for (const char *at = start; at < end;)
        if (utf8_next(&at) <= 0)
            section_fail(section, "a string is not UTF-8");
    section->at += (size_t)(end - start) + 1;
    return start;
}

/* Checks that the version is 2, and that the first sections, which are short, follow each other from 0. */
bool sections_recognise(const char *bytes, size_t size)
{
    const uint8_t *head = (const uint8_t *)bytes;
    return size >= 2 && head[0] == 2 && head[1] == 0 && (size < 3 || (head[2] && head[2] < 0x40)) &&
           (size < 4 || head[3] == head[2]) &&
           (size < 6 || head[4] >= 0x80 || (head[4] && head[5] == head[3] + head[4]));
}

struct bounded_stream {
    struct archive *archive;
    size_t size;
};

/* Like read(2), but fails once more than MAX_SECTION_BYTES have been read. */
static ssize_t read_bounded(void *context, void *buffer, size_t room)
{
    struct bounded_stream *stream = context;
    const ssize_t got = archive_read_data(stream->archive, buffer, room);
    stream->size += (size_t)MAX(got, 0);
    return stream->size > MAX_SECTION_BYTES ? -1 : got;
}

static void unpack_section(struct section *section)
{
    struct bounded_stream stream = {.archive = archive_read_new()};
    struct archive *archive = stream.archive;
    struct archive_entry *entry;
    struct file plain = {0};
    if (!archive)
        out_of_memory();
    archive_read_support_filter_bzip2(archive);
    archive_read_support_format_empty(archive);
    archive_read_support_format_raw(archive);
    const bool is_bzip2 = archive_read_open_memory(archive, section->bytes, section->size) == ARCHIVE_OK &&
                          archive_filter_count(archive) == 2;
    const int status = is_bzip2 ? archive_read_next_header(archive, &entry) : ARCHIVE_FATAL;
    if (status != ARCHIVE_EOF &&
        (status != ARCHIVE_OK || file_load_stream(&plain, 0, read_bounded, &stream) != LOAD_OK))
        section_fail(section, stream.size > MAX_SECTION_BYTES ? "more than the limit of 64 MiB is packed"
                                                              : "bzip2 data cannot be unpacked");
    section->bytes = arena_copy_part(section->file->arena, plain.size ? plain.bytes : "", plain.size);
    section->size = plain.size;
    free((char *)plain.bytes);
    archive_read_free(archive);
}

bool sections_open(struct sections *file, const char *bytes, size_t size)
{
    struct section table = {file, "table of sections", arena_copy_part(file->arena, bytes, size),
                            .size = size};
    uint64_t offsets[SECTION_COUNT], sizes[SECTION_COUNT], end = 0;
    if (section_read_number(&table) != 2)
        section_fail(&table, "the version is not 2");
    for (size_t i = 0; i < SECTION_COUNT; i++) {
        offsets[i] = section_read_number_below(&table, MAX_INPUT_BYTES, "an offset is too large");
        sizes[i] = section_read_number_below(&table, MAX_INPUT_BYTES, "a size is too large");
        if (offsets[i] < end)
            section_fail(&table, "two sections overlap");
        end = offsets[i] + sizes[i];
        if (i == SECTION_POOL && *section_read_string(&table))
            section_fail(&table, "its text is said to lie in another file");
    }
    if (!file->has_failed && table.at + end > size)
        return FAIL(file->diag, WHOLE_FILE(file->path),
                    "the LNT profile stops at byte %zu of %llu; was it cut off?", size,
                    (unsigned long long)(table.at + end));
    for (size_t i = 0; i < SECTION_COUNT && !file->has_failed; i++) {
        const size_t start = table.at + (size_t)offsets[i];
        file->items[i] = (struct section){file,
                                          section_names[i],
                                          table.bytes + start,
                                          .size = (size_t)sizes[i],
                                          .start = start,
                                          .is_packed = i >= SECTION_PERCENTAGES && i <= SECTION_POOL};
        if (file->items[i].is_packed)
            unpack_section(&file->items[i]);
    }
    return !file->has_failed;
}
