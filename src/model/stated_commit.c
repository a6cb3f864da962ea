#include "src/model/stated_commit.h"

#include <stdlib.h>
#include <strings.h>

#include "src/base/text.h"

#define GITHUB "https://github.com/"

enum { MAX_SUBJECT_BYTES = 1000, MAX_URL_BYTES = 2000, EPOCH_DIGITS = 10 };

static const struct commit unknown = {.hash = "", .subject = "", .time = NO_TIME, .url = ""};

int32_t commit_field_named(const char *name)
{
    static const char *const names[] = {
        [COMMIT_DATE] =
            "commitdate|committime|committimestamp|commitdatetime|committerdate|committeddate|committedat",
        [COMMIT_SUBJECT] = "commitsubject|commitmessage|commitmsg|committitle|gitsubject|gitmessage",
        [COMMIT_URL] = "commiturl|commitlink",
    };
    char letters[32] = "";
    for (size_t length = 0; *name && length + 1 < sizeof letters; name++)
        if (!strchr("_-. ", *name))
            letters[length++] = *name;
    const bool has_prefix = strncasecmp(letters, "gitcommit", strlen("gitcommit")) == 0;
    return find_word(letters + (has_prefix ? strlen("git") : 0), names, COUNT_OF(names));
}

/* The first line of a message. Where the lines were joined, it ends before a trailer such as
 * "Signed-off-by:". */
static const char *subject_of(struct arena *arena, const char *message)
{
    message = skip_blanks(message);
    size_t length = MIN(strcspn(message, "\r\n"), MAX_SUBJECT_BYTES);
    while (length && is_utf8_continuation(message[length]))
        length--;
    char *subject = arena_copy_part(arena, message, length), *trailer = strcasestr(subject, "-by:");
    while (trailer && trailer > subject && (is_letter(trailer[-1]) || trailer[-1] == '-'))
        trailer--;
    if (trailer)
        *trailer = '\0';
    return trim(subject);
}

/* The link without user, password, or a query that may hold a secret; "" unless it is a plain http(s) URL. */
static const char *public_url(struct arena *arena, const char *text)
{
    char *url = trim(arena_copy(arena, text));
    const char *scheme = lowercase(strsep(&url, ":"));
    if (!url || !is_one_of(scheme, "http|https") || !starts_with(url, "//") || strlen(url) > MAX_URL_BYTES)
        return "";
    for (const char *at = url; *at; at++)
        if ((uint8_t)*at <= ' ' || strchr("\"<>\\`\x7f", *at))
            return "";
    url += strlen("//");
    for (char *user_end; (user_end = memchr(url, '@', strcspn(url, "/?#")));)
        url = user_end + 1;
    char *query = url + strcspn(url, "?#");
    if (has_word(query, "token|key|apikey|secret|password|auth|sig|signature|jwt"))
        *query = '\0';
    const char *port = memchr(url, ':', strcspn(url, "/?#"));
    const bool has_cut_password = port && strchr(port, '@'); /* as in user:pass/word@host */
    return strcspn(url, "/?#") && !has_cut_password ? arena_printf(arena, "%s://%s", scheme, url) : "";
}

bool is_epoch_seconds(const char *text)
{
    return strspn(text, DIGITS) == EPOCH_DIGITS && !text[EPOCH_DIGITS];
}

/* Reads a date, or seconds since 1970; NO_TIME for anything else. */
static int64_t time_of(const char *text)
{
    int64_t time = NO_TIME;
    if (is_epoch_seconds(text))
        return strtoll(text, NULL, 10);
    date_parse(text, DATE_ORDER_UNKNOWN, &time);
    return time;
}

static const char *hash_of(struct arena *arena, const char *text)
{
    const char *hash = lowercase(arena_copy(arena, text));
    return label_is_hash(hash, MIN_COMMIT_DIGITS) && strlen(hash) <= MAX_COMMIT_DIGITS ? hash : "";
}

/* A copy of `commit`, which may be NULL, with its unknown fields taken from `other`. */
static struct commit *fill_fields(struct arena *arena, const struct commit *commit,
                                  const struct commit *other)
{
    struct commit *filled = NEW(arena, struct commit, 1);
    *filled = commit ? *commit : unknown;
    filled->hash = starts_with(other->hash, filled->hash) ? other->hash : filled->hash;
    filled->subject = *filled->subject ? filled->subject : other->subject;
    filled->time = filled->time != NO_TIME ? filled->time : other->time;
    filled->url = filled->url && *filled->url ? filled->url : other->url;
    return filled;
}

