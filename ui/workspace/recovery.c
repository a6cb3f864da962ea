/* A recovery file is named PATHS-RUNS-RANDOM.edits, after the two hashes of its key. It is a sequence of
 * fields, each ended by a zero byte. An edit has FIELD_COUNT fields for its `before`, and as many for its
 * `after`. */
#include "ui/workspace/recovery.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "src/base/intern.h"
#include "src/base/path.h"
#include "src/model/selector.h"

#define SUFFIX ".edits"

/* The fields of an annotation. A note has an empty KEY, and its state as the VALUE. NUMBER is a setting's
 * digest or a note's time, which a space and the culprit follow if the note has one. */
enum { KEY, VALUE, MACHINE, ORDER, TEST, METRIC, TEXT, LINK, NUMBER, FIELD_COUNT };
enum { MAX_FILE_BYTES = 64 << 20 };

/* The folder of the recovery files; NULL if neither XDG_STATE_HOME nor HOME names a folder. */
static const char *recovery_folder(struct arena *arena)
{
    return user_folder(arena, "XDG_STATE_HOME", ".local/state");
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

/* A hash of all runs and profile files. It is a sum, like hash_paths(), so their sequence does not matter. */
static uint64_t hash_runs(const struct machines *machines, const struct profile_file_entries *profile_files)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < machines->count; i++) {
        const struct machine *machine = machines->items[i];
        for (const struct run_entry *run = machine->runs; run < machine->runs + machine->run_count; run++)
            sum += hash_text(hash_text((uint64_t)run->digest, machine->name), run->order->stored_label);
    }
    for (size_t i = 0; i < profile_files->count; i++)
        sum += hash_text(hash_text(0, profile_files->items[i].order), profile_files->items[i].source);
    return sum;
}

/* A hash of the real paths and selectors. `runs_hash` stands in for a pipe, whose name says nothing. */
static uint64_t hash_paths(const struct texts *paths, uint64_t runs_hash)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < paths->count; i++) {
        const char *word = paths->items[i];
        char *path = is_stream(word) ? NULL : realpath(word, NULL);
        if (path || is_selector(word))
            sum += hash_text(0, path ? path : word);
        else if (!text_equal(word, "vs"))
            sum += runs_hash;
        free(path);
    }
    return sum;
}

struct recovery_key recovery_make_key(const struct texts *paths, const struct machines *machines,
                                      const struct profile_file_entries *profile_files)
{
    const uint64_t runs = hash_runs(machines, profile_files);
    return (struct recovery_key){hash_paths(paths, runs), runs};
}

static const char *hex_with_dash(struct arena *arena, uint64_t hash)
{
    return arena_printf(arena, "%016" PRIx64 "-", hash);
}

static void write_annotation(FILE *out, const struct annotation *annotation)
{
    const struct setting *setting = &annotation->setting;
    const struct note *note = &annotation->note;
    const char *const setting_fields[NUMBER] = {setting->key,   setting->value, setting->machine,
                                                setting->order, setting->test,  setting->metric};
    const char *const note_fields[NUMBER] = {NULL,          note_state_names[note->state],
                                             note->machine, note->order,
                                             note->test,    note->metric,
                                             note->text,    note->link};
    const char *const *fields = setting->key ? setting_fields : note_fields;
    for (size_t i = 0; i < NUMBER; i++)
        fprintf(out, "%s%c", fields[i] ? fields[i] : "", '\0');
    fprintf(out, "%" PRId64 "%s%s%c", setting->key ? setting->digest : note->time,
            *note_culprit(note) ? " " : "", note_culprit(note), '\0');
}

/* Reads the fields at `*text` and moves past them. False if `end`, which must hold a zero, comes first. */
static bool read_annotation(const char **text, const char *end, struct annotation *annotation)
{
    const char *fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        fields[i] = *text;
        if (*text + strlen(*text) == end)
            return false;
        *text += strlen(*text) + 1;
    }
    char *after_number;
    const int64_t number = strtoll(fields[NUMBER], &after_number, 10);
    const int32_t state = find_word(fields[VALUE], note_state_names, STATE_COUNT);
    if (*fields[KEY])
        *annotation = (struct annotation){.setting = {fields[KEY], *fields[VALUE] ? fields[VALUE] : NULL,
                                                      fields[MACHINE], fields[TEST], fields[METRIC],
                                                      fields[ORDER], number}};
    else
        *annotation =
            (struct annotation){.note = {fields[MACHINE], fields[ORDER], fields[TEST], fields[METRIC],
                                         (enum note_state)MAX(state, 0), fields[TEXT], fields[LINK], number,
                                         after_number + (*after_number == ' ')}};
    return true;
}

