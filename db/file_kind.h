/* What a file means to SQLite and to benchtop. The file is judged by its content, and is not changed. */
#pragma once

enum file_kind {
    KIND_NO_DATABASE, /* also an absent file, a device or a pipe */
    KIND_BUNDLE,      /* as `export` wrote it; the first write to a bundle makes it a cache */
    KIND_CACHE,
    KIND_FOREIGN,    /* another program's database */
    KIND_JOURNAL,    /* the name of a database's journal or write-ahead log, even while there is none */
    KIND_UNREADABLE, /* and so perhaps any of the other kinds */
    KIND_COUNT,
};

/* The kind of the file that `path` leads to. `cache`, unless NULL, is a path that is always a cache. */
enum file_kind db_file_kind(const char *path, const char *cache);
