/* `pull`, against a simulated LNT server. */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "src/remote/lnt_address.h"
#include "tests/support/http.h"
#include "tests/support/tsv.h"

HTTP_SUITE(pull);

#define API "/api/db_default/v4/nts"
#define PULL "benchtop pull http://$HOST/db_default/v4/nts"

struct served {
    int id, day;
    const char *order;
    double seconds;
};

/* Apostrophes stand for quotation marks. */
static const char *json(const char *text)
{
    char *copy = arena_copy(&scratch, text);
    for (char *mark; (mark = strchr(copy, '\''));)
        *mark = '"';
    return copy;
}

static void serve_json(const char *page, const char *text)
{
    http_serve(arena_printf(&scratch, API "/%s", page), http_reply(200, json(text)));
}

/* The runs end with one whose id is 0. */
static void serve_machine(int id, const char *name, const struct served *runs)
{
    struct texts listed = {0};
    for (const struct served *run = runs; run->id; run++) {
        const char *heading =
            arena_printf(&scratch,
                         "{'id': %d, 'order_by': 'llvm_project_revision', "
                         "'llvm_project_revision': '%s', 'start_time': '2024-01-%02dT10:00:00'}",
                         run->id, run->order, run->day);
        *PUSH(&scratch, &listed) = heading;
        serve_json(
            arena_printf(&scratch, "runs/%d", run->id),
            arena_printf(&scratch,
                         "{'machine': {'id': %d, 'name': '%s'}, 'run': %s, 'tests': [{'id': 1, 'run_id': %d, "
                         "'name': 'sort', 'execution_time': %g, 'score': null, 'hash': null}]}",
                         id, name, heading, run->id, run->seconds));
    }
    serve_json(arena_printf(&scratch, "machines/%d", id),
               arena_printf(&scratch, "{'runs': [%s]}", texts_join(&scratch, &listed, ", ")));
}

#define RUNS(...) ((const struct served[]){__VA_ARGS__, {0}})

/* The schema has LNT's wrong direction, and the runs are listed out of sequence. */
static void serve_usual(void)
{
    serve_json("schema", "{'format_version': '2', 'name': 'nts', 'metrics': ["
                         "{'name': 'execution_time', 'type': 'Real', 'bigger_is_better': true, 'unit': null, "
                         "'display_name': 'execution_time'}, {'name': 'score', 'bigger_is_better': true, "
                         "'display_name': '\\ud83c\\udfc1'}], "
                         "'run_fields': [{'name': 'llvm_project_revision', 'order': true}]}");
    serve_json("machines", "{'machines': [{'id': 1, 'name': 'x86'}]}");
    serve_machine(1, "x86", RUNS({3, 3, "9", 1.5}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}));
}

#define USUAL_SAMPLES "9|1.5\n10|2.5\n11|3.5"

static const char *samples(void)
{
    return columns_of("order value", "export");
}

/* The ids of the runs that were asked for since the last call. */
static const char *fetched_run_ids(void)
{
    struct texts ids = {0};
    for (const char *at = http_requests(); (at = strstr(at, "/runs/"));) {
        at += strlen("/runs/");
        *PUSH(&scratch, &ids) = arena_copy_part(&scratch, at, strspn(at, DIGITS));
    }
    return texts_join(&scratch, &ids, " ");
}

static const char *all_output_of(const char *command)
{
    return output_of("%s 2>&1", command);
}

Test(pull, a_repeat_fetches_only_what_is_new)
{
    serve_usual();
    expect_part(all_output_of(PULL), "3 runs with 3 samples stored");
    expect_text(fetched_run_ids(), "1 2 3");
    expect_text(samples(), USUAL_SAMPLES);
    expect_text(columns_of("title unit better", "list metrics"), "Execution Time|s|lower");

    expect_part(all_output_of("benchtop pull $HOST/v4/nts/graph?plot.0=1.2.3"),
                "nothing new, 3 runs already there");
    expect_text(fetched_run_ids(), "");
    serve_machine(1, "x86", RUNS({3, 3, "9", 1.5}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}, {4, 4, "11", 4}));
    expect_part(all_output_of(PULL), "1 run with 1 sample stored, 3 runs already there");
    expect_text(fetched_run_ids(), "4");
    expect_text(samples(), USUAL_SAMPLES "\n11|4");
}

