/* What -o may replace, and what it leaves behind. */
#include <signal.h>
#include <sys/wait.h>

#include "tests/support/database.h"
#include "tests/support/fault_injection.h"

static void set_up(void)
{
    scratch_open();
    write_file("a.csv", "order,test,time\n1,sort,1\n1,parse,5\n2,sort,3\n2,parse,5\n");
    write_file("later.csv", "order,test,time\n3,sort,3\n3,parse,6\n");
}

TestSuite(output_files, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

/* Every name below the working directory, and the contents of the files. */
static const char *snapshot(void)
{
    return output_of("find . ! -name .said ! -name .moments ! -name .out ! -name .err "
                     "\\( -type f -exec cksum {} + -o -print \\) | sort");
}

static void expect_harmless_refusal(const char *command, const char *message)
{
    const char *before = snapshot();
    expect_refusal(command, message);
    expect_text(snapshot(), before);
}

Test(output_files, no_output_replaces_a_database_under_any_of_its_names)
{
    static const char *const commands[] = {"report a.csv", "import later.csv", "export a.csv --format sqlite",
                                           "export a.csv --format lnt --order 1"};
    static const char *const targets[][2] = {
        {"team.db", "a cache"},
        {"link.txt", "a cache"},
        {"hard.csv", "a cache"},
        {"lnt.db", "another program's database"},
        {"team.db-journal", "the journal"},
        {"lnt.db-wal", "the journal"},
        {"unborn", "another program's database"},
    };
    output_of("benchtop import --db team.db a.csv && ln -s team.db link.txt && ln team.db hard.csv && "
              ": >unborn && echo pages >unborn-journal");
    sql_on("lnt.db", "CREATE TABLE TestSuite (ID)");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        for (size_t j = 0; j < COUNT_OF(targets); j++)
            expect_harmless_refusal(arena_printf(&scratch, "benchtop %s -o %s", commands[i], targets[j][0]),
                                    arena_printf(&scratch, "would overwrite %s", targets[j][1]));
}

Test(output_files, the_place_of_a_cache_is_kept_before_the_cache_exists)
{
    expect_harmless_refusal("benchtop import a.csv --db new/cache -o ./new/cache", "would overwrite a cache");
    expect_harmless_refusal("benchtop import a.csv --db cache -o cache-journal", "the journal");
    expect_harmless_refusal("benchtop export a.csv --db other -o .local/share/benchtop/benchtop.db",
                            "a cache");
}

Test(output_files, a_refused_command_stores_nothing)
{
    output_of("benchtop import a.csv && benchtop export -o b.btop && mkdir in && cp later.csv in");
    expect_harmless_refusal("benchtop triage @2 --note slow -o b.btop", "would overwrite a bundle");
    expect_harmless_refusal("benchtop import in -o in/later.csv", "the data itself");
    expect_harmless_refusal("benchtop import later.csv -o counts.html", "the formats are");
}

Test(output_files, the_file_of_a_cached_run_stays)
{
    output_of("benchtop import a.csv");
    expect_harmless_refusal("benchtop report -o ./a.csv", "the data itself");
    expect_harmless_refusal("benchtop export -o a.csv", "the data itself");
}

Test(output_files, the_data_in_a_folder_stays_but_an_earlier_report_there_is_replaced)
{
    static const char *const members[] = {"in/a.csv", "in/cut.json", "in/packed", "in/bad.csv", "linked.csv"};
    output_of("mkdir in && cp a.csv in && gzip <later.csv >in/packed && ln in/a.csv linked.csv");
    for (size_t i = 0; i < 2; i++)
        output_of("benchtop report in -o in/report.txt && benchtop report in -o in/report.json");
    write_file("in/cut.json", "{\"benchmarks\": [{");
    write_file("in/bad.csv", "test,time\nsort,\"1\n");
    for (size_t i = 0; i < COUNT_OF(members); i++)
        expect_harmless_refusal(arena_printf(&scratch, "benchtop report in -o %s", members[i]),
                                "the data itself");
}

Test(output_files, a_bundle_is_replaced_by_a_grown_history)
{
    output_of("benchtop import a.csv && benchtop set baseline 1 && benchtop set threshold 5 && "
              "benchtop triage @2 --state confirmed --note slow && benchtop export --filter sort -o b.btop");
    output_of("benchtop export --filter sort -o b.btop && benchtop report b.btop && benchtop list runs --db "
              "b.btop");
    output_of("benchtop import later.csv && benchtop set baseline 2 && benchtop set threshold 9 && "
              "benchtop triage @2 --state fixed && benchtop export -o b.btop");
    expect_text(sql_on("b.btop", "SELECT count(*), sum(samples) FROM run; SELECT state FROM note"),
                "3|6\nfixed");
}

Test(output_files, a_bundle_is_replaced_when_its_file_has_grown_or_is_read_differently)
{
    write_file("r.csv", "test,threads,time\nsort,1,8 s\nsort,2,5 s\n");
    output_of(
        "benchtop export r.csv --no-key threads -o b.btop && benchtop export r.csv --key threads -o b.btop");
    output_of("echo sort,4,3 s >>r.csv && benchtop export r.csv --key threads -o b.btop");
    expect_text(sql_on("b.btop", "SELECT tests, samples FROM run"), "3|3");
    write_file("r.csv", "test,threads,time\nsort,1,8 s\nsort,2,5 s\n");
    expect_harmless_refusal("benchtop export r.csv --key threads -o b.btop", "lose a run of default@r");
    write_file("r.csv", "test,threads,time\nsort,1,9 s\nsort,2,5 s\nsort,4,3 s\n");
    expect_harmless_refusal("benchtop export r.csv --key threads -o b.btop", "lose a run of default@r");
}

Test(output_files, a_bundle_that_would_lose_anything_stays)
{
    static const char *const cases[][2] = {
        {"benchtop export --last 1 --no-history", "lose a run of default@1"},
        {"benchtop export --filter sort", "lose results from a run of default@1"},
        {"benchtop export a.csv", "lose a profile or trace of default@2"},
        {"benchtop unset threshold --db copy 2>/dev/null; benchtop export --db copy",
         "lose the setting threshold"},
        {"benchtop triage @2 --forget --db copy >/dev/null; benchtop export --db copy",
         "lose notes on default@2"},
    };
    write_file("p.folded", "main;sort 3\n");
    output_of("export BENCHTOP_DB=c.db; benchtop import a.csv && benchtop import p.folded --order 2 && "
              "benchtop set threshold 5 && benchtop triage @2 --note slow && benchtop export -o b.btop && "
              "cp b.btop before");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(
            arena_printf(&scratch, "export BENCHTOP_DB=c.db; cp c.db copy; %s -o b.btop", cases[i][0]),
            cases[i][1]);
    output_of("cmp b.btop before && head -c 9000 before >cut.btop");
    expect_harmless_refusal("benchtop export --db c.db -o cut.btop", "a bundle that cannot be read");
}

Test(output_files, a_bundle_that_was_imported_into_is_a_cache)
{
    output_of("benchtop export a.csv -o team.db && benchtop import --db team.db later.csv");
    expect_harmless_refusal("benchtop export a.csv later.csv -o team.db", "would overwrite a cache");
}

/* wide.csv: a small run, and then one that fills many pages of a cache. */
static void write_two_runs(void)
{
    output_of("(echo order,test,time; echo 1,t,1 s; seq 3000 | sed 's/.*/2,t&,1 s/') >wide.csv");
}

Test(output_files, a_signal_leaves_the_folder_as_it_was)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    static const char *const outputs[] = {"new.csv", "earlier.csv", "new.btop", "reports --format lnt",
                                          "empty --format lnt"};
    write_two_runs();
    output_of("benchtop import --db c.db wide.csv && echo earlier >earlier.csv && mkdir empty");
    const char *before = snapshot();
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const uint32_t last =
            count_io_calls(arena_printf(&scratch, "export --db c.db -o trial-%s", outputs[i]));
        output_of("rm -r trial-*");
        for (uint32_t j = 0; j < COUNT_OF(signals); j++) {
            /* The last step closes the cache, and the step before reads the second run. */
            const int status =
                await_process(start_with_signal(arena_printf(&scratch, "export --db c.db -o %s", outputs[i]),
                                                (struct planned_signal){signals[j], last - 1}));
            cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == signals[j]);
            expect_text(snapshot(), before);
        }
    }
}

