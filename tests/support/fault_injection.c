#include "tests/support/fault_injection.h"

#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ui/cli/dispatch.h"

static struct planned_signal injection;
static uint32_t io_calls;
static sqlite3_vfs *system_vfs;

static struct methods {
    sqlite3_io_methods counting, system;
} journal_methods, database_methods;

static const sqlite3_io_methods *system_methods(const sqlite3_file *file)
{
    return &((const struct methods *)file->pMethods)->system;
}

static void before_io_call(void)
{
    if (++io_calls == injection.io_call)
        raise(injection.signal);
}

static int count_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    before_io_call();
    return system_methods(file)->xRead(file, bytes, size, offset);
}

static int count_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    before_io_call();
    return system_methods(file)->xWrite(file, bytes, size, offset);
}

/* Skips the real sync: what was written outlasts the process anyway, so the disk need not be waited for. */
static int count_sync(sqlite3_file *file, int flags)
{
    (void)file;
    (void)flags;
    before_io_call();
    return SQLITE_OK;
}

static int count_close(sqlite3_file *file)
{
    before_io_call();
    return system_methods(file)->xClose(file);
}

static int count_delete(sqlite3_vfs *vfs, const char *name, int syncs)
{
    before_io_call();
    return system_vfs->xDelete(vfs, name, syncs);
}

static int open_counting(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *granted)
{
    const int result = system_vfs->xOpen(vfs, name, file, flags, granted);
    if (result != SQLITE_OK)
        return result;
    struct methods *methods = flags & SQLITE_OPEN_MAIN_DB ? &database_methods : &journal_methods;
    methods->counting = methods->system = *file->pMethods;
    methods->counting.xRead = count_read;
    methods->counting.xWrite = count_write;
    methods->counting.xSync = count_sync;
    methods->counting.xClose = count_close;
    file->pMethods = &methods->counting;
    return result;
}

static _Noreturn void run_child(const struct texts *words)
{
    system_vfs = sqlite3_vfs_find(NULL);
    sqlite3_vfs counting = *system_vfs;
    counting.xOpen = open_counting;
    counting.xDelete = count_delete;
    sqlite3_vfs_register(&counting, true);
    dup2(open(".said", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
    const int status = (int)command_run(words->items, words->count);
    const ssize_t written = write(open(".moments", O_WRONLY | O_CREAT, 0666), &io_calls, sizeof io_calls);
    _exit(written == sizeof io_calls ? status : 127);
}

pid_t start_with_signal(const char *arguments, struct planned_signal plan)
{
    struct texts words = {0};
    for (char *rest = arena_copy(&scratch, arguments); rest;)
        *PUSH(&scratch, &words) = strsep(&rest, " ");
    injection = plan;
    fflush(NULL);
    const pid_t pid = fork();
    cr_assert_geq(pid, 0);
    if (!pid)
        run_child(&words);
    return pid;
}

int await_process(pid_t pid)
{
    int status = 0;
    cr_assert_eq(waitpid(pid, &status, WUNTRACED), pid);
    return status;
}

uint32_t count_io_calls(const char *arguments)
{
    const int status = await_process(start_with_signal(arguments, (struct planned_signal){0}));
    cr_assert_eq(status, 0, "%s\n%s", arguments, read_file(".said", NULL));
    uint32_t count;
    memcpy(&count, read_file(".moments", NULL), sizeof count);
    return count;
}

void restore_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}