Test(pull, a_pulled_run_is_the_report_that_was_submitted)
{
    serve_usual();
    serve_machine(1, "x86", RUNS({1, 1, "10", 0}));
    serve_json("runs/1",
               "{'machine': {'id': 1, 'name': 'x86', 'os': 'linux'}, 'run': {'id': 1, "
               "'llvm_project_revision': '10', 'start_time': '2024-01-01T10:00:00'}, 'tests': ["
               "{'id': 12, 'run_id': 1, 'name': 'b', 'execution_time': null, 'execution_status': 1},"
               "{'id': 10, 'run_id': 1, 'name': 'a', 'execution_time': 1, 'hash': null},"
               "{'id': 9, 'run_id': 1, 'name': 'a', 'execution_time': 2, 'hash': 'f00d'}]}");
    write_file("report.json",
               json("{'format_version': '2', 'machine': {'name': 'x86'}, 'run': {"
                    "'llvm_project_revision': 10, 'start_time': '2024-01-01 10:00:00'}, 'tests': ["
                    "{'name': 'a', 'execution_time': [2, 1], 'hash': 'f00d'},"
                    "{'name': 'b', 'execution_status': 1}]}"));
    output_of(PULL);
    expect_text(columns_of("test status hash value", "export"), "a|pass|f00d|2\na|pass|f00d|1\nb|fail||");
    expect_text(columns_of("scope key value", "list parameters"), "machine|os|linux");
    expect_part(all_output_of("benchtop import report.json"), "1 run already there");
}

Test(pull, the_last_runs_are_those_of_the_newest_orders)
{
    serve_usual();
    output_of(PULL " --last 2");
    expect_text(fetched_run_ids(), "1 2");
    output_of(PULL " --last 30");
    expect_text(fetched_run_ids(), "3");
    serve_machine(1, "x86", RUNS({4, 9, "f3a9c01", 1}, {5, 8, "07bc5e2", 2}, {6, 7, "c512d77", 3}));
    output_of(PULL " --last 1");
    expect_text(fetched_run_ids(), "4");
}

Test(pull, machines_of_one_name_stay_apart)
{
    serve_usual();
    serve_json(
        "machines",
        "{'machines': [{'id': 7, 'name': 'arm'}, {'id': 1, 'name': 'x86'}, {'id': 5, 'name': 'arm'}]}");
    serve_machine(5, "arm", RUNS({4, 1, "9", 5}));
    serve_machine(7, "arm", RUNS({5, 1, "9", 7}));
    expect_refusal(PULL " --machine arm --machine X8", "no machine \"X8\"; it has x86 and 2 more");
    expect_part(all_output_of(PULL " --machine arm"), "the one with id 7 is stored as \"arm #2\"");
    expect_text(columns_of("machine value", "export"), "arm|5\narm #2|7");

    serve_json("machines", "{'machines': [{'id': 7, 'name': 'arm'}]}");
    expect_part(all_output_of(PULL), "nothing new");
    expect_text(columns_of("machine value", "export"), "arm|5\narm #2|7");
    expect_text(fetched_run_ids(), "4 5");
}

Test(pull, a_replaced_run_is_replaced_however_old)
{
    serve_usual();
    output_of(PULL);
    fetched_run_ids();
    serve_machine(1, "x86", RUNS({3, 20, "9", 1.25}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}));
    expect_part(all_output_of(PULL " --last 1"), "1 replaced as on the server");
    expect_text(fetched_run_ids(), "3");
    expect_text(samples(), "9|1.25\n10|2.5\n11|3.5");

    serve_machine(1, "x86", RUNS({3, 20, "9", 1.25}, {8, 21, "10", 2}, {2, 2, "11", 3.5}));
    output_of(PULL " && " PULL);
    expect_text(fetched_run_ids(), "8");
    expect_text(samples(), "9|1.25\n10|2\n11|3.5");
}

