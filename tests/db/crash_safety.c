/* Imports that are killed, interrupted, short of room, or not alone. All data is simulated. */
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/read/catalog.h"
#include "db/read/measurements.h"
#include "db/read/profile_files.h"
#include "src/base/intern.h"
#include "tests/support/database.h"
#include "tests/support/fault_injection.h"
#include "tests/support/pty.h"

SUITE(crash_safety);

enum { TESTS = 10, SAMPLES = 3, ORDERS = 8, KILLS = 200, INTERRUPTS = 12 };

/* Each file is in two folders, with other values at the same orders. The base cache holds the old values. */
enum age { OLD = 1, NEW = 2 };

static const struct input {
    const char *name;
    uint32_t first_order, orders;
    bool has_profile;
} inputs[] = {
    {"one.json", 1, 1, false},    {"three.csv", 2, 3, false}, {"profiled.json", 5, 1, true},
    {"bundle.btop", 6, 2, false}, {"last.json", 8, 1, false},
};

enum { FILES = COUNT_OF(inputs) };

static const struct scenario {
    const char *merge;
    uint32_t without, with; /* the ages at a file's orders before and after the file is stored */
} appending = {"append", OLD, OLD | NEW}, replacing = {"replace", OLD, NEW}, creating = {"append", 0, NEW};

static struct {
    const char *bytes;
    size_t size;
} base, profiles[NEW + 1];

static const char *stored_annotations;

static uint32_t value_of(enum age age, uint32_t order, uint32_t test, uint32_t sample)
{
    return age * 100000 + order * 1000 + test * 10 + sample;
}

static void write_csv(FILE *file, enum age age, const struct input *input)
{
    fputs("machine,order,test,execution_time\n", file);
    for (uint32_t order = input->first_order; order < input->first_order + input->orders; order++)
        for (uint32_t i = 0; i < TESTS * SAMPLES; i++)
            fprintf(file, "m,%u,t%02u,%u\n", order, i / SAMPLES,
                    value_of(age, order, i / SAMPLES, i % SAMPLES));
}

static void write_report(FILE *file, enum age age, const struct input *input, const char *profile)
{
    fprintf(file,
            "{\"format_version\": \"2\", \"machine\": {\"name\": \"m\"}, "
            "\"run\": {\"llvm_project_revision\": \"%u\"}, \"tests\": [",
            input->first_order);
    for (uint32_t test = 0; test < TESTS; test++) {
        fprintf(file, "%s{\"name\": \"t%02u\", ", test ? ",\n" : "", test);
        if (input->has_profile && !test)
            fprintf(file, "\"profile\": \"%s\", ", output_of("base64 <'%s' | tr -d '\\n'", profile));
        for (uint32_t i = 0; i < SAMPLES; i++)
            fprintf(file, "%s%u", i ? ", " : "\"execution_time\": [",
                    value_of(age, input->first_order, test, i));
        fputs("]}", file);
    }
    fputs("]}\n", file);
}

static const char *path_of(enum age age, const struct input *input)
{
    return arena_printf(&scratch, "%s/%s", age == OLD ? "old" : "new", input->name);
}

static void write_inputs(enum age age)
{
    const char *profile =
        arena_printf(&scratch, "%s/db/profiles/%s.lntprof", getenv("TESTS"), age == OLD ? "before" : "after");
    profiles[age].bytes = read_file(profile, &profiles[age].size);
    for (const struct input *input = inputs; input < inputs + FILES; input++) {
        const bool is_bundle = ends_with(input->name, ".btop");
        FILE *file = fopen(is_bundle ? "bundled.csv" : path_of(age, input), "w");
        cr_assert(file);
        if (ends_with(input->name, ".json"))
            write_report(file, age, input, profile);
        else
            write_csv(file, age, input);
        cr_assert(fclose(file) == 0);
        if (is_bundle)
            output_of("benchtop export ./bundled.csv -o %s", path_of(age, input));
    }
}

static const char *import_command(enum age age, const struct scenario *scenario)
{
    const char *command = arena_printf(&scratch, "import --db c.db --merge %s", scenario->merge);
    for (size_t i = 0; i < FILES; i++)
        command = arena_printf(&scratch, "%s %s", command, path_of(age, &inputs[i]));
    return command;
}

static const char list_annotations[] = "SELECT * FROM note; SELECT * FROM setting";

