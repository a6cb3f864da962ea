#include "src/import/advice.h"

#include <string.h>

enum { SEARCHED_BYTES = 64 << 10, TABLE_LINES = 4, QUOTED_BYTES = 40 };

static const char list_of_formats[] = "`benchtop import --help` lists the formats";

/* A text is of this kind if its start has both marks. The second may be NULL. */
struct known_text {
    const char *marks[2];
    const char *what, *advice;
};

/* What a harness prints, though it could write a format that is read. */
static const struct known_text harness_reports[] = {
    {{"Name (time in ", "Rounds"}, "pytest-benchmark's table", "run it with --benchmark-json=FILE"},
    {{"Mean +- std dev:", NULL}, "pyperf's summary", "run it with -o FILE.json"},
};

static const struct known_text other_texts[] = {
    {{"version https://git-lfs", "oid sha256:"}, "a Git LFS pointer", "`git lfs pull` fetches the file"},
    {{"old time/op", "new time/op"}, "benchstat's comparison", "give the two files that it compared"},
    {{"sec/op", "│"}, "benchstat's summary", "give the output of `go test -bench` that it was made of"},
    {{"· Discovering benchmarks", NULL}, "asv's log", "give its results folder, usually .asv/results"},
    {{"# Overhead", NULL}, "perf's report", "give the perf.data, or the output of `perf script`"},
    {{"# Children ", " Self "}, "perf's report", "give the perf.data, or the output of `perf script`"},
    {{"PROGRAM TOTALS", NULL}, "an annotation by valgrind", "give the callgrind.out or cachegrind.out file"},
    {{"flat%", "cum%"}, "pprof's report", "give the profile that it was made of"},
    {{"function calls", "tottime"},
     "cProfile's report",
     "save the profile with -o, and convert it with pyprof2calltree"},
    {{"Flat profile:", NULL}, "gprof's report", "record the program with perf or callgrind instead"},
    {{"time_unit:", "mem_heap_B="},
     "a profile by massif",
     "for its peak, write a CSV table with the header test,value,unit"},
    {{"speedscope.app/file-format", NULL},
     "a profile for speedscope",
     "have the profiler write folded stacks, as py-spy does with -f raw"},
    {{"\"preprocessedProfileVersion\"", NULL},
     "a profile for the Firefox Profiler",
     "give the perf.data, or folded stacks"},
    {{"\"snapshot\"", "\"node_fields\""}, "a heap snapshot of V8", "only its .cpuprofile files are read"},
    {{"<svg", NULL}, "a picture", "give the data that it shows; for a flame graph, its folded stacks"},
    {{"<html", NULL}, "a web page", "give the JSON or CSV behind it; on GitHub, that is the raw file"},
    {{"<testsuite", NULL}, "a JUnit report", "it has no benchmark results; have the harness write its JSON"},
};

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct known_binary {
    const char *magic;
    size_t size;
    const char *what, *advice;
} known_binaries[] = {
    {MAGIC("\177ELF"), "a program", "give the results that it writes"},
    {MAGIC("\x89PNG"), "a picture", "give the data that it shows"},
    {MAGIC("\xff\xd8\xff"), "a picture", "give the data that it shows"},
    {MAGIC("%PDF-"), "a PDF document", "give the data that it shows"},
    {MAGIC("\xd0\xcf\x11\xe0"), "an Office document", "save the table as CSV"},
    {MAGIC("PAR1"), "a Parquet file", "save the table as CSV"},
    {MAGIC("FLR\0"), "a Java flight recording",
     "convert it to folded stacks, as async-profiler's converter does"},
    {MAGIC("gmon"), "a recording for gprof", "record the program with perf or callgrind instead"},
};

bool check_not_known_binary(const char *path, const char *bytes, size_t size, struct diag *diag)
{
    for (const struct known_binary *known = known_binaries; known < known_binaries + COUNT_OF(known_binaries);
         known++)
        if (size >= known->size && memcmp(bytes, known->magic, known->size) == 0)
            return FAIL(diag, WHOLE_FILE(path), "in no known format: it is %s; %s", known->what,
                        known->advice);
    return true;
}

static const struct known_text *find_known_text(const struct source *source, const struct known_text *texts,
                                                size_t count)
{
    const size_t size = MIN(source->length, SEARCHED_BYTES);
    for (const struct known_text *known = texts; known < texts + count; known++) {
        const char *first = known->marks[0], *second = known->marks[1];
        if (memmem(source->text, size, first, strlen(first)) &&
            (!second || memmem(source->text, size, second, strlen(second))))
            return known;
    }
    return NULL;
}

bool is_report_of_harness(const struct source *source)
{
    return find_known_text(source, harness_reports, COUNT_OF(harness_reports));
}

static size_t count_in_line(const char *line, char character)
{
    size_t count = 0;
    for (; *line && *line != '\n'; line++)
        count += *line == character;
    return count;
}

/* Whether a few lines in a row have the same number of one separator, or all lines do in a shorter text. */
static bool looks_like_table(const struct source *source)
{
    for (const char *separator = ",;\t|"; *separator; separator++) {
        size_t run = 0, lines = 0, previous = 0;
        for (const char *line = source->text;
             *line && line < source->text + MIN(source->length, SEARCHED_BYTES) && run < TABLE_LINES;
             line = next_line(line), lines++) {
            const size_t count = count_in_line(line, *separator);
            run = !count ? 0 : count == previous ? run + 1 : 1;
            previous = count;
        }
        if (run >= MIN(lines, TABLE_LINES))
            return true;
    }
    return false;
}

bool fail_unrecognised(const struct source *source, struct diag *diag)
{
    const char *first = skip_blanks(source->text);
    const struct location at = source_locate(source, *first ? first : source->text);
    const struct known_text *known = find_known_text(source, harness_reports, COUNT_OF(harness_reports));
    if (!known)
        known = find_known_text(source, other_texts, COUNT_OF(other_texts));
    if (!*first)
        return FAIL(diag, at, "the file is empty");
    if (known)
        return FAIL(diag, at, "in no known format: it looks like %s; %s", known->what, known->advice);
    if (json_find_start(first) == first)
        return FAIL(diag, at,
                    "JSON, but in no known format. For results of your own, write a list of objects with "
                    "name, value and unit; %s",
                    list_of_formats);
    const char *advice =
        looks_like_table(source)
            ? "A table needs a header with a column called test or name, or one that --key COLUMN names"
        : strpbrk(first, DIGITS) ? "Have the harness write JSON or CSV, or your own program a table with the "
                                   "header test,value,unit"
                                 : "It has no numbers";
    return FAIL(diag, at, "in no known format: it starts \"%.*s\". %s; %s",
                (int)MIN(strcspn(first, "\r\n"), QUOTED_BYTES), first, advice, list_of_formats);
}
