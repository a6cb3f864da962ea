#include "src/import/profiles/lnt_profile.h"

#include <string.h>
#include <zlib.h>

#include "src/analysis/profile/summary.h"
#include "src/import/lnt/sections.h"
#include "src/import/profiles/new_profile_file.h"
#include "src/model/profile/instructions.h"

enum { MAX_COUNTERS = 256, MAX_INSTRUCTIONS = 1 << 23 };

struct counter { /* a hardware counter, such as cycles */
    struct profile profile;
    uint64_t total;
    bool has_total;
};

/* A function's share of one counter. */
struct share {
    struct counter *counter;
    float percentage;
    float *by_instruction;
};

struct reader {
    struct sections file;
    struct counter *counters;
    size_t counter_count;

    /* Functions could all point at the same bytes, so what they ask for together is bounded. */
    size_t instructions_left, percentages_left;
};

static struct counter *read_counter_reference(struct reader *reader, struct section *section)
{
    return &reader->counters[section_read_number_below(section, reader->counter_count, "no such counter")];
}

static void read_counters(struct reader *reader)
{
    struct section *names = &reader->file.items[SECTION_NAMES], *totals = &reader->file.items[SECTION_TOTALS];
    reader->counter_count = section_read_number_below(names, MAX_COUNTERS + 1, "more than 256 counters");
    reader->counters = NEW(reader->file.arena, struct counter, MAX_COUNTERS);
    for (size_t i = 0; i < reader->counter_count; i++)
        reader->counters[i].profile =
            (struct profile){.kind = PROFILE_INSTRUCTIONS, .name = section_read_string(names)};
    for (size_t left =
             section_read_number_below(totals, reader->counter_count + 1, "more totals than counters");
         left; left--) {
        struct counter *counter = read_counter_reference(reader, totals);
        counter->total = section_read_number(totals);
        counter->has_total = true;
    }
}

/* Reads an offset into the section `name`, and returns that section positioned there. */
static struct section follow_offset(struct section *from, enum section_name name)
{
    struct section to = from->file->items[name];
    to.at = section_read_number_below(from, to.size + 1, "an offset points outside its section");
    return to;
}

static int compare_counter_names(const void *a, const void *b)
{
    return strcmp(((const struct share *)a)->counter->profile.name,
                  ((const struct share *)b)->counter->profile.name);
}

/* Reads a function's shares, sorted by counter name like each instruction's percentages. Returns how many. */
static size_t read_shares(struct reader *reader, struct section *section, struct share *shares)
{
    const size_t count = section_read_number_below(section, reader->counter_count + 1, "too many counters");
    for (size_t i = 0; i < count; i++) {
        shares[i].counter = read_counter_reference(reader, section);
        shares[i].percentage = section_read_percentage(section);
    }
    sort_items(shares, count, sizeof *shares, compare_counter_names);
    for (size_t i = 1; i < count; i++)
        if (!compare_counter_names(&shares[i - 1], &shares[i]))
            section_fail(section, "a function has a counter twice");
    return count;
}

static void add_function_to_counter(struct arena *arena, const char *name, const struct share *share,
                                    const struct instruction *items, size_t length)
{
    struct counter *counter = share->counter;
    struct instructions *code = NEW(arena, struct instructions, 1);
    *code = (struct instructions){items, share->by_instruction, length};
    const uint64_t count = count_from_percentage(counter->total, share->percentage);
    *PUSH(arena, &counter->profile.functions) = (struct function){.name = name,
                                                                  .count = count,
                                                                  .share = (double)share->percentage / 100,
                                                                  .hottest = count,
                                                                  .has_count = counter->has_total,
                                                                  .instructions = code};
}

static void read_function(struct reader *reader, struct section *section)
{
    struct arena *arena = reader->file.arena;
    const struct section *pool = &reader->file.items[SECTION_POOL];
    const char *name = section_read_string(section);
    const size_t length = section_read_number_below(section, reader->instructions_left + 1,
                                                    "more instructions than addresses, or than 8 million");
    struct section percentages = follow_offset(section, SECTION_PERCENTAGES);
    struct section addresses = follow_offset(section, SECTION_ADDRESSES);
    struct section texts = follow_offset(section, SECTION_TEXTS);
    struct share shares[MAX_COUNTERS];
    const size_t count = read_shares(reader, section, shares);
    if (length * count > reader->percentages_left)
        section_fail(section, "more instructions than percentages");
    if (reader->file.has_failed)
        return;
    reader->instructions_left -= length;
    reader->percentages_left -= length * count;

    struct instruction *items = NEW(arena, struct instruction, length);
    for (size_t j = 0; j < count; j++) {
        shares[j].by_instruction = NEW(arena, float, length);
        add_function_to_counter(arena, name, &shares[j], items, length);
    }
    for (size_t i = 0; i < length; i++) {
        items[i].address = (i ? items[i - 1].address : 0) + section_read_number(&addresses);
        items[i].text = pool->bytes + section_read_number_below(&texts, pool->size, "no such text");
        for (size_t j = 0; j < count; j++)
            shares[j].by_instruction[i] = section_read_percentage(&percentages);
    }
}