/* Reads the file's edits, up to any that is cut short or damaged. False if the file is removed, too large,
 * unreadable or empty; an empty file may belong to an explorer that has yet to lock it. */
static bool read_edits(struct arena *arena, struct recovery_file *file)
{
    struct stat status;
    if (fstat(file->descriptor, &status) != 0 || !status.st_nlink || !status.st_size ||
        status.st_size > MAX_FILE_BYTES)
        return false;
    char *bytes = NEW(arena, char, (size_t)status.st_size + 1);
    if (read(file->descriptor, bytes, (size_t)status.st_size) != status.st_size)
        return false;
    const char *text = bytes, *end = bytes + status.st_size;
    for (struct edit edit = {0}; read_annotation(&text, end, &edit.before) &&
                                 read_annotation(&text, end, &edit.after) &&
                                 annotations_share_key(&edit.before, &edit.after);)
        *PUSH(arena, &file->edits) = edit;
    return true;
}

static int compare_oldest_first(const void *a, const void *b)
{
    struct stat left = {0}, right = {0};
    fstat(((const struct recovery_file *)a)->descriptor, &left);
    fstat(((const struct recovery_file *)b)->descriptor, &right);
    return COMPARE(left.st_mtime, right.st_mtime);
}

struct recovery_files recovery_claim(struct arena *arena, struct recovery_key key)
{
    struct recovery_files files = {0};
    const char *folder = recovery_folder(arena);
    DIR *listing = folder ? opendir(folder) : NULL;
    if (!listing)
        return files;
    const char *paths = hex_with_dash(arena, key.paths), *runs = hex_with_dash(arena, key.runs);
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!ends_with(entry->d_name, SUFFIX) ||
            !(strstr(entry->d_name, paths) || strstr(entry->d_name, runs)))
            continue;
        struct recovery_file file = {.path = arena_printf(arena, "%s/%s", folder, entry->d_name)};
        file.descriptor = open(file.path, O_RDWR | O_CLOEXEC); /* NFS locks only what is open for writing */
        if (file.descriptor < 0)
            continue;
        if (flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 && read_edits(arena, &file))
            *PUSH(arena, &files) = file;
        else
            recovery_close(&file);
    }
    closedir(listing);
    sort_items(files.items, files.count, sizeof *files.items, compare_oldest_first);
    return files;
}

bool recovery_create(struct arena *arena, struct recovery_key key, struct recovery_file *file,
                     struct diag *diag)
{
    const char *folder = recovery_folder(arena);
    if (!folder)
        return FAIL(diag, NOWHERE, "HOME is not set");
    char *path = arena_printf(arena, "%s/%s%sXXXXXX" SUFFIX, folder, hex_with_dash(arena, key.paths),
                              hex_with_dash(arena, key.runs));
    make_parent_folders(arena, path, 0700);
    const int descriptor = mkostemps(path, (int)strlen(SUFFIX), O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(diag, WHOLE_FILE(folder), "%s", strerror(errno));
    *file = (struct recovery_file){.path = path, .descriptor = descriptor};
    if (flock(descriptor, LOCK_EX) == 0)
        return true;
    diag_set(diag, WHOLE_FILE(folder), "%s", strerror(errno));
    recovery_remove(file);
    return false;
}

bool recovery_append(const struct recovery_file *file, const struct edits *edits, struct diag *diag)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    for (size_t i = 0; out && i < edits->count; i++) {
        write_annotation(out, &edits->items[i].before);
        write_annotation(out, &edits->items[i].after);
    }
    if (!out || fclose(out) != 0)
        out_of_memory();
    const off_t length = lseek(file->descriptor, 0, SEEK_END);
    errno = ENOSPC; /* a short write does not set errno */
    const bool ok = write(file->descriptor, bytes, size) == (ssize_t)size && fsync(file->descriptor) == 0;
    if (!ok) {
        diag_set(diag, WHOLE_FILE(file->path), "%s", strerror(errno));
        (void)!ftruncate(file->descriptor, length);
    }
    free(bytes);
    return ok;
}

void recovery_close(struct recovery_file *file)
{
    if (file->path)
        close(file->descriptor);
    *file = (struct recovery_file){0};
}

/* The file is unlinked while still locked, so that no other explorer claims it in between. */
void recovery_remove(struct recovery_file *file)
{
    if (file->path)
        unlink(file->path);
    recovery_close(file);
}
