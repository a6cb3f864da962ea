#include "ui/cli/pull_request.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "src/base/child.h"
#include "src/import/lnt/replies.h"
#include "src/import/walk.h"

enum { CURL_TIMED_OUT = 28, LONGEST_TIMEOUT = 24 * 60 * 60, NAP_MS = 50 };

#define HOW_TO_LOG_IN "give the user and password in ~/.netrc, or a cookie or header in ~/.curlrc"

/* The user's own settings come first, so these also undo those that would garble the output. */
static const char settings[] = "silent\nshow-error\ngloboff\ncompressed\nnetrc-optional\n"
                               "location\nmax-redirs 5\nproto \"=http,https\"\nproto-redir \"=http,https\"\n"
                               "no-include\nno-fail\nretry 0\nspeed-limit 1\noutput -\n"
                               "header \"Accept: application/json\"\n"
                               "write-out \"\\n%{http_code} %{url_effective}\"\n";

struct attempt {
    const struct server *server;
    const char *page;
    struct reply *reply;
    struct diag *diag;
    bool may_pass; /* the fault is worth another try */
};

static const char *escaped(struct arena *arena, const char *text)
{
    char *copy = NEW(arena, char, 2 * strlen(text) + 1);
    for (char *out = copy; *text; *out++ = *text++)
        if (*text == '"' || *text == '\\')
            *out++ = '\\';
    return copy;
}

/* The URL goes in by standard input, since anyone may list a program's arguments. */
static bool run_curl(const struct attempt *attempt, struct child_result *result)
{
    const struct server *server = attempt->server;
    struct arena *arena = &attempt->reply->arena;
    const size_t timeout = LESSER(server->timeout, LONGEST_TIMEOUT);
    const struct child curl = {
        .arguments = (const char *const[]){"curl", "--config", "-", NULL},
        .input = arena_printf(arena, "%sconnect-timeout %zu\nspeed-time %zu\nurl \"%s/%s\"\n", settings,
                              timeout, timeout, escaped(arena, server->address.secret_api), attempt->page),
        .limit = FILE_LIMIT,
        .watch = server->watch,
        .context = server->context,
    };
    return child_run(arena, &curl, result, attempt->diag);
}

/* Only curl's own complaint is passed on: a verbose curl also prints the credentials that it sent. */
static enum answer explain_curl(struct attempt *attempt, const struct child_result *result)
{
    /* No connection; HTTP/2; a short, silent or empty reply; TLS; sending; receiving; HTTP/2. */
    static const int32_t passing[] = {7, 16, 18, CURL_TIMED_OUT, 52, 35, 55, 56, 92};
    for (size_t i = 0; i < COUNT_OF(passing); i++)
        attempt->may_pass = attempt->may_pass || result->status == passing[i];
    const struct location at = WHOLE_FILE(attempt->reply->source.path);
    const char *complaint = find_line(result->errors, "curl: ");
    if (result->status == CURL_TIMED_OUT)
        diag_set(attempt->diag, at,
                 "timed out; the server may be silent for %zu s, and --timeout allows more",
                 attempt->server->timeout);
    else if (complaint)
        diag_set(attempt->diag, at, "%.*s", (int)strcspn(complaint, "\r\n"), complaint);
    else
        diag_set(attempt->diag, at, "curl ended with status %d", result->status);
    return ANSWER_NONE;
}

static enum answer explain_status(struct attempt *attempt, long status)
{
    const struct source *source = &attempt->reply->source;
    const char *text = lnt_error_text(source);
    const bool is_barred = status == 401 || status == 403 || status == 407,
               is_away = status == 408 || status == 429 || (status >= 502 && status <= 504);
    attempt->may_pass = is_away || status == 500;
    diag_set(attempt->diag, WHOLE_FILE(source->path), "the server answered %ld%s%.200s%s%s", status,
             text ? ", \"" : "", text ? text : "", text ? "\"" : "", is_barred ? "; " HOW_TO_LOG_IN : "");
    return is_barred || is_away ? ANSWER_NONE : status == 404 && text ? ANSWER_MISSING : ANSWER_FAULTY;
}

static enum answer explain_stranger(const struct attempt *attempt, const char *final_url)
{
    const struct source *source = &attempt->reply->source;
    const char *from = url_without_secrets(&attempt->reply->arena, final_url);
    const bool has_moved = !text_equal(from, source->path);
    diag_set(attempt->diag, WHOLE_FILE(source->path),
             "expected JSON, found %s%s%.200s; if the server wants a login, " HOW_TO_LOG_IN,
             source->text[strspn(source->text, BLANKS)] == '<' ? "a web page" : "other text",
             has_moved ? " at " : "", has_moved ? from : "");
    return ANSWER_NONE;
}

static enum answer try_once(struct attempt *attempt)
{
    struct reply *reply = attempt->reply;
    struct source *source = &reply->source;
    *source = (struct source){
        .path = arena_printf(&reply->arena, "%s/%s", attempt->server->address.api, attempt->page),
        .options = &reply->options,
        .order_fields = &reply->order_fields};
    struct child_result result;
    if (!run_curl(attempt, &result))
        return ANSWER_NONE;
    if (result.status)
        return explain_curl(attempt, &result);

    size_t size = result.size;
    while (size && result.output[size] != '\n')
        size--;
    char *final_url;
    const long status = strtol(result.output + size, &final_url, 10);
    const bool is_text = source_decode(source, &reply->arena, result.output, size, attempt->diag);
    const char *start = source->text + strspn(source->text, BLANKS);
    const bool is_json = is_text && *start == '{' && json_parse(source, start, attempt->diag);
    if (status != 200)
        return explain_status(attempt, status);
    if (is_json)
        return ANSWER_GIVEN;
    if (*start && *start != '{')
        return explain_stranger(attempt, trim(final_url));
    if (!*start)
        diag_set(attempt->diag, WHOLE_FILE(source->path), "the reply is empty");
    attempt->may_pass = true; /* a reply that states no length can be cut off without curl knowing */
    return ANSWER_FAULTY;
}

static bool pause_for(const struct server *server, int32_t milliseconds)
{
    for (; milliseconds > 0 && server->watch(server->context, 0); milliseconds -= NAP_MS)
        nanosleep(&(struct timespec){.tv_nsec = NAP_MS * 1000L * 1000}, NULL);
    return milliseconds <= 0;
}

enum answer server_get(const struct server *server, const char *page, struct reply *reply, struct diag *diag)
{
    static const int32_t pauses_ms[] = {250, 1500};
    for (size_t retries = 0;; retries++) {
        struct attempt attempt = {.server = server, .page = page, .reply = reply, .diag = diag};
        const enum answer answer = try_once(&attempt);
        if (!attempt.may_pass)
            return answer;
        if (retries == COUNT_OF(pauses_ms) || !pause_for(server, pauses_ms[retries])) {
            const struct diag last = *diag;
            diag_set(diag, NOWHERE, "%s (tried %zu times)", last.text, retries + 1);
            return answer;
        }
        reply_release(reply);
    }
}

void reply_release(struct reply *reply)
{
    json_release(&reply->source);
    arena_release(&reply->arena);
}