static void prepare(void)
{
    output_of("mkdir old new");
    write_inputs(OLD);
    write_inputs(NEW);
    output_of(
        "export BENCHTOP_DB=c.db; benchtop %s && benchtop triage @3 --state confirmed --note 'the inliner'"
        " && benchtop triage @5 --test t07 --note noisy && benchtop set better higher --test t01"
        " && benchtop set baseline release --order 2",
        import_command(OLD, &appending));
    stored_annotations = sql_on("c.db", list_annotations);
    expect_text(sql_on("c.db", "SELECT count(*) FROM note; SELECT count(*) FROM setting"), "2\n2");
    base.bytes = read_file("c.db", &base.size);
}

static void reset(const struct scenario *scenario)
{
    unlink("c.db-journal");
    unlink("c.db");
    if (scenario->without)
        restore_file("c.db", base.bytes, base.size);
}

/* What the cache has at one order, as sets of ages. */
struct order_contents {
    uint32_t runs, profiles;
};

static void add_age(uint32_t *ages, uint32_t age)
{
    cr_assert((age == OLD || age == NEW) && !(*ages & age), "something is stored twice, or was in no file");
    *ages |= age;
}

static void check_and_add_run(struct db *db, const struct run_entry *run, struct order_contents *contents)
{
    struct arena arena = {0};
    struct result_list results = {0};
    struct diag diag;
    const uint32_t order = (uint32_t)strtoul(run->order->label, NULL, 10);
    cr_assert(db_read_run(db, &arena, run, &results, &diag), "%s", diag.text);
    cr_assert(order <= ORDERS && results.count == TESTS, "order %u has %zu tests", order, results.count);
    const uint32_t age = (uint32_t)results.items[0].measurement->samples.items[0] / value_of(OLD, 0, 0, 0);
    bool is_right = true;
    for (uint32_t test = 0; test < TESTS; test++) {
        const struct measurement *found = results.items[test].measurement;
        is_right = is_right && found->samples.count == SAMPLES &&
                   text_equal(results.items[test].test, arena_printf(&arena, "t%02u", test));
        for (uint32_t i = 0; is_right && i < SAMPLES; i++)
            is_right = found->samples.items[i] == value_of(age, order, test, i);
    }
    cr_assert(is_right, "order %u has other samples than its file", order);
    add_age(&contents[order].runs, age);
    arena_release(&arena);
}

static void check_and_add_profile(struct db *db, const struct profile_file_entry *entry,
                                  struct order_contents *contents)
{
    size_t size;
    struct diag diag;
    const char *bytes = db_read_profile_file_bytes(db, &scratch, entry, &size, &diag);
    const uint32_t order = (uint32_t)strtoul(entry->order, NULL, 10);
    cr_assert(bytes && order <= ORDERS, "%s", bytes ? entry->order : diag.text);
    uint32_t age = NEW;
    while (age && (size != profiles[age].size || memcmp(bytes, profiles[age].bytes, size) != 0))
        age--;
    add_age(&contents[order].profiles, age);
}

static void read_contents(struct order_contents *contents)
{
    struct machines machines = {0};
    struct profile_file_entries entries = {0};
    struct diag diag;
    struct db *db = db_open("c.db", DB_READ, &diag);
    cr_assert(db && db_read_machines(db, &scratch, &machines, &diag) &&
                  db_read_profile_files(db, &scratch, &entries, &diag),
              "%s", diag.text);
    cr_assert_leq(machines.count, 1);
    for (size_t i = 0; machines.count && i < machines.items[0]->run_count; i++)
        check_and_add_run(db, &machines.items[0]->runs[i], contents);
    for (size_t i = 0; i < entries.count; i++)
        check_and_add_profile(db, &entries.items[i], contents);
    db_close(db);
}

/* Fails unless the cache is intact, and returns the number of new files that are stored. benchtop's code
 * opens the cache before SQLite's checks do, so that the recovery under test is benchtop's. */
static uint32_t count_whole_files(const struct scenario *scenario)
{
    struct order_contents contents[ORDERS + 1] = {0};
    read_contents(contents);
    const char *findings =
        sql_on("c.db", arena_printf(&scratch, "PRAGMA integrity_check; PRAGMA foreign_key_check; %s",
                                    scenario->without ? list_annotations : ""));
    cr_assert_str_eq(findings,
                     scenario->without ? arena_printf(&scratch, "ok\n%s", stored_annotations) : "ok");
    uint32_t count = 0;
    for (const struct input *input = inputs; input < inputs + FILES; input++) {
        const struct order_contents *held = &contents[input->first_order];
        const bool is_in = held->runs & NEW;
        const uint32_t expected = is_in ? scenario->with : scenario->without;
        for (uint32_t i = 0; i < input->orders; i++)
            cr_assert(held[i].runs == expected && held[i].profiles == (input->has_profile ? expected : 0),
                      "%s is partly in", input->name);
        count += is_in;
    }
    return count;
}

