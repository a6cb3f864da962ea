#include "src/remote/lnt_client.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "src/base/process.h"
#include "src/import/files/walk.h"
#include "src/remote/curlrc.h"
#include "src/remote/http.h"
#include "src/remote/lnt_replies.h"

enum { CURL_TIMED_OUT = 28, MAX_TIMEOUT_S = 24 * 60 * 60, SLEEP_STEP_MS = 50, MAX_REDIRECTS = 5 };
enum { DEFAULT_MAX_WAIT_S = 60 }; /* for Retry-After; a longer timeout allows a wait as long as itself */

#define HOW_TO_LOG_IN "give the user and password in ~/.netrc, or a cookie or header in ~/.curlrc"

/* These make curl print the heads (see http.h), the body, and a line with the status and any redirect. */
static const char fixed_options[] = "silent\nshow-error\ngloboff\ncompressed\nnetrc-optional\n"
                                    "proto \"=http,https\"\ninclude\nspeed-limit 1\n"
                                    "header \"Accept: application/json\"\n"
                                    "write-out \"\\n%{http_code} %{redirect_url}\"\n";

struct attempt {
    struct lnt_server *server;
    const char *url; /* with any password */
    struct lnt_reply *reply;
    struct diag *diag;
    bool should_retry; /* the failure may be temporary */
};

struct response {
    long status;
    const char *head;
    const char *redirect; /* an absolute URL, or "" */
    char *body;
    size_t size; /* of the body */
};

/* Requests the attempt's URL. Options and URL go in by standard input, since anyone may list arguments. */
static bool run_curl(const struct attempt *attempt, struct process_result *result)
{
    const struct lnt_server *server = attempt->server;
    struct arena *arena = &attempt->reply->arena;
    const size_t timeout = MIN(server->timeout, MAX_TIMEOUT_S);
    const struct process curl = {
        .arguments = (const char *const[]){"curl", "--disable", "--config", "-", NULL},
        .input = arena_printf(arena, "%s%sconnect-timeout %zu\nspeed-time %zu\nurl %s\n", server->curlrc,
                              fixed_options, timeout, timeout, curlrc_quote(arena, attempt->url)),
        .max_output_bytes = MAX_INPUT_BYTES,
        .on_progress = server->may_continue,
        .context = server->context,
    };
    return process_run(arena, &curl, result, attempt->diag);
}

static struct response parse_curl_output(struct arena *arena, const struct process_result *result)
{
    char *end = result->output + result->size, *rest;
    while (end > result->output && *end != '\n')
        end--;
    struct response response = {.status = strtol(end, &rest, 10)};
    response.redirect = trim(rest);
    *end = '\0';
    response.body = result->output + http_skip_heads(arena, result->output, &response.head);
    response.size = (size_t)(end - response.body);
    return response;
}

/* Each explain function sets `diag`, perhaps `should_retry` and `pause_ms`, and returns the result. */
static enum request_result explain_curl_error(struct attempt *attempt, const struct process_result *result)
{
    static const int32_t temporary_errors[] = {
        7 /* no connection */, 16 /* HTTP/2 */,      18 /* short reply */,
        CURL_TIMED_OUT,        52 /* empty reply */, 35 /* TLS */,
        55 /* sending */,      56 /* receiving */,   92 /* HTTP/2 stream */};
    for (size_t i = 0; i < COUNT_OF(temporary_errors); i++)
        attempt->should_retry = attempt->should_retry || result->status == temporary_errors[i];
    const struct location at = WHOLE_FILE(attempt->reply->source.path);
    const char *message = find_line(result->errors, "curl: ");
    if (result->status == CURL_TIMED_OUT)
        diag_set(attempt->diag, at,
                 "timed out; the server may be silent for %zu s, and --timeout allows more",
                 attempt->server->timeout);
    else if (message)
        diag_set(attempt->diag, at, "%.*s", (int)strcspn(message, "\r\n"), message);
    else
        diag_set(attempt->diag, at, "curl ended with status %d", result->status);
    return REQUEST_FAILED;
}

static enum request_result explain_http_status(struct attempt *attempt, const struct response *response)
{
    struct lnt_server *server = attempt->server;
    const struct location at = WHOLE_FILE(attempt->reply->source.path);
    const long status = response->status;
    const int64_t wait = http_retry_after(&attempt->reply->arena, response->head, time(NULL)),
                  max_wait = (int64_t)MAX(MIN(server->timeout, MAX_TIMEOUT_S), DEFAULT_MAX_WAIT_S);
    if (wait > max_wait) {
        diag_set(attempt->diag, at,
                 "the server answered %ld and asks for a wait of %" PRId64 " s, which is more than %" PRId64
                 " s; pull again later, or allow the wait with --timeout",
                 status, wait, max_wait);
        return REQUEST_RETRY_LATER;
    }
    const char *text = lnt_error_text(&attempt->reply->source);
    const bool needs_login = status == 401 || status == 403 || status == 407,
               is_unavailable = status == 408 || status == 429 || (status >= 502 && status <= 504);
    server->pause_ms = wait * 1000;
    attempt->should_retry = is_unavailable || status == 500;
    diag_set(attempt->diag, at, "the server answered %ld%s%.200s%s%s", status, text ? ", \"" : "",
             text ? text : "", text ? "\"" : "", needs_login ? "; " HOW_TO_LOG_IN : "");
    return needs_login || is_unavailable ? REQUEST_FAILED
           : status == 404 && text       ? REQUEST_NOT_FOUND
                                         : REQUEST_BAD_REPLY;
}