Test(output_files, an_error_leaves_the_folder_as_it_was)
{
    write_file("earlier.md", "earlier\n");
    expect_harmless_refusal("benchtop report a.csv --max-bytes 5 -o earlier.md", "is too small");
    expect_harmless_refusal(
        "benchtop sql -o earlier.md 'WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 "
        "FROM n) SELECT json(iif(i < 10005, 1, char(123))) FROM n'",
        "malformed JSON");
    write_two_runs();
    expect_harmless_refusal("ulimit -f 8; benchtop export wide.csv --format lnt -o reports", "cannot write");
}

Test(output_files, streams_are_written_to_and_links_and_permissions_stay)
{
    const char *csv = output_of("benchtop export a.csv");
    expect_text(output_of("benchtop export a.csv -o /dev/null && benchtop export a.csv -o /dev/stdout | cat"),
                csv);
    expect_text(output_of("benchtop export a.csv -o /dev/fd/5 5>&1 >/dev/null | cat"), csv);
    expect_text(output_of("mkfifo pipe && { benchtop export a.csv -o pipe & cat pipe; } && test -p pipe"),
                csv);
    expect_text(output_of("{ echo first; benchtop export a.csv -o /dev/stdout; echo last; } >log; cat log"),
                arena_printf(&scratch, "first\n%slast\n", csv));
    output_of("mkdir d && ln -s real d/link && benchtop report a.csv -o d/link && chmod 640 d/real && "
              "benchtop export a.csv -o d/link && test -L d/link");
    expect_text(read_file("d/real", NULL), csv);
    expect_text(output_of("ls -l d/real | cut -c 1-10; ls -A d"), "-rw-r-----\nlink\nreal\n");
}