static void expect_completion(const struct scenario *scenario)
{
    count_io_calls(import_command(NEW, scenario));
    cr_assert_eq(count_whole_files(scenario), FILES);
}

/* 0 if there is no cache. */
static uint64_t digest_of_cache(void)
{
    FILE *file = fopen("c.db", "rb");
    uint64_t digest = 0;
    char page[4096];
    for (size_t size; file && (size = fread(page, 1, sizeof page, file));)
        digest = hash_bytes(digest, page, size);
    cr_assert(!file || fclose(file) == 0);
    return digest;
}

/* Opens the cache as any command does. True if the journal had to repair a half-written cache. */
static bool recover(void)
{
    const uint64_t before = digest_of_cache();
    struct diag diag;
    struct db *db = db_open("c.db", DB_READ, &diag);
    cr_assert(db, "%s", diag.text);
    db_close(db);
    return digest_of_cache() != before;
}

/* The moment for a round: the first, the last, or a seeded one in each equal interval between them. */
static uint32_t moment_of(uint64_t *seed, uint32_t round, uint32_t rounds, uint32_t moments)
{
    const uint32_t first = 1 + moments * round / rounds, next = 1 + moments * (round + 1) / rounds;
    return !round ? 1 : round + 1 == rounds ? moments : first + random_below(seed, MAX(next - first, 1));
}

/* Imports until the signal comes, and returns the wait status. An import that groups its files differently
 * may end before the moment, and is then run again with an earlier moment. */
static int import_until(const struct scenario *scenario, struct planned_signal mishap)
{
    for (;; mishap.io_call--) {
        reset(scenario);
        const int status = await_process(start_with_signal(import_command(NEW, scenario), mishap));
        if (status || mishap.io_call == 1)
            return status;
    }
}

static uint32_t count_moments(const struct scenario *scenario)
{
    reset(scenario);
    return count_io_calls(import_command(NEW, scenario));
}

/* Kills an import `kills` times, and checks the cache each time that its bytes are new. */
static void kill_often(const struct scenario *scenario, uint32_t kills)
{
    prepare();
    const uint32_t moments = count_moments(scenario);
    struct interner states = {0};
    bool was_left_with[FILES + 1] = {0};
    uint32_t torn = 0;
    uint64_t seed = kills;
    for (uint32_t i = 0; i < kills; i++) {
        const struct planned_signal kill = {SIGKILL, moment_of(&seed, i, kills, moments)};
        const int status = import_until(scenario, kill);
        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL, "%s", read_file(".said", NULL));
        torn += recover();
        const uint64_t state[] = {digest_of_cache(), access("c.db-journal", F_OK) == 0};
        const size_t known = states.keys.count;
        if (intern_bytes(&scratch, &states, state, sizeof state) < known)
            continue;
        was_left_with[count_whole_files(scenario)] = true;
        expect_completion(scenario);
    }
    cr_log_info("%u kills among %u moments: %u tore the cache, and they left it in %zu states", kills,
                moments, torn, states.keys.count);
    cr_expect_geq(torn, kills / 20, "too few kills came amid the writes to the cache");
    cr_expect_geq(kills - torn, kills / 20, "too few kills came at other times");
    cr_expect(was_left_with[0] && was_left_with[FILES], "the kills did not span the import");
}

Test(crash_safety, a_killed_import_leaves_each_file_in_or_out)
{
    kill_often(&appending, KILLS);
}

Test(crash_safety, a_killed_import_replaces_a_run_or_keeps_it)
{
    kill_often(&replacing, KILLS / 5);
}

Test(crash_safety, a_killed_first_import_leaves_a_cache_that_works)
{
    kill_often(&creating, KILLS / 5);
}

Test(crash_safety, ctrl_c_stops_between_files_and_says_so)
{
    prepare();
    const uint32_t moments = count_moments(&replacing);
    uint32_t told = 0;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < INTERRUPTS; i++) {
        const int status = import_until(
            &replacing, (struct planned_signal){SIGINT, moment_of(&seed, i, INTERRUPTS, moments)});
        const bool is_told = strstr(read_file(".said", NULL), "interrupted; import again");
        cr_assert(is_told ? WEXITSTATUS(status) == 2 : WTERMSIG(status) == SIGINT, "status %x", status);
        cr_assert_neq(access("c.db-journal", F_OK), 0);
        const uint32_t count = count_whole_files(&replacing);
        cr_assert(is_told || count == 0 || count == FILES);
        told += is_told;
        expect_completion(&replacing);
    }
    cr_expect_geq(told, INTERRUPTS / 2);
}

