#include "src/remote/curlrc.h"

#include <fnmatch.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "src/base/text.h"

enum { MAX_INCLUDED_FILES = 16 }; /* `config` lines may go in a circle */

/* Patterns of long names, without "no-" or "expand-" in front. */
static const char *const connection_options[] = {
    /* The route. */
    "*proxy*", "socks*", "resolve", "connect-to", "dns-*", "doh-*", "interface", "local-port", "ipv[46]",
    "*unix-socket", "happy-eyeballs-*", "tcp-*", "mptcp", "keepalive*", "limit-rate", "http[1-3]*", "alpn",
    "npn",
    /* TLS. */
    "cacert", "capath", "ca-native", "cert*", "key*", "pass", "crlfile", "pinnedpubkey", "insecure", "engine",
    "tls*", "ssl", "ssl-allow-*", "ssl-auto-*", "ssl-*revoke*", "ssl-reqd", "ciphers", "curves", "sigalgs",
    "ech", "sessionid",
    /* Credentials, and what else a server may know a client by. */
    "user", "netrc*", "anyauth", "basic", "digest", "ntlm*", "negotiate", "delegation", "service-name",
    "oauth2-bearer", "aws-sigv4", "header", "cookie", "junk-session-cookies", "url-query", "user-agent",
    "referer", "variable"};

/* Options that keep a session, or a server's demand for TLS, in a file. They are kept only with an absolute
 * path, since a relative one would litter the working folder. */
#define STATE_FILE_OPTIONS "cookie-jar|hsts"

#define LETTERS_WITH_ARGUMENT "AbcCdDeEFHKmoPQrtTuUwxXyYz"

static const char *const long_names[128] = {
    ['0'] = "http1.0",
    ['1'] = "tlsv1",
    ['4'] = "ipv4",
    ['6'] = "ipv6",
    ['A'] = "user-agent",
    ['b'] = "cookie",
    ['c'] = "cookie-jar",
    ['e'] = "referer",
    ['E'] = "cert",
    ['H'] = "header",
    ['j'] = "junk-session-cookies",
    ['k'] = "insecure",
    ['K'] = "config",
    ['n'] = "netrc",
    ['p'] = "proxytunnel",
    ['u'] = "user",
    ['U'] = "proxy-user",
    ['x'] = "proxy",
};

struct filter {
    struct arena *arena;
    curlrc_loader *load;
    struct texts kept; /* the lines of the result */
    size_t included;   /* the `config` lines seen so far */
};

static void filter_lines(struct filter *filter, const char *text);

const char *curlrc_quote(struct arena *arena, const char *text)
{
    char *copy = NEW(arena, char, 2 * strlen(text) + 1);
    for (char *out = copy; *text; *out++ = *text++)
        if (*text == '"' || *text == '\\')
            *out++ = '\\';
    return arena_printf(arena, "\"%s\"", copy);
}

static const char *unquote_argument(struct arena *arena, const char *argument)
{
    if (*argument != '"')
        return arena_copy_part(arena, argument, strcspn(argument, BLANKS));
    char *name = NEW(arena, char, strlen(argument)), *out = name;
    for (const char *in = argument + 1; *in && *in != '"'; *out++ = *in++)
        in += *in == '\\' && in[1];
    return name;
}

static const char *without_prefix(const char *text, const char *prefix)
{
    return text + (starts_with(text, prefix) ? strlen(prefix) : 0);
}

static bool is_connection_option(const char *name)
{
    name = without_prefix(without_prefix(name, "no-"), "expand-");
    for (size_t i = 0; i < COUNT_OF(connection_options); i++)
        if (fnmatch(connection_options[i], name, 0) == 0)
            return true;
    return false;
}

/* Keeps an option of the lists above, or filters the file that `config` names. `argument` may be quoted. */
static void filter_option(struct filter *filter, const char *name, const char *argument)
{
    if (text_equal(name, "config") && filter->included++ < MAX_INCLUDED_FILES)
        filter_lines(filter, filter->load(filter->arena, unquote_argument(filter->arena, argument)));
    else if (is_connection_option(name) ||
             (is_one_of(name, STATE_FILE_OPTIONS) && *unquote_argument(filter->arena, argument) == '/'))
        *PUSH(filter->arena, &filter->kept) = arena_printf(filter->arena, "--%s %s\n", name, argument);
}

/* Filters -sSk, -kx proxy or -xproxy. The first letter that takes an argument is the last option. */
static void filter_short_options(struct filter *filter, const char *letters, const char *argument)
{
    for (bool is_last = false; *letters && !is_last; letters++) {
        const char *name = (uint8_t)*letters < COUNT_OF(long_names) ? long_names[(uint8_t)*letters] : NULL;
        is_last = strchr(LETTERS_WITH_ARGUMENT, *letters);
        if (name)
            filter_option(filter, name,
                          !is_last     ? ""
                          : letters[1] ? curlrc_quote(filter->arena, letters + 1)
                                       : argument);
    }
}

/* Filters a line's option, skipping comments. Only a name without dashes may end in = or : too. */
static void filter_line(struct filter *filter, const char *line)
{
    if (strchr("#/*", *line))
        return;
    const char *separators = *line == '-' ? BLANKS : BLANKS "=:";
    const size_t length = strcspn(line, separators);
    char *name = arena_copy_part(filter->arena, line, length);
    const char *argument = line + length + strspn(line + length, separators);
    if (name[0] == '-' && name[1] != '-')
        filter_short_options(filter, name + 1, argument);
    else
        filter_option(filter, without_prefix(lowercase(name), "--"), argument);
}

/* Filters each line of `text`, which may be NULL. */
static void filter_lines(struct filter *filter, const char *text)
{
    for (char *rest = text ? arena_copy(filter->arena, text) : NULL; rest;)
        filter_line(filter, trim(strsep(&rest, "\n")));
}

const char *curlrc_filter(struct arena *arena, const char *text, curlrc_loader *load)
{
    struct filter filter = {.arena = arena, .load = load};
    filter_lines(&filter, text);
    return texts_join(arena, &filter.kept, "");
}

/* The file's text; NULL if the file cannot be opened. */
static const char *load_file(struct arena *arena, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    char *bytes = NULL;
    const char *text = getdelim(&bytes, &(size_t){0}, '\0', file) > 0 ? arena_copy(arena, bytes) : "";
    free(bytes);
    fclose(file);
    return text;
}

static const char *load_file_in(struct arena *arena, const char *folder, const char *name)
{
    return folder && *folder ? load_file(arena, arena_printf(arena, "%s/%s", folder, name)) : NULL;
}

/* Like curl, this reads only the first file that it finds. */
const char *curlrc_connection_options(struct arena *arena)
{
    static const struct {
        const char *variable, *name;
    } places[] = {{"CURL_HOME", ".curlrc"}, {"XDG_CONFIG_HOME", "curlrc"},   {"XDG_CONFIG_HOME", ".curlrc"},
                  {"HOME", ".curlrc"},      {"CURL_HOME", ".config/curlrc"}, {"HOME", ".config/curlrc"}};
    const char *text = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !text; i++)
        text = load_file_in(arena, getenv(places[i].variable), places[i].name);
    const struct passwd *account = text ? NULL : getpwuid(geteuid());
    return curlrc_filter(arena, account ? load_file_in(arena, account->pw_dir, ".curlrc") : text, load_file);
}
