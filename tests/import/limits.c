/* The limits of benchtop-formats(5) and benchtop-profiles(5): input at a limit is read, and input past it is
 * refused with the limit. */
#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/tsv.h"

SUITE(limits);

/* Writes `before`, then `times` copies of `piece`, then `after`. */
static void write_repeats(const char *path, const char *before, const char *piece, size_t times,
                          const char *after)
{
    enum { AT_ONCE = 1000 };
    const size_t length = strlen(piece);
    char *pieces = NEW(&scratch, char, AT_ONCE *length + 1);
    for (size_t i = 0; i < AT_ONCE; i++)
        stpcpy(pieces + i * length, piece);
    FILE *file = fopen(path, "w");
    cr_assert(file);
    fputs(before, file);
    for (size_t left = times; left; left -= MIN(left, AT_ONCE))
        fwrite(pieces, length, MIN(left, AT_ONCE), file);
    fputs(after, file);
    cr_assert_eq(fclose(file), 0);
}

/* Importing `path` must fail with `message`, and create no cache. */
static void expect_limit(const char *path, const char *message)
{
    expect_refusal(arena_printf(&scratch, "benchtop import --db c.db %s", path), message);
    cr_expect_neq(shell("test -e c.db").status, 0);
}

static const struct long_name {
    const char *path, *before, *after;
    size_t limit;
} long_names[] = {
    {"test.csv", "test,value\n", ",1\n", 4096},
    {"machine.csv", "test,value,machine\nt,1,", "\n", 4096},
    {"lnt.json", "{\"format_version\": \"2\", \"tests\": [{\"name\": \"", "\", \"score\": 1}]}", 4096},
    {"google.json", "{\"context\": {}, \"benchmarks\": [{\"name\": \"",
     "\", \"iterations\": 1, \"real_time\": 1, \"cpu_time\": 1, \"time_unit\": \"ns\"}]}", 4096},
    {"stacks.folded", "main;", " 1\nmain;other 2\n", 1 << 20},
    {"trace.json", "{\"traceEvents\": [{\"ph\": \"X\", \"ts\": 1, \"dur\": 1, \"name\": \"", "\"}]}",
     1 << 20},
};

Test(limits, names)
{
    for (const struct long_name *long_name = long_names; long_name < long_names + COUNT_OF(long_names);
         long_name++) {
        write_repeats(long_name->path, long_name->before, "n", long_name->limit, long_name->after);
        output_of("benchtop import --db good.db %s", long_name->path);
        write_repeats(long_name->path, long_name->before, "n", long_name->limit + 1, long_name->after);
        expect_limit(long_name->path, arena_printf(&scratch, "%zu bytes", long_name->limit));
    }
}

Test(limits, a_file)
{
    output_of("dd if=/dev/null of=huge.json bs=1 seek=1073741825");
    expect_limit("huge.json", "limit of 1 GiB");
}

Test(limits, a_line)
{
    write_repeats("line.csv", "test,value\na,1\n", "xxxxxxxx", (8 << 20) + 1, ",2\n");
    expect_limit("line.csv", "line.csv:3:1: this line is longer than the limit of 64 MiB");
}

Test(limits, nesting)
{
    write_repeats("deep.json", "{\"tests\": ", "[", 100000, "");
    expect_limit("deep.json", "deep.json:1:1010: nested deeper than the limit of 1000 levels");
    write_repeats("deep.yaml", "format_version: '2'\nname: s\nmetrics: ", "[", 2000, "");
    expect_limit("deep.yaml", "nested deeper than the limit of 1000 levels");
    write_repeats("deep.xml",
                  "<?xml version=\"1.0\"?>\n<Catch2TestRun name=\"t\"><TestCase name=\"c\"><BenchmarkResults "
                  "name=\"b\">",
                  "<Section name=\"s\">", 2000, "");
    expect_limit("deep.xml", "nested deeper than the limit of 1000 levels");
}

Test(limits, json_values)
{
    write_repeats("many.json", "{\"tests\": [", "1,", 20000000, "1]}");
    expect_limit("many.json", "more than the limit of 20000000 values");
}

Test(limits, columns_frames_and_schemas)
{
    write_repeats("wide.csv", "test,value\na,1", ",1", 100000, "\n");
    expect_limit("wide.csv", "more than the limit of 100000 columns");
    write_repeats("deep.folded", "main;a 1\nmain", ";f", 1000000, " 1\n");
    expect_limit("deep.folded", "more than the limit of 1000000 frames");
    write_repeats("long.yaml", "format_version: '2'\nname: s\nmetrics:\n", "- {name: m, type: Real}\n", 12000,
                  "");
    expect_limit("long.yaml", "larger than the limit of 256 KiB");
}

Test(limits, layers_of_packing)
{
    output_of(
        "printf 'test,value\\na,1\\n' | gzip | gzip | gzip | gzip | gzip >five.gz && gzip <five.gz >six.gz");
    expect_text(columns_of("value", "export five.gz"), "1");
    expect_limit("six.gz", "nested more than 5 deep");
}

/* The streams of a gzip file follow each other, so this unpacks to 4 GiB. */
Test(limits, a_bomb)
{
    output_of("head -c 4194304 /dev/zero | gzip -9 >bomb.gz && "
              "for i in 1 2 3 4 5 6 7 8 9 10; do cat bomb.gz bomb.gz >twice && mv twice bomb.gz; done");
    expect_limit("bomb.gz", "more than the limit of 250 times its size");
    output_of("tar czf bomb.tgz bomb.gz");
    expect_limit("bomb.tgz", "more than the limit of 250 times its size");
}

static void write_archive(const char *path, size_t members, const char *name)
{
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_set_format_gnutar(archive);
    cr_assert_eq(archive_write_open_filename(archive, path), ARCHIVE_OK);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_pathname(entry, name);
    for (size_t i = 0; i < members; i++)
        archive_write_header(archive, entry);
    archive_entry_free(entry);
    cr_assert_eq(archive_write_free(archive), ARCHIVE_OK);
}

Test(limits, an_archives_members)
{
    write_archive("many.tar", 100001, "a");
    expect_limit("many.tar", "more than the limit of 100000 members");
    write_archive("long.tar", 1, arena_printf(&scratch, "%04097d", 0));
    expect_limit("long.tar", "path is longer than the limit of 4096 bytes");
}

Test(limits, notices_of_one_kind)
{
    output_of("(printf test,metric,value; seq -f ,c%%g_ms 99997 | tr -d '\\n'; printf '\\na,m,1'; "
              "yes ,5 | head -99997 | tr -d '\\n') >wide.csv");
    const char *notices = shell("benchtop list runs wide.csv").err;
    expect_part(notices, "the column \"c20_ms\" is not used");
    expect_no_part(notices, "\"c21_ms\"");
    expect_part(notices, "wide.csv: and 99977 more notices like those");
}
