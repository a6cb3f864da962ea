/* LNT's profiles, against what LNT itself reads from them. */
#include <math.h>
#include <stdlib.h>

#include "src/import/profiles/lnt_profile.h"
#include "src/import/text/json.h"
#include "src/model/profile/instructions.h"
#include "tests/support/tsv.h"

SUITE(lnt_profiles);

static const char *const names[] = {"test", "fib-aarch64", "fib2-aarch64", "segments-dyn"};

static char *read_profile(const char *name, const char *ending, size_t *size)
{
    return read_file(arena_printf(&scratch, "%s/lnt/public/profiles/%s-%s", getenv("CORPUS"), name, ending),
                     size);
}

static void check_function(const struct profile *profile, const struct function *function,
                           const cJSON *theirs)
{
    const double percentage = json_member(json_member(theirs, "counters"), profile->name)->valuedouble;
    const struct instructions *code = function->instructions;
    expect_near(function->share * 100, percentage);
    cr_expect_eq(function->count, (uint64_t)llround((double)profile->summary.total_count * percentage / 100));
    cr_assert_eq(code->count, (size_t)json_member(theirs, "length")->valueint);
    const cJSON *line = json_member(theirs, "code")->child;
    for (size_t i = 0; i < code->count; i++, line = line->next) {
        cr_expect_eq((double)code->percentages[i], json_member(line->child, profile->name)->valuedouble);
        cr_expect_eq((double)code->items[i].address, line->child->next->valuedouble);
        expect_text(code->items[i].text, line->child->next->next->valuestring);
    }
}

static void check_profile(const struct profile *profile, const cJSON *theirs)
{
    const cJSON *functions = json_member(theirs, "functions");
    size_t count = 0;
    cr_expect_eq((double)profile->summary.total_count,
                 json_member(json_member(theirs, "counters"), profile->name)->valuedouble);
    for (const cJSON *function = functions->child; function; function = function->next)
        count += json_member(json_member(function, "counters"), profile->name) != NULL;
    cr_assert_eq(profile->functions.count, count);
    for (size_t i = 0; i < count; i++)
        check_function(profile, &profile->functions.items[i],
                       json_member(functions, profile->functions.items[i].name));
}

Test(lnt_profiles, version_2_matches_and_every_truncation_is_refused)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t size;
        const char *bytes = read_profile(names[i], "v2.lntprof", &size);
        cJSON *theirs = cJSON_Parse(read_profile(names[i], "v2.expected.json", NULL));
        struct profile_file ours = {0};
        struct diag diag;
        cr_assert(lnt_profile_read(&scratch, names[i], bytes, size, &ours, &diag), "%s", diag.text);
        cr_expect_eq(ours.profiles.count, (size_t)cJSON_GetArraySize(json_member(theirs, "counters")));
        for (size_t j = 0; j < ours.profiles.count; j++)
            check_profile(&ours.profiles.items[j], theirs);
        cJSON_Delete(theirs);
        while (size--) {
            cr_assert_not(lnt_profile_read(&scratch, names[i], bytes, size, &ours, &diag));
            expect_part(diag.text, "cut off");
        }
    }
}

Test(lnt_profiles, version_1_is_refused_with_the_command)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_refusal(
            arena_printf(&scratch,
                         "cat \"$CORPUS\"/lnt/public/profiles/%s-v1.lntprof >p && benchtop import p",
                         names[i]),
            "lnt profile upgrade p p.v2.lntprof");
}

Test(lnt_profiles, an_instance_brings_the_profiles_of_its_reports)
{
    static const char *const paths[] = {"reports/profile-v2-run?.json", "instance/lnt.db", "instance"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(columns_of("machine order test functions",
                               arena_printf(&scratch, "list profiles \"$CORPUS\"/lnt/public/%s", paths[i])),
                    "profiled|1|fib|1\nprofiled|2|fib|1");
    const struct outcome alone =
        shell("cat \"$CORPUS\"/lnt/public/instance/lnt.db >lnt.db && benchtop import lnt.db");
    cr_expect_eq(alone.status, 0);
    expect_part(alone.err, "left out 2 profiles, first that of \"fib\": there is no profiles/t-fib-s-");
}