void run_state_commit(struct arena *arena, struct run *run, enum commit_field field, const char *text)
{
    if (!text)
        return;
    const struct commit part = {.hash = field == COMMIT_HASH ? hash_of(arena, text) : "",
                                .subject = field == COMMIT_SUBJECT ? subject_of(arena, text) : "",
                                .time = field == COMMIT_DATE ? time_of(text) : NO_TIME,
                                .url = field == COMMIT_URL ? public_url(arena, text) : ""};
    if (*part.hash || *part.subject || part.time != NO_TIME || *part.url)
        run->commit = fill_fields(arena, run->commit, &part);
}

const struct commit *run_stated_commit(struct arena *arena, const struct run *run)
{
    struct run stated = {.commit = run->commit};
    for (size_t i = 0; i < run->parameters.count; i++) {
        const int32_t field = commit_field_named(run->parameters.items[i].key);
        if (field >= 0)
            run_state_commit(arena, &stated, (enum commit_field)field, run->parameters.items[i].value);
    }
    return stated.commit;
}

/* Whether the text has an e-mail address as git writes it, in angle brackets. */
static bool has_git_address(const char *text)
{
    for (const char *at = text; (at = strchr(at, '<')); at++) {
        const size_t length = strcspn(at + 1, "<>" BLANKS);
        if (at[1 + length] == '>' && memchr(at + 1, '@', length))
            return true;
    }
    return false;
}

/* A value may be a whole JSON object that describes the commit, or the output of `git log`. */
static bool names_a_person(const char *key, const char *value)
{
    if (has_git_address(value) ||
        (*value == '{' && (strstr(value, "\"author") || strstr(value, "\"committer"))))
        return true;
    return (has_word(key, "author|authors|committer") && !has_word(key, "date|time|timestamp")) ||
           (has_word(key, "email|mail") && strchr(value, '@')) ||
           is_one_of(key, "github_actor|signed-off-by");
}

const char *parameter_storable_value(struct arena *arena, const struct parameter *parameter)
{
    const int32_t field = commit_field_named(parameter->key);
    const char *value = field == COMMIT_SUBJECT ? subject_of(arena, parameter->value)
                        : field == COMMIT_URL   ? public_url(arena, parameter->value)
                                                : parameter->value;
    return names_a_person(parameter->key, value) ? NULL : value;
}

static bool hashes_agree(const char *a, const char *b)
{
    return strncasecmp(a, b, MIN(strlen(a), strlen(b))) == 0;
}

bool commits_agree(const struct commit *a, const struct commit *b)
{
    if (!a || !b)
        return true;
    if (*a->hash && *b->hash)
        return hashes_agree(a->hash, b->hash);
    return (!*a->subject || !*b->subject || text_equal(a->subject, b->subject)) &&
           (a->time == NO_TIME || b->time == NO_TIME || a->time == b->time);
}

const struct commit *commit_complete(struct arena *arena, const struct commit *preferred,
                                     const struct commit *other)
{
    return other && commits_agree(preferred, other) ? fill_fields(arena, preferred, other) : preferred;
}

/* A file's commit is not the order's if the label has another hash, as when --order names the program under
 * test and the harness recorded the commit of the benchmarks. */
const struct commit *commit_of_order(struct arena *arena, const char *label, const struct commit *from_git,
                                     const struct commit *stated)
{
    const char *hash = stated ? hash_in_label(arena, label) : NULL;
    if (!stated || (hash && (from_git || hash[strspn(hash, DIGITS)]) && !hashes_agree(hash, stated->hash)))
        return from_git;
    return from_git && hashes_agree(from_git->hash, stated->hash) ? fill_fields(arena, from_git, stated)
                                                                  : stated;
}

const struct commit *commit_on_github(struct arena *arena, const char *repository, const char *hash)
{
    repository += starts_with(repository, GITHUB) ? strlen(GITHUB) : 0;
    if (ends_with(repository, ".git"))
        repository = arena_copy_part(arena, repository, strlen(repository) - strlen(".git"));
    const char *slash = strchr(repository, '/');
    if (!slash || slash == repository || !slash[1] || strchr(slash + 1, '/'))
        return NULL;
    for (const char *at = repository; *at; at++)
        if (!is_letter(*at) && !is_digit(*at) && !strchr("/-_.", *at))
            return NULL;
    struct run run = {0};
    run_state_commit(arena, &run, COMMIT_HASH, hash);
    if (run.commit)
        run_state_commit(arena, &run, COMMIT_URL,
                         arena_printf(arena, GITHUB "%s/commit/%s", repository, hash));
    return run.commit;
}
