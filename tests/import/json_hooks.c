/* cJSON's allocation hooks are global, so setting them while another thread uses cJSON would be a race. */
#include <dlfcn.h>

#include "src/import/text/json.h"
#include "tests/support/scratch.h"

SUITE(json_hooks);

static size_t times_set;

/* Stands between the program and the library, to count the calls. */
void cJSON_InitHooks(cJSON_Hooks *hooks)
{
    void (*const real)(cJSON_Hooks *) = (void (*)(cJSON_Hooks *))dlsym(RTLD_NEXT, "cJSON_InitHooks");
    times_set++;
    real(hooks);
}

Test(json_hooks, are_set_at_the_start_and_not_by_a_parse)
{
    char text[] = "{\"a\": 1}";
    struct source source = {.path = "a.json", .text = text, .length = sizeof text - 1};
    struct diag diag;
    cr_expect_eq(times_set, 1);
    cr_expect(json_parse(&source, text, &diag));
    cr_expect_eq(times_set, 1);
    json_release(&source);
}
