#include "tests/support/seeded_benchmark.h"

void write_seeded_benchmark(void)
{
    write_file("bench", "n=0; test -s $1 && read n <$1; echo $((n + 1)) >$1\n"
                        "eval \"$3\"\n"
                        "echo \"BenchmarkWork 1 $(($2 + n % 5)) ns/op\"\n"
                        "echo \"BenchmarkIdle 1 $((500 + n % 2)) ns/op\"\n");
}

struct outcome run_seeded(const char *arguments)
{
    write_seeded_benchmark();
    write_file("old", "");
    write_file("new", "");
    return shell("benchtop run %s", arguments);
}
