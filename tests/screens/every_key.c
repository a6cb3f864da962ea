/* Every bound key on every screen, and then random ones. What matters is that the sanitizers find nothing. */
#include <stdio.h>

#include "tests/support/key_walk.h"

SUITE(every_key);

enum { RANDOM_KEYS = 1000 };

/* The fewest screens that each kind of data opens. The walk also covers any further screen that it finds. */
enum { SCREENS_OF_NOTHING = 10, SCREENS_OF_RUNS = 13, SCREENS_OF_PROFILE_FILES = 23 };

/* Writes two files of each kind, whose names end in 1 and 2. */
static void write_profile_files(void)
{
    static const char counts[] =
        ":ir\n:temporal_prof_traces\n2\n9\n1\nmain,x,_Z4workv%s\n2\nmain,_Z4workv,x\n"
        "main\n1\n2\n%d\n3\n\n_Z4workv\n2\n1\n70\n";
    static const char spans[] =
        "[{\"ph\":\"X\",\"name\":\"parse\",\"ts\":0,\"dur\":%d,\"tid\":1},"
        "{\"ph\":\"X\",\"name\":\"lex\",\"ts\":1,\"dur\":4,\"tid\":1,\"args\":{\"detail\":\"a.h\"}},"
        "{\"ph\":\"X\",\"name\":\"parse\",\"ts\":2,\"dur\":5,\"tid\":2}]";
    for (int i = 1; i <= 2; i++) {
        write_file(arena_printf(&scratch, "stacks%d.folded", i),
                   arena_printf(&scratch, "main;parse;lex %d\nmain;parse 20\nmain;step%d 5\n", 30 * i, i));
        write_file(arena_printf(&scratch, "counts%d.proftext", i),
                   arena_printf(&scratch, counts, i == 1 ? ",gone" : "", 10 * i));
        write_file(arena_printf(&scratch, "spans%d.json", i), arena_printf(&scratch, spans, 10 * i));
    }
}

/* Every third test steps up at the middle order, and every fourth at the last. */
static void write_history(const char *path, const char *machine, int orders, int tests)
{
    uint64_t seed = 1;
    FILE *out = fopen(path, "w");
    cr_assert(out);
    fputs("machine,order,test,metric,value\n", out);
    for (int order = 1; order <= orders; order++)
        for (int test = 0; test < tests; test++) {
            const int level =
                1000 + 500 * (test % 3 == 0 && 2 * order > orders) + 700 * (test % 4 == 0 && order == orders);
            for (int sample = 0; sample < 2; sample++)
                fprintf(out, "%s,%d,t%d/n=%d,time,%d\n", machine, order, test / 2, test % 2,
                        level + (int)random_below(&seed, 10));
            fprintf(out, "%s,%d,t%d/n=%d,code_size,%d\n", machine, order, test / 2, test % 2, level);
        }
    cr_assert(fclose(out) == 0);
}

static void import_everything(int orders, int tests)
{
    write_history("one.csv", "one", orders, tests);
    write_history("two.csv", "two", 8, 4);
    write_profile_files();
    output_of("export BENCHTOP_DB=cache.db; benchtop import two.csv one.csv && for i in 1 2; do "
              "benchtop import stacks$i.folded --machine one --order $((%d + i)) && "
              "benchtop import counts$i.proftext spans$i.json --machine one --order $i || exit; done && "
              "benchtop triage one@%d --state confirmed --note seen && benchtop set mute t1/n=1",
              orders - 2, orders);
}

Test(every_key, on_an_empty_cache)
{
    walk_every_key((struct walk_plan){"", .screens = SCREENS_OF_NOTHING, .random_keys = RANDOM_KEYS});
}

Test(every_key, on_profiles_alone)
{
    write_profile_files();
    walk_every_key((struct walk_plan){
        "counts1.proftext counts2.proftext spans1.json spans2.json stacks1.folded stacks2.folded",
        .screens = SCREENS_OF_PROFILE_FILES, .random_keys = RANDOM_KEYS});
}

Test(every_key, on_one_run)
{
    write_history("one.csv", "one", 1, 4);
    walk_every_key((struct walk_plan){"one.csv", .screens = SCREENS_OF_RUNS, .random_keys = RANDOM_KEYS});
}

Test(every_key, on_two_runs_side_by_side)
{
    write_history("old.csv", "one", 1, 4);
    write_history("new.csv", "two", 1, 6);
    walk_every_key(
        (struct walk_plan){"old.csv new.csv", .screens = SCREENS_OF_RUNS, .random_keys = RANDOM_KEYS});
}

Test(every_key, on_every_screen_of_a_cache_that_other_programs_change)
{
    static const char *const meanwhile[] = {"benchtop remove -y one@16",
                                            "benchtop remove -y one@15 one@9",
                                            "benchtop remove -y --machine two",
                                            "benchtop import one.csv two.csv",
                                            "benchtop set exclude 16",
                                            "benchtop set alias t0/n=0 --test t2/n=0",
                                            "benchtop triage one@16 --state noise --note theirs",
                                            NULL};
    import_everything(16, 6);
    walk_every_key((struct walk_plan){"", .meanwhile = meanwhile, .screens = count_all_screens(),
                                      .random_keys = RANDOM_KEYS});
}

Test(every_key, on_every_screen_of_a_large_cache_while_changes_are_searched_for)
{
    import_everything(120, 80);
    walk_every_key((struct walk_plan){"", .needs_search = true, .screens = count_all_screens(),
                                      .random_keys = RANDOM_KEYS});
}