Test(pull, a_replacement_takes_all_runs_of_its_order_but_not_the_users_own)
{
    serve_usual();
    serve_machine(1, "x86", RUNS({1, 1, "10", 1}, {2, 2, "10", 2}));
    output_of(PULL " && echo sort.execution_time 9 | benchtop import --machine x86 --order 10 -");
    fetched_run_ids();
    serve_machine(1, "x86", RUNS({2, 2, "10", 3}));
    expect_part(all_output_of("(" PULL " && " PULL ")"), "2 replaced");
    expect_text(fetched_run_ids(), "2");
    expect_text(samples(), "10|9\n10|3");
}

Test(pull, a_change_of_samples_alone_shows_when_all_are_fetched)
{
    serve_usual();
    output_of(PULL);
    serve_machine(1, "x86", RUNS({3, 3, "9", 1.5}, {1, 1, "10", 7}, {2, 2, "11", 3.5}));
    expect_part(all_output_of(PULL " --all"), "1 replaced as on the server, 2 runs already there");
    expect_text(samples(), "9|1.5\n10|7\n11|3.5");
}

Test(pull, what_the_server_merely_dropped_is_kept)
{
    serve_usual();
    output_of(PULL);
    serve_machine(1, "x86", RUNS({1, 9, "50", 5}));
    output_of(PULL);
    expect_text(samples(), USUAL_SAMPLES "\n50|5");
}

Test(pull, a_removed_run_stays_removed_until_all_are_fetched)
{
    serve_usual();
    output_of(PULL " && benchtop remove x86@10 --yes");
    fetched_run_ids();
    expect_part(all_output_of(PULL),
                "nothing new, 2 runs already there, 1 removed run left out without --all");
    expect_text(fetched_run_ids(), "");
    expect_text(samples(), "9|1.5\n11|3.5");
    output_of(PULL " --all");
    expect_text(samples(), USUAL_SAMPLES);
    expect_part(all_output_of(PULL), "nothing new, 3 runs already there\n");
}

Test(pull, a_run_that_an_import_replaced_stays_replaced)
{
    serve_usual();
    output_of(PULL
              " && echo sort.execution_time 9 | benchtop import --machine x86 --order 10 --merge replace -");
    fetched_run_ids();
    output_of(PULL);
    expect_text(fetched_run_ids(), "");
    expect_text(samples(), "9|1.5\n10|9\n11|3.5");
}

Test(pull, a_removed_machine_gets_only_its_new_runs)
{
    serve_usual();
    output_of(PULL " --db my.db && benchtop remove --db my.db --machine x86 --yes && " PULL " --db my.db");
    expect_text(columns_of("machine", "list machines --db my.db"), "");
    expect_no_part(shell("benchtop import my.db").err, "damaged");
    serve_machine(1, "x86", RUNS({3, 3, "9", 1.5}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}, {4, 4, "12", 4}));
    output_of(PULL " --db my.db");
    expect_text(columns_of("order value", "export --db my.db"), "12|4");
}

Test(pull, a_new_run_that_takes_the_id_of_a_removed_one_is_fetched)
{
    serve_usual();
    output_of(PULL " && benchtop remove x86@9 --yes");
    serve_machine(1, "x86", RUNS({3, 20, "12", 4}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}));
    output_of(PULL);
    expect_text(samples(), "10|2.5\n11|3.5\n12|4");
}

Test(pull, a_removed_run_stays_removed_when_the_server_renames_its_machine)
{
    serve_usual();
    output_of(PULL " && benchtop remove x86@10 --yes");
    serve_json("machines", "{'machines': [{'id': 1, 'name': 'amd64'}]}");
    output_of(PULL);
    expect_text(columns_of("order value", "export --machine amd64"), "9|1.5\n11|3.5");
}