/* The library makes open(2) refuse files without a name, as NFS does. */
Test(output_files, a_shared_folder_on_a_network_gives_new_files_its_group)
{
    write_file("nfs.c", "#include <fcntl.h>\n#include <stdarg.h>\n"
                        "int open(const char *path, int flags, ...) { va_list rest; va_start(rest, flags);"
                        "return (flags & O_TMPFILE) == O_TMPFILE ? -1 : "
                        "openat(AT_FDCWD, path, flags, va_arg(rest, int)); }");
    if (shell("cc -D_GNU_SOURCE -shared -fPIC nfs.c -o nfs.so && mkdir team && "
              "{ chgrp 50 team || chgrp $(id -G | cut -s -d ' ' -f 2) team; } && chmod 2770 team")
            .status)
        cr_skip_test("needs Linux and a second group");
    output_of("umask 007; touch team/usual; LD_PRELOAD=./nfs.so benchtop export a.csv -o team/new.csv");
    expect_text(output_of("stat -c '%%a %%g' team/new.csv"), output_of("stat -c '%%a %%g' team/usual"));
    expect_text(read_file("team/new.csv", NULL), output_of("benchtop export a.csv"));
    expect_text(output_of("ls -A team"), "new.csv\nusual\n");
}

Test(output_files, a_name_that_promises_another_format_is_refused)
{
    static const char *const refused[] = {"report.html",
                                          "chart.png",
                                          "A.SVG",
                                          "r.pdf",
                                          "r.xml",
                                          "r.yaml",
                                          "r.xlsx",
                                          "r.db",
                                          "r.btop",
                                          "r.csv.gz",
                                          "r.csv.gz --format csv",
                                          "r.db --format json"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        expect_harmless_refusal(
            arena_printf(&scratch, "benchtop report a.csv -o %s", refused[i]),
            "formats are text (.txt), markdown (.md), csv (.csv), tsv (.tsv), json (.json)");
    expect_harmless_refusal("benchtop export a.csv --format sqlite -o b.btop.gz", "use a pipe");
    output_of("mkdir d.html && for name in out.txt report.log v1.2 d.html/plain; do "
              "benchtop report a.csv -o $name && test -s $name || exit; done");
    expect_text(output_of("benchtop report a.csv --format json -o r.yaml && cat r.yaml"),
                output_of("benchtop report a.csv --format json"));
}
