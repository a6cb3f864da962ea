#include "db/merge/merger.h"

void merger_store(struct merger *merger, struct arena *arena, const struct batch *batch,
                  const int64_t *digest, double done)
{
    const struct merge_options *options = merger->options;
    struct run *run = batch->runs.items[0];
    run->machine = options->machine ? options->machine : run->machine;
    run->order = options->order ? options->order : run->order;
    if (options->before_run && !options->before_run(options->context, arena, run, done))
        sql_fail(merger->from, NOWHERE, "Cancelled.");
    if (merge_ok(merger))
        write_batch(&merger->writer, batch, digest);
}

/* The element of `merger->copied` for these names, added as NULL if new. Valid until the next call. */
static const char **copied_name_entry(struct merger *merger, const char *machine, enum name_kind kind,
                                      const char *name, int64_t digest)
{
    struct arena *arena = merger->arena;
    name = kind == NAME_METRIC ? lowercase(arena_copy(arena, name)) : name;
    const uint32_t owner = intern(arena, &merger->names, machine);
    const int64_t key[] = {owner, kind, intern(arena, &merger->names, name), digest};
    const uint32_t number = intern_bytes(arena, &merger->keys, key, sizeof key);
    if (number == merger->copied.count)
        *PUSH(arena, &merger->copied) = NULL;
    return &merger->copied.items[number];
}

const char *merger_copied_name(struct merger *merger, const char *machine, enum name_kind kind,
                               const char *name, int64_t digest)
{
    return *copied_name_entry(merger, machine, kind, name, digest);
}

void merger_record_name(struct merger *merger, const char *machine, enum name_kind kind, const char *name,
                        int64_t digest, const char *stored_as)
{
    if (*copied_name_entry(merger, machine, kind, name, digest))
        return;
    stored_as = arena_copy(merger->arena, stored_as);
    *copied_name_entry(merger, machine, kind, name, digest) = stored_as;
    *copied_name_entry(merger, "", kind, name, digest) = stored_as;
}