Test(pull, a_run_that_git_shows_to_be_a_duplicate_is_not_fetched_again)
{
    const char *hash =
        trim(output_of("git init -q repo && git -C repo -c user.name=t -c user.email=t@example.org "
                       "commit -q --allow-empty -m first && git -C repo rev-parse HEAD"));
    serve_usual();
    serve_machine(1, "x86", RUNS({1, 1, hash, 2.5}, {2, 1, arena_copy_part(&scratch, hash, 20), 2.5}));
    output_of(PULL " && benchtop import --git repo && " PULL);
    expect_text(fetched_run_ids(), "1 2");
    expect_text(columns_of("value", "export"), "2.5");
}

Test(pull, a_replacement_that_cannot_be_fetched_loses_nothing)
{
    serve_usual();
    output_of(PULL);
    serve_machine(1, "x86", RUNS({3, 20, "9", 1.25}, {1, 1, "10", 2.5}, {2, 2, "11", 3.5}));
    http_serve_once(API "/runs/3", http_reply(400, json("{'msg': 'Not now'}")));
    expect_refusal(PULL, "runs/3: the server answered 400, \"Not now\"");
    expect_text(samples(), USUAL_SAMPLES);
    output_of(PULL);
    expect_text(samples(), "9|1.25\n10|2.5\n11|3.5");
}

Test(pull, a_cut_connection_and_a_busy_server_are_tried_again)
{
    serve_usual();
    http_serve_once(API "/runs/1", "HTTP/1.1 200 OK\r\nContent-Length: 500\r\n\r\n{\"tests\": [");
    http_serve_once(API "/runs/2", "HTTP/1.0 200 OK\r\n\r\n{\"tests\": [");
    http_serve_once(API "/runs/3", http_reply(503, "<html>Busy</html>"));
    output_of(PULL);
    expect_text(fetched_run_ids(), "1 1 2 2 3 3");
    expect_text(samples(), USUAL_SAMPLES);
}

Test(pull, bad_runs_are_named_and_the_rest_stored)
{
    serve_usual();
    http_serve(API "/runs/1", http_reply(500, json("{'message': 'Internal \\u001b[2JError'}")));
    serve_json("runs/2",
               "{'run': {'llvm_project_revision': '11'}, 'tests': [{'name': 'a', 'score': 'high'}]}");
    const struct outcome outcome = shell(PULL);
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "runs/1: the server answered 500, \"Internal ");
    expect_part(outcome.err, "(tried 3 times)");
    expect_no_part(outcome.err, "\033");
    expect_part(outcome.err, "runs/2:1:75: expected a number for \"score\"");
    expect_part(outcome.err, "1 run with 1 sample stored, 2 requests failed");
    expect_text(fetched_run_ids(), "1 1 1 2 3");

    serve_usual();
    http_serve(API "/runs/2", http_reply(404, json("{'msg': 'Did not find run 2'}")));
    expect_refusal(PULL, "Did not find run 2");
    expect_text(samples(), "9|1.5\n10|2.5");
}

Test(pull, a_silent_server_times_out)
{
    serve_usual();
    http_serve_once(API "/schema", "");
    http_serve_once(API "/schema", "");
    http_serve(API "/schema", HTTP_SILENCE);
    expect_refusal(PULL " --timeout 1 --db new.db", "schema: timed out");
    cr_expect_neq(shell("test -e new.db").status, 0);
}

Test(pull, failures_in_a_row_end_the_pull)
{
    serve_usual();
    http_serve_once(API "/runs/1", http_reply(403, ""));
    http_serve_once(API "/runs/2", http_reply(403, ""));
    expect_refusal(PULL, "pull again later to fetch the rest");
    expect_text(fetched_run_ids(), "1 2");

    struct served runs[13] = {0};
    for (int i = 0; i < 12; i++)
        runs[i] = (struct served){i + 1, i + 1, "9", 1};
    serve_machine(1, "x86", runs);
    for (int id = 1; id <= 12; id++)
        serve_json(arena_printf(&scratch, "runs/%d", id), "{}");
    expect_refusal(PULL, "10 requests failed");
}

