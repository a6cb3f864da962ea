#include "src/export/redact.h"

#include <string.h>

#include "src/base/intern.h"
#include "src/base/path.h"
#include "src/base/text.h"

#define DELIMITERS BLANKS "\"'`=,;:()[]<>"

static const char *const system_folders[] = {
    "/bin/",         "/sbin/",           "/usr/", "/lib/",       "/lib64/",   "/opt/",    "/etc/",
    "/dev/",         "/proc/",           "/sys/", "/nix/store/", "/Library/", "/System/", "/Applications/",
    "C:\\Windows\\", "C:\\Program Files"};

static bool has_drive_letter(const char *at)
{
    return is_letter(at[0]) && at[1] == ':' && (at[2] == '\\' || (at[2] == '/' && at[3] != '/'));
}

static bool is_private_path(const char *at)
{
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        if (starts_with(at, system_folders[i]) && !starts_with(at, "/usr/home/"))
            return false;
    return *at == '/' || starts_with(at, "~/") || starts_with(at, "\\\\") || has_drive_letter(at);
}

/* Whether `at` starts a word of `text`, or follows a compiler's option such as -I. */
static bool may_start_path(const char *text, const char *at)
{
    if (at - text >= 2 && at[-2] == '-' && is_letter(at[-1]))
        at -= 2;
    return at == text || strchr(DELIMITERS, at[-1]);
}

/* The length of the path that starts here. Spaces count while the next word has a slash after its start. */
static size_t path_length(const char *path)
{
    size_t length = has_drive_letter(path) ? 2 : 0;
    length += strcspn(path + length, DELIMITERS);
    while (path[length] == ' ' && (is_letter(path[length + 1]) || is_digit(path[length + 1]))) {
        const char *word = path + length + 1;
        const size_t word_length = strcspn(word, DELIMITERS);
        if (strcspn(word, "/\\") >= word_length)
            break;
        length += 1 + word_length;
    }
    return length;
}

/* Where the file name starts. A lone word after a slash is no path but an option, such as /O2. */
static const char *skip_folders(const char *path)
{
    const char *name = path;
    const size_t length = path_length(path);
    for (size_t i = 1; i + 1 < length; i++)
        if (path[i] == '/' || path[i] == '\\')
            name = path + i + 1;
    return name;
}

/* Where the host starts, after any "user:password@". `authority` follows the "://" of a URL. */
static const char *skip_credentials(const char *authority)
{
    for (size_t i = strcspn(authority, BLANKS "/?#\"'"); i > 0; i--)
        if (authority[i - 1] == '@')
            return authority + i;
    return authority;
}

const char *redact_paths(struct arena *arena, const char *text)
{
    char *redacted = NEW(arena, char, strlen(text) + 1), *out = redacted;
    for (const char *at = text; *at;) {
        if (starts_with(at, "://")) {
            out = stpcpy(out, "://");
            at = skip_credentials(at + strlen("://"));
            at = is_private_path(at) ? skip_folders(at) : at;
            continue;
        }
        if (may_start_path(text, at) && is_private_path(at))
            at = skip_folders(at);
        *out++ = *at++;
    }
    return redacted;
}

/* `redacted` with a hash of the `whole` text after it, unless nothing was redacted. */
static const char *with_hash(struct arena *arena, const char *redacted, const char *whole)
{
    if (text_equal(redacted, whole))
        return whole;
    return arena_printf(arena, "%s #%06x", redacted, (uint32_t)(hash_bytes(0, whole, strlen(whole)) >> 40));
}

const char *redact_paths_distinctly(struct arena *arena, const char *text)
{
    return with_hash(arena, redact_paths(arena, text), text);
}

const char *redact_folders_distinctly(struct arena *arena, const char *path)
{
    return with_hash(arena, path_file_name(arena, path), path);
}
