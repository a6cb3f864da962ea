/* What files say of their commits, and how that sorts orders. All data is made up. */
#include <stdio.h>
#include <stdlib.h>

#include "db/read/catalog.h"
#include "tests/support/database.h"
#include "tests/support/tsv.h"

static void set_up(void)
{
    scratch_open();
    setenv("BENCHTOP_DB", "c.db", 1);
}

TestSuite(commits, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

#define COMMITS "order commit_time subject"
#define PUSHED "\"tree_id\": \"0\", "

/* An entry of github-action-benchmark that ran on a day of January 2024. */
static const char *entry(const char *hash, int32_t run_day, const char *members)
{
    return arena_printf(&scratch,
                        "{\"commit\": {\"id\": \"%s\", \"author\": {\"name\": \"Someone\", \"email\": "
                        "\"someone@example.org\"}, "
                        "\"committer\": {\"name\": \"Someone\"}, %s}, \"date\": %lld000, \"tool\": "
                        "\"customSmallerIsBetter\", "
                        "\"benches\": [{\"name\": \"t\", \"unit\": \"s\", \"value\": 1}]}",
                        hash, members, 1704067200LL + (run_day - 1) * 86400LL);
}

static void import_entries(const char *const *entries, size_t count)
{
    write_file("data.js",
               arena_printf(&scratch,
                            "window.BENCHMARK_DATA = {\"lastUpdate\": 1, \"entries\": {\"m\": [%s]}}",
                            texts_join(&scratch, &(struct texts){(const char **)entries, count, 0}, ",")));
    output_of("benchtop import data.js");
}

static void import_two_pushes(void)
{
    const char *const entries[] = {
        entry("bbbbbbb", 5,
              PUSHED
              "\"timestamp\": \"2024-01-04T02:00:00+02:00\", \"url\": \"https://me:pw@example.org/c/b\", "
              "\"message\": \"Second\\r\\n\\nSigned-off-by: Someone <someone@example.org>\""),
        entry("aaaaaaa", 6,
              PUSHED "\"timestamp\": \"2024-01-03T00:00:00Z\", \"url\": \"file:///c/a\", "
                     "\"message\": \"First Co-authored-by: Someone <someone@example.org>\"")};
    import_entries(entries, COUNT_OF(entries));
}

static const char two_pushes[] = "aaaaaaa|2024-01-03T00:00:00Z|First\nbbbbbbb|2024-01-04T00:00:00Z|Second";

/* The links of the first machine's orders, a line each. */
static const char *links_in(const char *path)
{
    struct diag diag;
    struct machines machines;
    struct texts links = {0};
    struct db *db = db_open(path, DB_READ, &diag);
    cr_assert(db && db_read_machines(db, &scratch, &machines, &diag), "%s", diag.text);
    for (size_t i = 0; i < machines.items[0]->order_count; i++) {
        const struct commit *commit = machines.items[0]->orders[i].commit;
        *PUSH(&scratch, &links) = commit ? commit->url : "";
    }
    db_close(db);
    return texts_join(&scratch, &links, "\n");
}

static void expect_nobody_in_cache(void)
{
    cr_expect_eq(shell("grep -aci someone c.db").status, 1);
}

Test(commits, a_history_keeps_subject_date_and_link_but_no_author)
{
    import_two_pushes();
    expect_text(columns_of(COMMITS, "list runs"), two_pushes);
    expect_part(output_of("benchtop history t"), "2024-01-03 00:00");
    expect_text(links_in("c.db"), "\nhttps://example.org/c/b");
    expect_nobody_in_cache();
    output_of("cp c.db before.db && benchtop import data.js && cmp c.db before.db");
}

Test(commits, the_dates_of_pull_requests_and_rebased_commits_do_not_sort)
{
    const char *const entries[] = {
        entry("ccccccc", 10, "\"timestamp\": \"2024-01-09T00:00:00Z\""),
        entry("bbbbbbb", 11, "\"timestamp\": \"2024-01-02T00:00:00Z\""),
        entry("aaaaaaa", 12,
              "\"timestamp\": \"2024-01-10T00:00:00Z\", \"url\": \"https://example.org/pull/3/commits/a\"")};
    import_entries(entries, COUNT_OF(entries));
    expect_text(columns_of("order commit_time", "list runs"),
                "ccccccc|2024-01-09T00:00:00Z\nbbbbbbb|\naaaaaaa|");
}

Test(commits, bundles_carry_them_and_importing_again_adds_them)
{
    import_two_pushes();
    output_of("benchtop export -o b.btop && benchtop export -o b.btop && benchtop import --db d.db b.btop");
    expect_text(columns_of(COMMITS, "list runs b.btop"), two_pushes);
    expect_text(links_in("d.db"), "\nhttps://example.org/c/b");
    static const char *const sources[] = {"data.js", "b.btop"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        sql_on("c.db", "DELETE FROM run_commit");
        expect_refusal("benchtop export -o b.btop", "lose the commit of m@");
        expect_part(shell("benchtop import %s", sources[i]).err, "2 commits stored");
        expect_text(columns_of(COMMITS, "list runs"), two_pushes);
    }
    output_of("benchtop remove --yes @aaaaaaa");
    expect_text(sql_on("c.db", "SELECT subject FROM run_commit"), "Second");
}

Test(commits, an_order_of_several_commits_or_of_another_hash_shows_none)
{
    import_two_pushes();
    output_of(
        "benchtop import --db d.db --order nightly data.js && benchtop export --order aaaaaaa -o a.btop && "
        "benchtop import --db d.db --order fffffff a.btop");
    expect_text(columns_of("order subject", "list runs --db d.db"), "nightly|\nnightly|\nfffffff|");
}

static void import_pyperf(const char *hash, const char *run_date, const char *commit_date)
{
    write_file("p.json", arena_printf(&scratch,
                                      "{\"version\": \"1.0\", \"metadata\": {\"name\": \"t\", \"commit_id\": "
                                      "\"%s\", \"date\": \"2024-%s\", "
                                      "\"commit_date\": \"2024-%s\", \"github_actor\": \"someone\"}, "
                                      "\"benchmarks\": [{\"runs\": [{\"values\": [1]}]}]}",
                                      hash, run_date, commit_date));
    output_of("benchtop import p.json");
}

Test(commits, orders_without_a_date_keep_their_place_among_those_with_one)
{
    import_pyperf("fffffff", "03-01 12:00", "unknown");
    import_pyperf("eeeeeee", "03-02 12:00", "unknown");
    import_pyperf("ddddddd", "03-02 14:00", "03-02 11:00"); /* committed while the run before it waited */
    import_pyperf("bbbbbbb", "03-05 12:00", "03-04 00:00");
    import_pyperf("ccccccc", "03-04 12:00", "03-04 00:00");
    import_pyperf("aaaaaaa", "04-01 12:00", "02-01 00:00"); /* an old commit, measured late */
    expect_text(columns_of("order", "list runs"), "aaaaaaa\nfffffff\neeeeeee\nddddddd\nccccccc\nbbbbbbb");
    expect_part(output_of("benchtop list machines"), "commit date");
    expect_nobody_in_cache();
}

Test(commits, exported_samples_sort_as_the_cache_does)
{
    import_pyperf("bbbbbbb", "03-05 12:00", "03-04 00:00");
    import_pyperf("ccccccc", "03-06 12:00", "unknown");
    import_pyperf("aaaaaaa", "04-01 12:00", "02-01 00:00");
    output_of("benchtop export -o e.csv && benchtop import --db d.db e.csv && benchtop export --db d.db | "
              "cmp - e.csv");
    expect_text(columns_of("order", "list runs e.csv"), "aaaaaaa\nbbbbbbb\nccccccc");
    expect_text(output_of("benchtop sql 'SELECT * FROM samples' --format csv"), read_file("e.csv", NULL));
}

Test(commits, pytest_states_a_date_only_for_a_clean_tree)
{
    for (int32_t is_dirty = 0; is_dirty < 2; is_dirty++) {
        write_file("p.json",
                   arena_printf(&scratch,
                                "{\"machine_info\": {}, \"commit_info\": {\"id\": \"abcdef1\", \"time\": "
                                "\"2024-01-02T00:00:00+00:00\", "
                                "\"author_time\": \"2023-01-01T00:00:00+00:00\", \"dirty\": %s}, "
                                "\"benchmarks\": [{\"fullname\": \"t\", \"stats\": {\"data\": [1]}}]}",
                                is_dirty ? "true" : "false"));
        expect_text(columns_of("order commit_time", "list runs p.json"),
                    is_dirty ? "p|" : "abcdef1|2024-01-02T00:00:00Z");
    }
}

Test(commits, columns_describe_them)
{
    write_file("a.csv", "commit,Commit time,subject,url,author,test,seconds\n"
                        "bbbbbbb,13/02/2024,Second,https://example.org/bbbbbbb?token=x,Someone,t,1\n"
                        "aaaaaaa,01/02/2024,First,https://example.org/?id=aaaaaaa,Someone,t,2\n");
    output_of("benchtop import a.csv");
    expect_text(columns_of(COMMITS, "list runs"),
                "aaaaaaa|2024-02-01T00:00:00Z|First\nbbbbbbb|2024-02-13T00:00:00Z|Second");
    expect_text(links_in("c.db"), "https://example.org/?id=aaaaaaa\nhttps://example.org/bbbbbbb");
    expect_nobody_in_cache();
    write_file("b.csv", "commit,commit time,test\naaaaaaa,12 ms,t\n");
    expect_text(columns_of("value", "export b.csv"), "0.012");
}

Test(commits, a_column_of_dates_may_have_seconds_since_1970)
{
    write_file("a.csv", "commit,commit_date,test,seconds\nbbbbbbb,1704153600,t,1\naaaaaaa,1704067200,t,2\n");
    expect_text(columns_of("order metric commit_time", "export a.csv"),
                "aaaaaaa|seconds|2024-01-01T00:00:00Z\nbbbbbbb|seconds|2024-01-02T00:00:00Z");
    write_file("b.csv", "commit,commit_time,test\naaaaaaa,1704067200,t\n");
    expect_text(columns_of("metric", "export b.csv"), "commit_time");
}

Test(commits, numbers_sort_by_number_and_belong_to_their_machine)
{
    write_file("a.csv", "machine,order,commit_date,commit_message,test,value\n"
                        "a,2,2024-01-01,Two,t,1\na,1,2024-01-02,One,t,1\nb,1,,Other,t,1\nc,1,,,t,1\n");
    expect_text(columns_of("machine order subject", "list runs a.csv"), "a|1|One\na|2|Two\nb|1|Other\nc|1|");
}

Test(commits, parameters_describe_them)
{
    write_file("r.json",
               "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, \"run\": "
               "{\"llvm_project_revision\": \"7\", "
               "\"git_commit_date\": 1704067200, \"commit_message\": \"Inline\\n\\nThanks to Someone\", "
               "\"commit_author\": \"Someone\", \"head\": {\"author\": \"Someone\"}, "
               "\"commit_url\": \"https://someone:pw@example.org/7\"}, \"tests\": [{\"name\": \"t\", "
               "\"execution_time\": 1}]}");
    write_file("go.txt", "commit: abcdef1\ncommit-time: 2024-01-02T00:00:00Z\ncommitter: Someone\npushed-by: "
                         "A <someone@example.org>\nBenchmarkA 1 5 ns/op\n");
    output_of("benchtop import r.json && benchtop import --machine z go.txt");
    expect_text(columns_of(COMMITS, "list runs"),
                "7|2024-01-01T00:00:00Z|Inline\nabcdef1|2024-01-02T00:00:00Z|");
    expect_text(links_in("c.db"), "https://example.org/7");
    expect_nobody_in_cache();
}

Test(commits, sycl_gets_a_link_from_its_stored_parameter)
{
    write_file("s.json",
               "{\"name\": \"m\", \"git_hash\": \"1234567\", \"github_repo\": \"org/repo\", \"results\": "
               "[{\"label\": \"t\", \"value\": 1, \"unit\": \"s\", \"lower_is_better\": true}]}");
    output_of("benchtop import s.json && benchtop import --db d.db --order 20240101 s.json");
    expect_text(sql_on("c.db", "SELECT count(*) FROM run_commit"), "0");
    expect_text(links_in("c.db"), "https://github.com/org/repo/commit/1234567");
    expect_text(links_in("d.db"), "https://github.com/org/repo/commit/1234567");
    output_of(
        "sed 's|org/repo|https://github.com/&.git|' s.json >url.json && benchtop import --db e.db url.json");
    expect_text(links_in("e.db"), "https://github.com/org/repo/commit/1234567");
}

Test(commits, git_wins_but_the_link_and_the_annotations_of_a_merged_order_stay)
{
    output_of(
        "git init -q g && git -C g -c user.name=t -c user.email=t@example.org commit -q --allow-empty -m "
        "'From git' && "
        "printf 'order,test,value\\n%%s,t,1\\n' $(git -C g rev-parse HEAD) >a.csv && "
        "printf 'order,commit_subject,commit_url,test,value\\n%%s,From file,http://example.org/1,t,1\\n' "
        "$(git -C g rev-parse --short=20 HEAD) >b.csv && benchtop import a.csv b.csv && "
        "benchtop triage @$(git -C g rev-parse --short=20 HEAD) --culprit abcdef1");
    sql_on("c.db", "INSERT INTO seen_event SELECT machine, orders FROM note");
    output_of("benchtop import --git g");
    expect_text(columns_of("subject", "list runs"), "From git");
    expect_text(links_in("c.db"), "http://example.org/1");
    expect_text(
        sql_on("c.db",
               "SELECT length(orders) > 20 FROM seen_event; SELECT length(orders) > 20 FROM note_culprit"),
        "1\n1");
}

Test(commits, a_bisect_command_has_the_newer_commit_as_bad_whenever_it_was_measured)
{
    FILE *file = fopen("a.csv", "w");
    fputs("commit,commit date,date,test,metric,value\n", file);
    for (int32_t day = 1; day <= 20; day++)
        fprintf(file, "%02dabcde,2024-01-%02d,2024-03-%02d,t,code_size,%d\n", day, day, 21 - day,
                day > 10 ? 150 : 100);
    fclose(file);
    expect_text(columns_of("verdict bisect_command", "changes a.csv"),
                "regressed|git bisect start 11abcde 10abcde");
}
