/* The build refuses an SQLite that is too old, or lacks a function. */
#include "tests/support/scratch.h"

SUITE(sqlite_version);

static struct outcome preprocess_with(const char *version)
{
    write_file("sqlite3.h", arena_printf(&scratch, "#define SQLITE_VERSION_NUMBER %s\n", version));
    return shell("cc -E -I. -I\"$TESTS\"/.. \"$TESTS\"/../db/sql.h");
}

Test(sqlite_version, a_version_below_the_minimum_stops_the_build)
{
    const struct outcome old = preprocess_with("3032003");
    cr_expect_neq(old.status, 0);
    expect_part(old.err, "needs SQLite 3.33 or later");
    cr_expect_eq(preprocess_with("3033000").status, 0);
}

Test(sqlite_version, a_library_that_cannot_deserialize_stops_the_build)
{
    write_file("sqlite3.h", "int sqlite3_deserialize(int, int, int, int, int, int);\n");
    const struct outcome outcome =
        shell("MAKEFLAGS= make -s -C \"$TESTS\"/.. BUILD=\"$PWD\" CPPFLAGS=-I\"$PWD\" "
              "PKG_CONFIG=true SANITIZE= \"$PWD\"/sqlite-probe");
    cr_expect_neq(outcome.status, 0);
    expect_part(outcome.err, "built with SQLITE_ENABLE_DESERIALIZE");
}