static enum request_result explain_not_json(const struct attempt *attempt)
{
    const struct source *source = &attempt->reply->source;
    const char *from = url_without_secrets(&attempt->reply->arena, attempt->url);
    const bool has_moved = !text_equal(from, source->path);
    diag_set(attempt->diag, WHOLE_FILE(source->path),
             "expected JSON, found %s%s%.200s; if the server wants a login, " HOW_TO_LOG_IN,
             *skip_blanks(source->text) == '<' ? "a web page" : "other text", has_moved ? " at " : "",
             has_moved ? from : "");
    return REQUEST_FAILED;
}

/* Parses the body into the attempt's reply, or explains why that is impossible. */
static enum request_result read_response(struct attempt *attempt, const struct response *response)
{
    struct source *source = &attempt->reply->source;
    const bool is_text =
        source_decode(source, &attempt->reply->arena, response->body, response->size, attempt->diag);
    const char *start = skip_blanks(source->text);
    const bool is_json = is_text && *start == '{' && json_parse(source, start, attempt->diag);
    if (response->status != 200)
        return explain_http_status(attempt, response);
    if (is_json)
        return REQUEST_OK;
    if (*start && *start != '{')
        return explain_not_json(attempt);
    if (!*start)
        diag_set(attempt->diag, WHOLE_FILE(source->path), "the reply is empty");
    attempt->should_retry = true; /* a reply that states no length can be cut off without curl knowing */
    return REQUEST_BAD_REPLY;
}

/* Makes the target the attempt's URL; fails if the target is on another server. */
static bool follow_redirect(struct attempt *attempt, const char *target)
{
    struct arena *arena = &attempt->reply->arena;
    attempt->url = url_redirected(arena, attempt->url, target);
    return attempt->url ||
           FAIL(
               attempt->diag, WHOLE_FILE(attempt->reply->source.path),
               "not following a redirect to another origin, %.200s; if the suite has moved, pull from there; "
               "if the server wants a login, " HOW_TO_LOG_IN,
               url_without_secrets(arena, target));
}

/* One attempt at the page, which follows up to MAX_REDIRECTS redirects and fills the reply. */
static enum request_result request_once(struct attempt *attempt, const char *page)
{
    struct lnt_reply *reply = attempt->reply;
    const struct lnt_address *address = &attempt->server->address;
    reply->source = (struct source){.path = arena_printf(&reply->arena, "%s/%s", address->api, page),
                                    .options = &reply->options,
                                    .order_fields = &reply->order_fields};
    attempt->url = arena_printf(&reply->arena, "%s/%s", address->secret_api, page);
    for (size_t redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        struct process_result result;
        if (!run_curl(attempt, &result))
            return REQUEST_FAILED;
        if (result.status)
            return explain_curl_error(attempt, &result);
        const struct response response = parse_curl_output(&reply->arena, &result);
        if (!*response.redirect)
            return read_response(attempt, &response);
        if (!follow_redirect(attempt, response.redirect))
            return REQUEST_FAILED;
    }
    diag_set(attempt->diag, WHOLE_FILE(reply->source.path),
             "the server redirects more than %d times in a row", MAX_REDIRECTS);
    return REQUEST_FAILED;
}

/* Sleeps for `pause_ms`; false if the user interrupts. */
static bool wait_before_request(struct lnt_server *server, struct diag *diag)
{
    for (; server->pause_ms > 0; server->pause_ms -= SLEEP_STEP_MS) {
        if (!server->may_continue(server->context, 0))
            return FAIL(diag, NOWHERE, "interrupted");
        nanosleep(&(struct timespec){.tv_nsec = SLEEP_STEP_MS * 1000L * 1000}, NULL);
    }
    return true;
}

enum request_result lnt_server_get(struct lnt_server *server, const char *page, struct lnt_reply *reply,
                                   struct diag *diag)
{
    static const int64_t pauses_ms[] = {250, 1500};
    for (size_t retries = 0; wait_before_request(server, diag); retries++) {
        struct attempt attempt = {.server = server, .reply = reply, .diag = diag};
        const enum request_result answer = request_once(&attempt, page);
        if (!attempt.should_retry)
            return answer;
        if (retries == COUNT_OF(pauses_ms)) {
            const struct diag last = *diag;
            diag_set(diag, NOWHERE, "%s (tried %zu times)", last.text, retries + 1);
            return answer;
        }
        server->pause_ms = MAX(server->pause_ms, pauses_ms[retries]);
        lnt_reply_release(reply);
    }
    return REQUEST_FAILED;
}

void lnt_reply_release(struct lnt_reply *reply)
{
    json_release(&reply->source);
    arena_release(&reply->arena);
}
