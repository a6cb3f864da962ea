#include "tests/support/charted_results.h"

#include "tests/support/scratch.h"

enum { DAYS = 28, STEP_DAY = 11, SAMPLES = 12 };

void write_march_results(const char *path)
{
    struct texts lines = {0};
    uint64_t seed = 11;
    *PUSH(&scratch, &lines) = "order,date,test,value,unit";
    for (int day = 1; day <= DAYS; day++)
        for (int test = 0; test < 2; test++) {
            const double level = !test || day < STEP_DAY ? 100 : day < DAYS ? 120 : 150;
            const double offset = day == DAYS ? 0 : (random_below(&seed, 17) - 8.0) / 10;
            for (int i = 0; i < SAMPLES; i++)
                *PUSH(&scratch, &lines) =
                    arena_printf(&scratch, "r%d,2025-03-%02dT12:00:00Z,%s,%.2f,ms", day, day,
                                 test ? "stepped" : "steady", level + offset + (i * 5 % SAMPLES - 5.5) / 5);
        }
    write_file(path, arena_printf(&scratch, "%s\n", texts_join(&scratch, &lines, "\n")));
}
