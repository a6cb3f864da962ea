#include "db/file_kind.h"

#include <string.h>
#include <sys/stat.h>

#include "db/connection.h"
#include "src/base/path.h"
#include "src/base/text.h"

/* What SQLite appends to a database's name for the files that it keeps beside the database. */
static const char *const journal_suffixes[] = {"-journal", "-wal", "-shm"};

static bool is_non_empty_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static bool has_journal(struct arena *arena, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(journal_suffixes); i++)
        if (is_non_empty_file(arena_printf(arena, "%s%s", path, journal_suffixes[i])))
            return true;
    return false;
}

/* Judges a file by its header. During its first transaction, a database is an empty file with a journal. */
static enum file_kind kind_by_content(struct arena *arena, const char *path)
{
    struct db_header header;
    if (!is_non_empty_file(path))
        return has_journal(arena, path) ? KIND_FOREIGN : KIND_NO_DATABASE;
    if (db_header_read(path, &header) != 0)
        return KIND_UNREADABLE;
    if (!db_header_is_ours(&header))
        return db_header_is_sqlite(&header) ? KIND_FOREIGN : KIND_NO_DATABASE;
    return db_header_number(&header, CHANGES_AT, 4) || has_journal(arena, path) ? KIND_CACHE : KIND_BUNDLE;
}

/* Whether the path is that of a database, or of `cache`, with one of the journals' suffixes. */
static bool is_journal(struct arena *arena, const char *path, const char *cache)
{
    for (size_t i = 0; i < COUNT_OF(journal_suffixes); i++) {
        if (!ends_with(path, journal_suffixes[i]))
            continue;
        const char *database = arena_copy_part(arena, path, strlen(path) - strlen(journal_suffixes[i]));
        return (is_non_empty_file(database) && kind_by_content(arena, database) != KIND_NO_DATABASE) ||
               (cache && is_same_destination(arena, database, cache));
    }
    return false;
}

enum file_kind db_file_kind(const char *path, const char *cache)
{
    struct arena arena = {0};
    const char *target = path_follow_links(&arena, path);
    const enum file_kind kind = is_journal(&arena, target, cache) ? KIND_JOURNAL
                                : cache && is_same_destination(&arena, target, cache)
                                    ? KIND_CACHE
                                    : kind_by_content(&arena, target);
    arena_release(&arena);
    return kind;
}
