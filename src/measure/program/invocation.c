#include "src/measure/program/invocation.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/environment.h"
#include "src/measure/program/placeholders.h"
#include "src/remote/git_process.h"

#define WORD_SEPARATORS " \t"

static const char *in_folder(struct arena *arena, const char *folder, const char *path)
{
    return folder && *path != '/'
               ? arena_printf(arena, "%s/%s", folder, path + (starts_with(path, "./") ? strlen("./") : 0))
               : path;
}

const char *find_program(struct arena *arena, const char *name, const char *folder)
{
    if (strchr(name, '/')) {
        const char *file = in_folder(arena, folder, name);
        return access(file, F_OK) == 0 ? file : NULL;
    }
    const char *list = getenv("PATH");
    for (const char *entry = list ? list : "/usr/bin:/bin";; entry++) {
        const int length = (int)strcspn(entry, ":");
        const char *file = in_folder(
            arena, folder, arena_printf(arena, "%.*s/%s", length ? length : 1, length ? entry : ".", name));
        struct stat status;
        if (stat(file, &status) == 0 && S_ISREG(status.st_mode) && access(file, X_OK) == 0)
            return file;
        entry += length;
        if (!*entry)
            return NULL;
    }
}

struct invocation invocation_in_copy(struct arena *arena, const struct texts *words, const char *folder)
{
    /* In one target folder, cargo would take one revision's build for another's. NULL ends the list. */
    const char *cargo_target = getenv("CARGO_TARGET_DIR");
    const char *const changes[] = {arena_printf(arena, "PWD=%s", folder), "OLDPWD", GIT_REPOSITORY_VARIABLES,
                                   cargo_target && *cargo_target == '/' ? "CARGO_TARGET_DIR" : NULL, NULL};
    return (struct invocation){folder, find_program(arena, words->items[0], folder), *words,
                               process_environment(arena, changes)};
}

struct texts shell_arguments(struct arena *arena, const char *command)
{
    struct texts words = {0};
    *PUSH(arena, &words) = "/bin/sh";
    *PUSH(arena, &words) = "-c";
    *PUSH(arena, &words) = command;
    return words;
}

static bool is_plain_command(const char *command)
{
    for (const char *c = command; *c; c += MAX(placeholder_length(c), 1))
        if (!is_letter(*c) && !is_digit(*c) && (uint8_t)*c < 0x80 &&
            !strchr(WORD_SEPARATORS "_-+./:@,=%", *c) && !placeholder_length(c))
            return false;
    return true;
}

/* Sets the words and the file. False if the command has any of the shell's syntax, or if its first word is no
 * program, as is true of an assignment and of most keywords and built-in commands. */
static bool split_plain_command(struct arena *arena, const char *command, struct invocation *invocation)
{
    if (!is_plain_command(command))
        return false;
    for (const char *word = command; *(word += strspn(word, WORD_SEPARATORS));) {
        const size_t length = strcspn(word, WORD_SEPARATORS);
        *PUSH(arena, &invocation->words) = arena_copy_part(arena, word, length);
        word += length;
    }
    return invocation->words.count && !strchr(invocation->words.items[0], '=') &&
           (invocation->file = find_program(arena, invocation->words.items[0], NULL));
}

void invocations_of_commands(struct arena *arena, const char *const commands[2],
                             struct invocation invocations[2])
{
    invocations[0] = invocations[1] = (struct invocation){.variables = process_environment(arena, NULL)};
    if (split_plain_command(arena, commands[0], &invocations[0]) &&
        split_plain_command(arena, commands[1], &invocations[1]))
        return;
    for (size_t i = 0; i < 2; i++) {
        invocations[i].words = shell_arguments(arena, commands[i]);
        invocations[i].file = invocations[i].words.items[0];
    }
}
