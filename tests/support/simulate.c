#include "tests/support/simulate.h"

#include <stdio.h>
#include <sys/stat.h>

#include "tests/support/scratch.h"

static void write_test(FILE *file, uint64_t *seed, uint32_t test, uint32_t samples)
{
    const double level = (1 + test % 97) * (1 + random_below(seed, 1000) / 1e4);
    fprintf(file, "%s{\"name\": \"suite%u/benchmark_%u\", \"execution_time\": [", test ? ",\n" : "",
            test / 20, test);
    for (uint32_t i = 0; i < samples; i++)
        fprintf(file, "%s%.6f", i ? ", " : "", level * (1 + random_below(seed, 1000) / 1e5));
    fputs("]}", file);
}

void simulate_reports(const char *folder, uint32_t orders, uint32_t tests, uint32_t samples)
{
    uint64_t seed = 1;
    mkdir(folder, 0777);
    for (uint32_t order = 1; order <= orders; order++) {
        FILE *file = fopen(arena_printf(&scratch, "%s/%u.json", folder, order), "w");
        cr_assert(file);
        fprintf(file,
                "{\"format_version\": \"2\", \"machine\": {\"name\": \"simulated\"},\n"
                "\"run\": {\"llvm_project_revision\": \"%u\"}, \"tests\": [\n",
                order);
        for (uint32_t test = 0; test < tests; test++)
            write_test(file, &seed, test, samples);
        fputs("]}\n", file);
        cr_assert(fclose(file) == 0);
    }
}