Test(crash_safety, ctrl_c_ends_the_wait_for_another_import)
{
    prepare();
    sqlite3 *other;
    cr_assert(sqlite3_open("c.db", &other) == SQLITE_OK &&
              sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    const struct pty pty = pty_start(80, 24, "exec benchtop import --db c.db missing.csv new/one.json");
    pty_read_until(pty, "missing.csv");
    pty_drain(pty, 300);
    pty_send(pty, "\x03");
    pty_read_until(pty, "interrupted; import again");
    cr_expect_eq(WEXITSTATUS(pty_wait(pty)), 2);
    sqlite3_close(other);
    cr_expect_eq(count_whole_files(&appending), 0);
}

/* Runs benchtop so that no file may grow past `size` bytes. The output goes through a pipe, which may. */
static const char *output_with_size_limit(size_t size, const char *arguments)
{
    return output_of("(ulimit -f %zu; benchtop %s 2>&1; echo status $?) | cat", size / 512, arguments);
}

/* Imports under several size limits. Below the cache's size, even the rollback is left to the next
 * command. */
static void run_out_of_room(const struct scenario *scenario)
{
    enum { STEPS = 4 };
    size_t needed;
    prepare();
    count_moments(scenario);
    read_file("c.db", &needed);
    for (size_t step = 0; step <= STEPS; step++) {
        reset(scenario);
        const char *said = output_with_size_limit(step * (needed - 1) / STEPS, import_command(NEW, scenario));
        const char *message = strstr(said, "c.db: cannot write to the cache");
        cr_assert(message && ends_with(said, "status 2\n"), "%s", said);
        expect_no_part(message + 1, "c.db: cannot write");
        expect_no_part(said, "interrupted");
        cr_assert_lt(count_whole_files(scenario), FILES);
        expect_completion(scenario);
    }
}

Test(crash_safety, a_full_disk_stops_an_import_with_one_message)
{
    run_out_of_room(&appending);
}

Test(crash_safety, a_full_disk_stops_the_first_import_too)
{
    run_out_of_room(&creating);
}

Test(crash_safety, a_full_disk_costs_no_note_and_leaves_no_half_export)
{
    static const char *const edits[] = {"triage @3 --note other", "triage @3 --forget",
                                        "set better lower --test t01", "remove --yes @3"};
    prepare();
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *said = output_with_size_limit(i * 4096, arena_printf(&scratch, "--db c.db %s", edits[i]));
        cr_expect(strstr(said, "cannot write to the cache") && ends_with(said, "status 2\n"), "%s", said);
        cr_expect_eq(count_whole_files(&appending), 0);
    }
    expect_text(output_with_size_limit(4096, "--db c.db export -o all.csv"),
                "benchtop: all.csv: cannot write: File too large\nstatus 2\n");
    cr_expect_neq(access("all.csv", F_OK), 0);
}

/* One import is stopped at a moment, perhaps with a lock, until the other has ended or met the lock. */
static void import_twice_at_once(const struct scenario *scenario)
{
    enum { ROUNDS = 6, HOLD_MS = 60 };
    prepare();
    const uint32_t moments = count_moments(scenario);
    uint64_t seed = 2;
    for (uint32_t i = 0; i < ROUNDS; i++) {
        reset(scenario);
        const uint32_t moment = i < ROUNDS / 2 ? 1 + 5 * i * i : 1 + random_below(&seed, moments);
        const pid_t held =
            start_with_signal(import_command(NEW, scenario), (struct planned_signal){SIGSTOP, moment});
        int status = await_process(held);
        const pid_t other = start_with_signal(import_command(NEW, scenario), (struct planned_signal){0});
        usleep(HOLD_MS * 1000);
        if (WIFSTOPPED(status) && kill(held, SIGCONT) == 0)
            status = await_process(held);
        cr_assert(await_process(other) == 0 && status == 0, "%s", read_file(".said", NULL));
        cr_assert_eq(count_whole_files(scenario), FILES);
    }
}

Test(crash_safety, two_imports_of_the_same_files_store_each_once)
{
    import_twice_at_once(&appending);
}

Test(crash_safety, two_imports_that_replace_leave_one_run)
{
    import_twice_at_once(&replacing);
}

Test(crash_safety, two_first_imports_make_one_cache)
{
    import_twice_at_once(&creating);
}
