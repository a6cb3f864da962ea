/* The builds of one host are separate machines. */
#include "tests/support/database.h"
#include "tests/support/tsv.h"

SUITE(builds);

#define USUAL "'--enable-optimizations' '--with-lto'"
#define NO_GIL "'--disable-gil' " USUAL

/* As pyperformance writes it: the first benchmark is a command, which describes no Python. */
static void write_run(const char *path, const char *host, int day, int seconds, const char *arguments)
{
    write_file(
        path,
        arena_printf(&scratch,
                     "{\"version\": \"1.0\", \"metadata\": {\"hostname\": \"%s\", \"commit_id\": \"%d\", "
                     "\"date\": \"2025-01-%02d 10:00:00\"},"
                     "\"benchmarks\": [{\"metadata\": {\"name\": \"start\"}, \"runs\": [{\"values\": [1]}]},"
                     "{\"metadata\": {\"name\": \"zip\", \"python_compiler\": \"GCC 1%d.1\", \"%s\": "
                     "\"%s\"}, \"runs\": [{\"values\": [%d]}]}]}",
                     host, day, day, day, arguments ? "python_config_args" : "other",
                     arguments ? arguments : "", seconds));
}

static void write_two_builds(void)
{
    write_run("a1.json", "ada", 1, 10, USUAL);
    write_run("a2.json", "ada", 2, 11, USUAL);
    write_run("n1.json", "ada", 1, 20, NO_GIL);
    write_run("n2.json", "ada", 2, 21, NO_GIL);
}

static const char *machines(const char *cache)
{
    return columns_of("machine runs", arena_printf(&scratch, "list machines --db %s", cache));
}

/* Stores the files on one machine and without their builds, as the first release did. */
static void import_without_builds(const char *files)
{
    output_of("benchtop import --db c.db --machine ada %s", files);
    sql_on("c.db", "DELETE FROM parameter");
}

Test(builds, the_machines_do_not_depend_on_how_the_files_arrive)
{
    write_two_builds();
    write_run("old.json", "ada", 3, 12, NULL);
    write_run("debug.json", "ada", 1, 90, USUAL " '--with-pydebug'");
    static const char *const sequences[] = {"a1 a2 n1 n2 old debug", "old n2 n1 debug a2 a1",
                                            "debug n1 old a1 n2 a2"};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        output_of("rm -f c.db d.db; for f in %s; do benchtop import --db c.db $f.json; done; "
                  "benchtop import --db d.db $(printf '%%s.json ' %s)",
                  sequences[i], sequences[i]);
        expect_text(machines("c.db"), "ada|3\nada --disable-gil|2\nada --with-pydebug|1");
        expect_text(machines("d.db"), machines("c.db"));
        expect_text(columns_of("runs known_runs", "import --db c.db *.json"), "0|6");
    }
    expect_part(output_of("benchtop compare --db c.db --machine ada --machine 'ada --d'"), "'--disable-gil'");
}

Test(builds, paths_versions_and_the_sequence_of_flags_split_no_history)
{
    write_run("1.json", "ada", 1, 10,
              "'--prefix=/tmp/a' '--with-lto' '--enable-shared' '--with-openssl=/x/1'");
    write_run("2.json", "ada", 2, 11,
              "'--enable-shared' '--with-lto=yes' '--prefix=/tmp/b' '--with-pkgversion=2'");
    output_of("benchtop import --db c.db 1.json 2.json");
    expect_text(machines("c.db"), "ada|2");
}

Test(builds, notes_and_settings_follow_a_renamed_machine)
{
    write_two_builds();
    output_of("benchtop import n1.json n2.json && benchtop triage @2 --note slow && benchtop set mute zip "
              "--machine ada");
    expect_part(shell("benchtop import a2.json").err, "moved from \"ada\" to \"ada --disable-gil\"");
    expect_text(columns_of("machine order", "list notes"), "ada --disable-gil|2");
    expect_part(columns_of("machine test", "list settings"), "ada --disable-gil|zip");
}