static void read_functions(struct reader *reader)
{
    struct section *sections = reader->file.items, *functions = &sections[SECTION_FUNCTIONS];
    while (sections[SECTION_POOL].at < sections[SECTION_POOL].size && !reader->file.has_failed)
        section_read_string(&sections[SECTION_POOL]);
    reader->instructions_left = MIN(sections[SECTION_ADDRESSES].size, MAX_INSTRUCTIONS);
    reader->percentages_left = sections[SECTION_PERCENTAGES].size;
    for (uint64_t left = section_read_number(functions); left && !reader->file.has_failed; left--)
        read_function(reader, functions);
    if (functions->at < functions->size)
        section_fail(functions, "more follows the last function");
}

/* The counter's profile with its summary. The total is the stated one, as LNT omits small functions. */
static struct profile summarised_profile(struct arena *arena, const struct counter *counter)
{
    struct profile profile = counter->profile;
    const size_t count = profile.functions.count;
    uint64_t *counts = NEW(arena, uint64_t, count);
    for (size_t i = 0; i < count; i++)
        counts[i] = profile.functions.items[i].count;
    profile_summarise(arena, &profile, counts, count);
    profile.summary.functions = count;
    profile.summary.total_count = counter->total;
    profile.summary.max_function_count = profile.summary.max_count;
    return profile;
}

/* Whether this is version 1: a zlib stream of a pickled dictionary that starts with one of three keys. */
static bool is_version_1(const char *bytes, size_t size)
{
    static const char *const keys[] = {"counters", "functions", "disassembly-format"};
    uint8_t head[48] = {0};
    uLongf room = sizeof head;
    if (size < 2 || memcmp(bytes, "\x78\x9c", 2) != 0)
        return false;
    uncompress(head, &room, (const Bytef *)bytes, size); /* fails, having filled what room there is */
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (memmem(head, sizeof head, keys[i], strlen(keys[i])))
            return *head == '(' || *head == 0x80;
    return false;
}

static bool refuse_version_1(struct arena *arena, const char *path, struct diag *diag)
{
    const char *name = !path ? "FILE" : *path == '-' ? arena_printf(arena, "./%s", path) : path;
    const size_t stem = strlen(name) - (ends_with(name, ".lntprof") ? strlen(".lntprof") : 0);
    return FAIL(diag, WHOLE_FILE(path),
                "an LNT profile of version 1; %sconvert it with: lnt profile upgrade %s %s",
                path ? "" : "decode its base64 to a FILE, and ", shell_quote(arena, name),
                shell_quote(arena, arena_printf(arena, "%.*s.v2.lntprof", (int)stem, name)));
}

bool lnt_profile_read(struct arena *arena, const char *path, const char *bytes, size_t size,
                      struct profile_file *profile_file, struct diag *diag)
{
    struct reader reader = {.file = {arena, path, diag}};
    if (is_version_1(bytes, size))
        return refuse_version_1(arena, path, diag);
    if (!sections_open(&reader.file, bytes, size))
        return false;
    read_counters(&reader);
    read_functions(&reader);
    if (reader.file.has_failed)
        return false;
    for (int32_t takes_cycles = 1; takes_cycles >= 0; takes_cycles--)
        for (size_t i = 0; i < reader.counter_count; i++)
            if (is_one_of(reader.counters[i].profile.name, "cycles|cycles:u|cpu-cycles") == takes_cycles)
                *PUSH(arena, &profile_file->profiles) = summarised_profile(arena, &reader.counters[i]);
    return reader.counter_count || FAIL(diag, WHOLE_FILE(path), "an LNT profile without any counter");
}

static bool recognise(const struct source *source)
{
    return sections_recognise(source->text, source->length) || is_version_1(source->text, source->length);
}

static bool read_file(const struct source *source, struct sink *sink, struct diag *diag)
{
    return lnt_profile_read(sink->arena, source->path, source->text, source->length,
                            &sink_new_profile_file(sink, source)->profile_file, diag);
}

/* Claims profiles/t-* beside an lnt.db, unless --from is given. The database knows their runs and tests. */
static void claim_instance_profiles(struct file_list *files, const struct import_options *options)
{
    for (size_t i = 0; !options->format && i < files->count; i++) {
        const char *database = files->items[i].path;
        if (!ends_with(database, "/lnt.db"))
            continue;
        const size_t folder = strlen(database) - strlen("lnt.db");
        for (struct file *file = files->items; file < files->items + files->count; file++)
            if (!strncmp(file->path, database, folder) && starts_with(file->path + folder, "profiles/t-"))
                file->is_claimed = true;
    }
}

const struct format lnt_profile_format = {
    .name = LNT_PROFILE_FORMAT,
    .summary = "LNT profile (.lntprof), version 2",
    .kind = FORMAT_BINARY,
    .recognise = recognise,
    .read = read_file,
    .claim_files = claim_instance_profiles,
    .is_profile_file = true,
};
