/* Bundles that were damaged, or made to mislead. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/merge/merge.h"
#include "db/merge/open_foreign.h"
#include "tests/support/database.h"

SUITE(untrusted);

static void make_bundle(void)
{
    sql_on("good.db", output_of("echo 'BEGIN;'; cat \"$TESTS\"/db/format-1.sql; echo 'COMMIT;'"));
}

static void write_bytes(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

#define REWRITE(from, to) \
    "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '" from "', '" to "')"

static const struct {
    const char *sql, *message;
} faults[] = {
    {"CREATE TRIGGER t AFTER INSERT ON run BEGIN DELETE FROM note; END", "the trigger \"t\" was added"},
    {"DROP TABLE note; CREATE VIEW note AS WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x FROM r) "
     "SELECT * FROM r",
     "the view \"note\" was added"},
    {"CREATE TABLE extra (x)", "the table \"extra\" was added"},
    {"ALTER TABLE run ADD COLUMN x AS (zeroblob(1e9))", "the table \"run\" was altered"},
    {REWRITE("time INTEGER,", "time TEXT,"), "the table \"run\" was altered"},
    {"DROP TABLE commits", "the table \"commits\" is missing"},
    {"PRAGMA user_version = 2000", "from a newer benchtop"},
    {"UPDATE run SET time = 'noon'", "run.time has a value of the wrong type"},
    {"UPDATE test SET name = x'41' WHERE id = 1", "test.name has a value of the wrong type"},
    {"UPDATE machine SET name = CAST(x'41ff' AS TEXT)", "machine.name has text that is not UTF-8"},
    {"UPDATE setting SET value = CAST(x'410042' AS TEXT)", "setting.value has text that is not UTF-8"},
    {"UPDATE orders SET label = hex(zeroblob(3000))", "orders.label has a value out of range"},
    {"UPDATE run SET tests = 9223372036854775807", "run.tests has a value out of range"},
    {"INSERT INTO test VALUES (4294967297, 'far')", "test.id has a value out of range"},
    {"UPDATE vector SET block = 8388608", "vector.block has a value out of range"},
    {"UPDATE quantity SET better = 7", "quantity.better has a value out of range"},
    {"UPDATE run SET order_id = 5", "run.order_id refers to a row that is missing"},
    {"UPDATE vector SET quantity_id = 5", "vector.quantity_id refers to a row that is missing"},
    {"INSERT INTO machine VALUES (2, 'b'); UPDATE quantity SET machine_id = 2", "refers to another machine"},
    {"INSERT INTO setting VALUES ('alias', '', '', 'a', '', 0, 'b'), ('alias', 'box', '', 'b', '', 0, 'a')",
     "go in a circle"},
    {"WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 5000) "
     "INSERT INTO setting SELECT 'mute', '', '', i, '', 0, 'true' FROM n",
     "may have 5000 settings"},
    {"DELETE FROM test WHERE id = 2", "a test has no name"},
    {"DELETE FROM vector_samples", "a vector of samples"},
    {"UPDATE vector_samples SET measurements = substr(measurements, 1, 30)", "a vector of samples"},
    {"UPDATE vector_samples SET measurements = x'010020ffffffff'", "a vector of samples"},
    {"UPDATE vector SET centres = x'0100000000000000f03f02000000000000001040'", "a vector of samples"},
    {"UPDATE binaries SET hashes = x'0100ff00'", "a vector of hashes"},
    {"UPDATE binaries SET hashes = x'0100410001004200'", "a vector of hashes"},
};

Test(untrusted, each_fault_is_named_and_the_cache_is_not_even_created)
{
    make_bundle();
    size_t size;
    const char *good = read_file("good.db", &size);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_bytes("bad.db", good, size);
        sql_on("bad.db", faults[i].sql);
        expect_refusal("benchtop report bad.db", faults[i].message);
        expect_refusal("benchtop import - <bad.db", faults[i].message);
    }
    output_of("test ! -e .local");
}

enum { PAGE = 4096, LARGE = 600 /* pages: too many to be checked throughout for mere viewing */ };

static void put_big_endian(char *at, uint32_t number, size_t size)
{
    while (size--) {
        at[size] = (char)number;
        number >>= 8;
    }
}

/* Writes an inner page of a table, all of whose hundred children are the page `child`. */
static void write_branching_page(char *file, uint32_t number, uint32_t child)
{
    enum { CELLS = 100, CELL_AT = PAGE - 5 };
    char *page = memset(file + (size_t)(number - 1) * PAGE, 0, PAGE);
    page[0] = 5;
    put_big_endian(page + 3, CELLS, 2);
    put_big_endian(page + 5, CELL_AT, 2);
    put_big_endian(page + 8, child, 4);
    for (size_t i = 0; i < CELLS; i++)
        put_big_endian(page + 12 + 2 * i, CELL_AT, 2);
    put_big_endian(page + CELL_AT, child, 4);
}

Test(untrusted, a_table_whose_pages_repeat_without_end_is_refused)
{
    make_bundle();
    size_t size;
    const char *good = read_file("good.db", &size);
    char *bytes = memcpy(NEW(&scratch, char, (size_t)LARGE *PAGE), good, size);
    const uint32_t root = (uint32_t)strtoul(
        sql_on("good.db", "SELECT rootpage FROM sqlite_master WHERE name = 'run'"), NULL, 10);
    put_big_endian(bytes + 28, LARGE, 4);
    memcpy(bytes + (size_t)(LARGE - 1) * PAGE, good + (size_t)(root - 1) * PAGE, PAGE);
    for (uint32_t page = LARGE - 8; page < LARGE; page++)
        write_branching_page(bytes, page, page + 1);
    write_branching_page(bytes, root, LARGE - 8);
    write_bytes("bad.db", bytes, (size_t)LARGE * PAGE);
    expect_refusal("benchtop report bad.db", "a table has no end");
    expect_refusal("benchtop import bad.db", "the file is damaged");
}

/* Merges the bytes into an empty cache. False if they are refused; the message must then name the file. */
static bool try_merge(const char *bytes, size_t size)
{
    struct diag diag;
    bool is_unknown;
    struct db *from =
        db_open_foreign(&(struct file){.path = "in", .bytes = bytes, .size = size}, &is_unknown, &diag);
    struct db *into = from ? db_open(NULL, DB_WRITE, &diag) : NULL;
    const bool ok = into && db_merge(into, &(struct import_state){0}, from, NULL, &diag);
    cr_assert(ok || starts_with(diag.text, "in: "), "%s", diag.text);
    db_close(from);
    db_close(into);
    return ok;
}

Test(untrusted, a_file_cut_anywhere_is_refused)
{
    make_bundle();
    size_t size;
    const char *good = read_file("good.db", &size);
    cr_assert(try_merge(good, size));
    for (size_t cut = 16; cut < size; cut += 1020)
        cr_assert_not(try_merge(good, cut), "at %zu", cut);
    expect_refusal("head -c $(($(wc -c <good.db) - 1)) good.db >cut.db; benchtop cut.db", "was it cut off?");
}

Test(untrusted, a_garbled_file_is_merged_or_refused_by_name)
{
    make_bundle();
    size_t size, refused = 0;
    char *bytes = read_file("good.db", &size);
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        size_t at;
        do
            at = random_below(&seed, (uint32_t)size);
        while (!bytes[at]);
        const char sound = bytes[at];
        bytes[at] = (char)random_below(&seed, 256);
        refused += !try_merge(bytes, size);
        bytes[at] = sound;
    }
    cr_expect_gt(refused, 150);
}
