#include "tests/support/stepped_history.h"

#include <stdio.h>

#include "tests/support/scratch.h"

void write_stepped_history(const char *path, const char *machine)
{
    FILE *out = fopen(path, "w");
    uint64_t seed = 1;
    fputs("machine,order,test,time (ms)\n", out);
    for (int order = 1; order <= 100; order++)
        for (int test = 0; test < 12; test++) {
            const double level = test < 3 && order >= 97 ? 130 : test == 3 && order >= 20 ? 150 : 100;
            if (test != 0 || order <= 30 || order >= 97)
                fprintf(out, "%s,%d,t%c,%.3f\n", machine, order, 'a' + test,
                        level * (0.995 + random_below(&seed, 1000) / 1e5));
        }
    cr_assert_eq(fclose(out), 0);
}