Test(builds, an_earlier_machine_keeps_its_name_and_its_build)
{
    write_two_builds();
    import_without_builds("n1.json");
    expect_part(shell("benchtop import --db c.db n2.json").err, "do not describe their build");
    expect_text(columns_of("runs known_runs", "import --db c.db a1.json n1.json a2.json"), "2|1");
    expect_text(machines("c.db"), "ada|2\nada without --disable-gil|2");
}

Test(builds, an_earlier_machine_goes_to_the_plainest_build_unless_another_has_continued_it)
{
    write_two_builds();
    write_run("n3.json", "ada", 3, 22, NO_GIL);
    import_without_builds("a1.json");
    output_of("benchtop import --db c.db n2.json && benchtop import --db c.db a2.json n3.json");
    expect_text(columns_of("machine reference current", "report --db c.db --filter zip"),
                "ada|10|11\nada --disable-gil|21|22");

    output_of("rm c.db");
    import_without_builds("n1.json");
    output_of("benchtop import --db c.db n2.json n3.json && benchtop import --db c.db a2.json");
    expect_text(machines("c.db"), "ada|3\nada without --disable-gil|1");
}

Test(builds, importing_again_separates_what_was_pooled)
{
    write_two_builds();
    import_without_builds("n1.json a1.json a2.json n2.json");
    expect_text(columns_of("runs known_runs", "import --db c.db a1.json a2.json n1.json n2.json"), "0|4");
    expect_text(columns_of("machine reference current", "report --db c.db --filter zip"),
                "ada|10|11\nada --disable-gil|20|21");
}

Test(builds, columns_pair_by_build_and_two_files_pair_whatever_their_builds)
{
    write_two_builds();
    expect_text(columns_of("reference current", "compare a1.json n1.json --filter zip"), "10|20");
    expect_text(columns_of("reference current", "./a1.json n1.json --filter zip"), "10|20");
    expect_text(columns_of("reference current", "compare a1.json n1.json vs n2.json a2.json --filter zip"),
                "10|11\n20|21");
    output_of("benchtop import a1.json n1.json");
    expect_text(columns_of("reference current", "compare @1 n2.json --filter zip"), "20|21");
}

Test(builds, hosted_ci_has_a_pool_for_each_build)
{
    for (int day = 1; day <= 3; day++) {
        write_run("g.json", arena_printf(&scratch, "fv-az1-%d", day), day, 10, "'--with-lto'");
        write_run("n.json", arena_printf(&scratch, "fv-az2-%d", day), day, 20, "'--disable-gil'");
        output_of("benchtop import --db c.db g.json && benchtop import --db c.db n.json");
    }
    expect_text(sql_on("c.db", "SELECT substr(name, 1, 6) || substr(name, 14), count(*) FROM machine "
                               "JOIN orders ON machine.id = machine_id GROUP BY name ORDER BY name"),
                "hosted --disable-gil|3\nhosted --with-lto|3");
}

Test(builds, go_and_jmh_describe_their_builds_too)
{
    write_file("1.txt", "goos: linux\ngoarch: amd64\nBenchmarkZip 1 10 ns/op\n");
    write_file("2.txt", "goos: linux\ngoarch: arm64\nBenchmarkZip 1 20 ns/op\n");
    expect_text(columns_of("machine", "list machines 1.txt 2.txt"), "default amd64\ndefault arm64");
    write_file("3.txt", "BenchmarkZip 1 30 ns/op\n");
    expect_text(columns_of("machine", "list machines 3.txt 1.txt 2.txt"),
                "default\ndefault amd64\ndefault arm64");
    expect_text(columns_of("machine runs", "list machines 3.txt 1.txt"), "default|2");
    static const char *const arguments[] = {"\"-Dbuild=1\"", "\"-Dbuild=2\"",
                                            "\"-Dbuild=2\", \"-XX:+UseZGC\""};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        write_file(arena_printf(&scratch, "%zu.json", i),
                   arena_printf(&scratch,
                                "[{\"benchmark\": \"zip\", \"jdkVersion\": \"21.0.%zu\", \"jvmArgs\": [%s], "
                                "\"primaryMetric\": {\"score\": 5, \"scoreUnit\": \"s/op\"}}]",
                                i, arguments[i]));
    expect_text(columns_of("machine runs", "list machines 0.json 1.json 2.json"),
                "default|2\ndefault -XX:+UseZGC|1");
}