Test(pull, an_interrupted_pull_goes_on_where_it_stopped)
{
    serve_usual();
    http_serve_once(API "/runs/2", HTTP_SILENCE);
    expect_refusal(PULL " & until grep -q runs/2 requests; do sleep 0.02; done; kill -INT $!; wait $!",
                   "1 run with 1 sample stored\nbenchtop: interrupted");
    fetched_run_ids();
    output_of(PULL);
    expect_text(fetched_run_ids(), "2 3");
    expect_text(samples(), USUAL_SAMPLES);
}

static const char *redirect_to(const char *url)
{
    return arena_printf(
        &scratch, "HTTP/1.1 302 Found\r\nLocation: %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        url);
}

Test(pull, what_is_not_lnt_is_explained)
{
    expect_refusal(PULL, "no such suite or database");
    http_serve(API "/schema", http_reply(401, "<html>Who are you?</html>"));
    expect_refusal(PULL, "answered 401; give the user and password in ~/.netrc");

    http_serve(API "/schema", redirect_to("/login?token=hush"));
    http_serve("/login?token=hush", http_reply(200, "<!DOCTYPE html><form></form>"));
    const char *said = shell("benchtop pull http://me:hush@$HOST/v4/nts").err;
    expect_part(said,
                arena_printf(&scratch, "found a web page at http://%s/login; if the server wants a login",
                             getenv("HOST")));
    expect_no_part(said, "hush");

    http_serve(API "/schema", redirect_to(arena_printf(&scratch, "file://%s/requests", getenv("HOME"))));
    expect_refusal(PULL, "not following a redirect to another origin, file:///");
    serve_usual();
    serve_json("machines", "{'status': 'ok'}");
    expect_refusal(PULL, "no list of \"machines\"");
    expect_refusal("PATH=$HOME \"$BENCHTOP\" pull $HOST/v4/nts", "cannot run curl: it is not installed");
    expect_refusal("benchtop pull requests", "`benchtop import` reads files");
}

/* With connect-to, a request for any host and port would reach the test's own server, and show there. */
Test(pull, a_redirect_to_another_origin_is_not_followed)
{
    static const char *const curlrcs[] = {"", "location", "--location-trusted", "-sL", "max-redirs = 50\n-L"};
    const char *host = output_of("printf %%s $HOST");
    const char *const origins[] = {arena_printf(&scratch, "http://localhost%s", strchr(host, ':')),
                                   "http://127.0.0.1:1", arena_printf(&scratch, "https://%s", host)};
    for (size_t i = 0; i < COUNT_OF(curlrcs); i++) {
        const char *origin = origins[i % COUNT_OF(origins)], *authority = strstr(origin, "//") + 2;
        write_file(".curlrc", arena_printf(&scratch, "connect-to ::%s\nheader \"X-Token: hush\"\n%s\n", host,
                                           curlrcs[i]));
        http_serve(API "/schema", redirect_to(arena_printf(&scratch, "%.*sme:hush@%s/elsewhere?key=hush",
                                                           (int)(authority - origin), origin, authority)));
        const struct outcome outcome = shell(PULL);
        cr_expect_eq(outcome.status, 2);
        expect_part(outcome.err, arena_printf(&scratch, "another origin, %s/elsewhere;", origin));
        expect_no_part(outcome.err, "hush");
        expect_no_part(http_requests(), "/elsewhere");
    }
}

Test(pull, a_redirect_within_the_server_is_followed_with_the_credentials)
{
    serve_usual();
    http_serve(API "/machines", redirect_to("moved"));
    http_serve(API "/moved", redirect_to(arena_printf(&scratch, "http://%s/list?page=1", getenv("HOST"))));
    http_serve("/list?page=1", http_reply(200, json("{'machines': [{'id': 1, 'name': 'x86'}]}")));
    write_file(".curlrc", "cookie = \"session=7\"\n");
    output_of("benchtop pull http://me:hush@$HOST/v4/nts");
    expect_text(samples(), USUAL_SAMPLES);
    const char *request = output_of("sed -n '/GET .list/,/^.$/p' requests");
    expect_part(request, "Authorization: Basic bWU6aHVzaA==");
    expect_part(request, "Cookie: session=7");
}

Test(pull, an_origin_is_a_scheme_a_host_and_a_port)
{
    static const char *const cases[][3] = {
        {"https://u:p@h/a", "HTTPS://x:y@H:443/b?c=/d", "https://u:p@h/b?c=/d"},
        {"http://h:80/a", "https://h/a", "https://h/a"},
        {"http://[::1]/a", "https://[::1]:443/a", "https://[::1]/a"},
        {"http://[::1]:81/a", "https://[::1]:81/a", NULL},
        {"http://h/a", "https://h:8443/a", NULL},
        {"http://h/a", "http://h:443/a", NULL},
        {"https://h/a", "http://h/a", NULL},
        {"https://h/a", "https://www.h/a", NULL},
        {"https://h/a", "https://h@other/a", NULL},
        {"https://h/a", "ftp://h/a", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect(text_equal(url_redirected(&scratch, cases[i][0], cases[i][1]), cases[i][2]), "%s to %s",
                  cases[i][0], cases[i][1]);
}

static const char *busy_response(int status, const char *retry_after)
{
    return arena_printf(&scratch,
                        "HTTP/1.1 %d Busy\r\nDate: Sun, 06 Nov 1994 08:49:37 GMT\r\nRetry-After: %s\r\n"
                        "Content-Length: 0\r\nConnection: close\r\n\r\n",
                        status, retry_after);
}

/* Only the minimum time is checked, which a busy machine cannot spoil. */
Test(pull, waits_as_long_as_the_server_asks)
{
    serve_usual();
    http_serve_once(API "/runs/1", busy_response(429, "1"));
    http_serve_once(API "/runs/2", busy_response(503, "Sun, 06 Nov 1994 08:49:39 GMT"));
    const time_t start = time(NULL);
    output_of(PULL);
    cr_expect_geq(time(NULL) - start, 3);
    expect_text(fetched_run_ids(), "1 1 2 2 3");
}

Test(pull, ends_when_the_server_asks_for_a_long_wait)
{
    serve_usual();
    http_serve_once(API "/runs/2", busy_response(429, "3600"));
    expect_refusal(PULL, "asks for a wait of 3600 s, which is more than 60 s; pull again later");
    expect_text(fetched_run_ids(), "1 2");
    http_serve_once(API "/schema", busy_response(503, "Sun, 06 Nov 1994 08:59:37 GMT"));
    expect_refusal(PULL " --timeout 300", "asks for a wait of 600 s, which is more than 300 s");
    output_of(PULL);
    expect_text(samples(), USUAL_SAMPLES);
}

Test(pull, what_curlrc_says_of_output_and_requests_has_no_effect)
{
    serve_usual();
    write_file(
        ".curlrc",
        arena_printf(&scratch,
                     "remote-name\nremote-name-all\n-OJ\noutput = page\noutput-dir = pages\ncreate-dirs\n"
                     "dump-header -\n-D heads\n--head\nfail-with-body\n-vo log\ntrace-ascii -\nstderr -\n"
                     "cookie-jar jar\netag-save etag\nlibcurl code.c\nwrite-out done\nraw\nrange 0-9\n"
                     "data a=1\nrequest DELETE\nurl = http://%s/extra\nnext\n-sSu me:hush\n",
                     getenv("HOST")));
    output_of("mkdir work && cd work && " PULL);
    expect_text(output_of("ls -A work"), "");
    expect_text(samples(), USUAL_SAMPLES);
    const char *requests = http_requests();
    expect_part(requests, "Authorization: Basic bWU6aHVzaA==");
    expect_no_part(requests, "/extra");
}

Test(pull, a_proxy_and_a_cookie_jar_in_curlrc_apply)
{
    serve_usual();
    write_file(".curlrc", arena_printf(&scratch, "proxy = %s\n-U me:hush\n-b %s/jar\n-c %s/jar\n",
                                       getenv("HOST"), getenv("HOME"), getenv("HOME")));
    http_serve_once(API "/schema",
                    "HTTP/1.1 302 Found\r\nSet-Cookie: session=7; Path=/\r\nLocation: schema\r\n\r\n");
    output_of(PULL);
    const char *requests = http_requests();
    expect_part(requests, "GET http://127.0.0.1:");
    expect_part(requests, "Proxy-Authorization: Basic bWU6aHVzaA==");
    expect_part(requests, "Cookie: session=7");
}

Test(pull, a_password_is_sent_but_neither_shown_nor_stored)
{
    serve_usual();
    write_file(".curlrc", "verbose\n");
    http_serve(API "/runs/2", redirect_to(API "/runs/2"));
    const char *said = shell("benchtop pull --db my.db 'http://me:hu\"sh@1@'$HOST/v4/nts").err;
    expect_part(said, "redirects more than 5 times");
    expect_part(http_requests(), "Authorization: Basic bWU6aHUic2hAMQ==");
    expect_no_part(said, "sh@");
    expect_no_part(said, "bWU6");
    cr_expect_eq(shell("grep -a me:hu my.db").status, 1);
    shell(PULL " --db my.db");
    expect_no_part(fetched_run_ids(), "1");
}

Test(pull, the_users_curl_settings_apply)
{
    serve_usual();
    write_file(".netrc", "machine 127.0.0.1 login me password hush\n");
    write_file(".curlrc", "header \"X-Team: perf\"\ninclude\nfail\nwrite-out \"done\"\n");
    output_of("http_proxy=http://$HOST " PULL);
    const char *requests = http_requests();
    expect_part(requests, "GET http://127.0.0.1:");
    expect_part(requests, "X-Team: perf");
    expect_part(requests, "Authorization: Basic bWU6aHVzaA==");
    expect_text(samples(), USUAL_SAMPLES);

    expect_refusal("benchtop pull http://$HOST/'{a,b}[1-2]'/v4/nts", "Did not find that");
    expect_part(http_requests(), "[1-2]/api/");
}

Test(pull, any_page_of_a_suite_names_it)
{
    static const char *const cases[][2] = {
        {"https://h/db_default/v4/nts", "https://h" API},
        {"HTTPS://H/db_default/v4/nts/", "https://h" API},
        {" h/v4/nts/123?compare_to=4#score\n", "https://h" API},
        {"localhost:8000/api/db_default/v4/nts/runs/7", "http://localhost:8000" API},
        {"http://u:p@[::1]:80//perf/v4/lnt/db_old/v4/v4/machine/3",
         "http://[::1]:80/perf/v4/lnt/api/db_old/v4/v4"},
        {"ftp://h/v4/nts", "the URL must start with http"},
        {"https://h/db_default/v4/", "the URL names no suite"},
        {"https://h/v5/nts/graph", "LNT 5 is not read yet"},
        {"https://h/api/v5/nts/runs?cursor=3", "LNT 5 is not read yet"},
        {"https://h/v5/db_default/v4/v5", "https://h/v5/api/db_default/v4/v5"},
        {"https://u:pass/word@h/v4/nts", "the URL has an @ after its host"},
        {"https://u:pass#word@h/v4/nts", "the URL has an @ after its host"},
        {"https://h/a\nb/v4/nts", "the URL holds a space or a control character"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct lnt_address address;
        struct diag diag;
        if (lnt_address_parse(&scratch, cases[i][0], &address, &diag))
            expect_text(address.api, cases[i][1]);
        else
            expect_part(diag.text, cases[i][1]);
    }
}
