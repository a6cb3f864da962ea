#include "src/remote/lnt_address.h"

#include <string.h>

#include "src/base/text.h"

#define EXAMPLE "https://lnt.example.org/db_default/v4/nts"

struct url {
    char *scheme, *user; /* NULL where there is none; the user includes the password */
    char *host, *path;   /* the host includes the port; the path has no leading slash */
};

static struct url split_url(struct arena *arena, const char *text)
{
    struct url url = {.path = arena_copy_part(arena, text, strcspn(text, "?#"))};
    char *colon = url.path + strcspn(url.path, ":/");
    if (starts_with(colon, "://")) {
        *colon = '\0';
        url.scheme = lowercase(url.path);
        url.path = colon + strlen("://");
    }
    url.host = strsep(&url.path, "/");
    url.path = url.path ? url.path : url.host + strlen(url.host);
    char *at = strrchr(url.host, '@');
    if (at) {
        *at = '\0';
        url.user = url.host;
        url.host = at + 1;
    }
    lowercase(url.host);
    return url;
}

const char *url_without_secrets(struct arena *arena, const char *url)
{
    const struct url parts = split_url(arena, url);
    return arena_printf(arena, "%s://%s/%s", parts.scheme ? parts.scheme : "http", parts.host, parts.path);
}

/* The host in lower case, with its port unless that is the scheme's default. */
static const char *normalised_authority(struct arena *arena, const struct url *url)
{
    const char *default_port = text_equal(url->scheme, "https") ? ":443" : ":80";
    return arena_copy_part(arena, url->host,
                           strlen(url->host) -
                               (ends_with(url->host, default_port) ? strlen(default_port) : 0));
}

const char *url_redirected(struct arena *arena, const char *url, const char *target)
{
    const struct url from = split_url(arena, url), to = split_url(arena, target);
    const char *authority = normalised_authority(arena, &to), *query = target + strcspn(target, "?#");
    const bool has_default_port = !strchr(authority + (*authority == '[' ? strcspn(authority, "]") : 0), ':');
    const bool is_upgrade =
        has_default_port && text_equal(from.scheme, "http") && text_equal(to.scheme, "https");
    if (!text_equal(authority, normalised_authority(arena, &from)) ||
        !(is_upgrade || text_equal(from.scheme, to.scheme)))
        return NULL;
    return arena_printf(arena, "%s://%s%s%s/%s%s", to.scheme, from.user ? from.user : "",
                        from.user ? "@" : "", authority, to.path, query);
}

/* The index of "v4" in [PREFIX/][api/][db_NAME/]v4/SUITE[/PAGE]; the number of segments if there is none. */
static size_t find_version(const struct texts *segments)
{
    size_t found = segments->count;
    for (size_t i = 0; i + 1 < segments->count; i++) {
        if (!text_equal(segments->items[i], "v4"))
            continue;
        if (i && starts_with(segments->items[i - 1], "db_"))
            return i;
        found = MIN(found, i);
    }
    return found;
}

/* The path of the suite's API, given the path of any of its pages; NULL if that names no suite. */
static const char *api_path(struct arena *arena, char *path)
{
    struct texts segments = {0};
    for (const char *segment; (segment = strsep(&path, "/"));)
        if (*segment)
            *PUSH(arena, &segments) = segment;
    size_t prefix = find_version(&segments);
    if (segments.count < 2 || prefix == segments.count)
        return NULL;
    const char *suite = segments.items[prefix + 1];
    const char *database =
        prefix && starts_with(segments.items[prefix - 1], "db_") ? segments.items[--prefix] : "db_default";
    segments.count = prefix - (prefix && text_equal(segments.items[prefix - 1], "api"));
    *PUSH(arena, &segments) = arena_printf(arena, "api/%s/v4/%s", database, suite);
    return texts_join(arena, &segments, "/");
}

/* The scheme for a URL that has none, as some browsers show it: http for localhost, and otherwise https. */
static const char *default_scheme(struct arena *arena, const char *host)
{
    return is_one_of(arena_copy_part(arena, host, strcspn(host, ":")), "localhost|127.0.0.1") ? "http"
                                                                                              : "https";
}

static bool has_blank_or_control(const char *text)
{
    while ((uint8_t)*text > ' ' && *text != '\x7f')
        text++;
    return *text;
}

bool lnt_address_parse(struct arena *arena, const char *url, struct lnt_address *address, struct diag *diag)
{
    url = trim(arena_copy(arena, url));
    const struct url parts = split_url(arena, url);
    const bool has_v5 = strstr(arena_printf(arena, "/%s/", parts.path), "/v5/");
    const char *scheme = parts.scheme ? parts.scheme : default_scheme(arena, parts.host),
               *path = api_path(arena, parts.path);
    if (!is_one_of(scheme, "http|https"))
        return FAIL(diag, NOWHERE, "the URL must start with http:// or https://");
    if (has_blank_or_control(url))
        return FAIL(diag, NOWHERE, "the URL holds a space or a control character; write a space as %%20");
    if (strchr(path ? path : parts.user ? "" : url, '@'))
        return FAIL(diag, NOWHERE,
                    "the URL has an @ after its host; in a password or a path, write / ? # and @ as "
                    "%%2F %%3F %%23 and %%40");
    if (!path && has_v5)
        return FAIL(
            diag, NOWHERE,
            "the URL has /v5/, and LNT 5 is not read yet; pull takes a /v4/ address, such as " EXAMPLE);
    if (!path || !*parts.host)
        return FAIL(diag, NOWHERE, "the URL names no suite; give the address of its page, such as " EXAMPLE);
    address->api = address->secret_api = arena_printf(arena, "%s://%s/%s", scheme, parts.host, path);
    if (parts.user) {
        struct texts pieces = {0};
        for (char *rest = parts.user; rest;) /* curl ends the password at the first @ */
            *PUSH(arena, &pieces) = strsep(&rest, "@");
        address->secret_api =
            arena_printf(arena, "%s://%s@%s/%s", scheme, texts_join(arena, &pieces, "%40"), parts.host, path);
    }
    return true;
}
