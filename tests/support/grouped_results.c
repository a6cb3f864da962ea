#include "tests/support/grouped_results.h"

#include "tests/support/scratch.h"

enum { ORDERS = 8 };

void write_grouped_results(const char *path)
{
    static const struct {
        const char *name;
        double last_ms;
    } tests[] = {
        {PARSER " enabled and small input buffers", 300},   {PARSER " disabled and small input buffers", 150},
        {PARSER " enabled and large input buffers", 100.2}, {RENDERER " sixteen samples for each pixel", 200},
        {RENDERER " four samples for each pixel", 80},      {"sort", 170},
    };
    const char *text = "order,date,test,value,unit\n";
    for (int order = 1; order <= ORDERS; order++)
        for (size_t i = 0; i < COUNT_OF(tests); i++)
            text = arena_printf(&scratch, "%s%d,2025-03-0%d,%s,%g,ms\n", text, order, order, tests[i].name,
                                order == ORDERS ? tests[i].last_ms : 100);
    write_file(path, text);
}
