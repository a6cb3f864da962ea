/* What `bisect` prints, gates on, saves and records. real_repositories.c tests the search itself. */
#include "tests/support/repository.h"
#include "tests/support/tsv.h"

SUITE(bisect_command);

#define PROGRAM " -- sh bench"

static void make_history(void)
{
    make_user_repository("set_time() { echo \"echo BenchmarkWork 1 $2 ns/op # $1\" >bench; commit $1; }\n"
                         "set_time first 100; set_time slow 125; set_time last 125");
}

static struct outcome run_bisect(const char *arguments)
{
    return shell("cd '" USER_REPOSITORY "' && benchtop bisect %s" PROGRAM, arguments);
}

Test(bisect_command, a_culprit_fails_the_gate_and_is_saved_and_recorded)
{
    make_history();
    write_file("r.csv", "machine,order,test,value,unit\nci,1,a,1,s\nci,2,a,2,s\n");
    output_of("benchtop import r.csv && benchtop triage ci@2 --state confirmed --note 'seen twice'");
    const struct outcome outcome = run_bisect("first..last --event ci@2 --save --fail-on regressed");
    cr_expect_eq(outcome.status, 1, "%s", outcome.err);
    expect_text(
        outcome.out,
        arena_printf(&scratch,
                     "Gate failed: 1 regressed.\n\nCulprit: %.12s slow\n"
                     "  ▲ BenchmarkWork (time) regressed +25%%  (+25%% to +25%%, 8 pairs against first)\n",
                     hash_of("slow")));
    const char *note = output_of("benchtop triage ci@2 --format tsv");
    expect_part(note, "confirmed\tseen twice");
    expect_part(note, hash_of("slow"));
    expect_text(columns_of("verdict pairs", "report --machine pairs"), "regressed|8");
}

Test(bisect_command, an_improvement_names_nobody)
{
    make_history();
    const struct outcome outcome = run_bisect("first..last --better time=higher --fail-on regressed");
    cr_expect_eq(outcome.status, 0, "%s", outcome.err);
    expect_part(outcome.out, "No culprit: last has improved against first.");
    expect_text(run_bisect("slow..last --format csv").out,
                "outcome,commit,subject,good,test,metric,change_pct,low_pct,high_pct\n"
                "none,,,,BenchmarkWork,time,0,0,0\n");
}

Test(bisect_command, an_unknown_event_is_refused_before_any_build)
{
    make_history();
    const struct outcome outcome = run_bisect("first..last --event ci@2 --build 'touch ~/built'");
    cr_expect_eq(outcome.status, 2);
    expect_part(outcome.err, "--event: ci@2: the cache has no machine ci");
    cr_expect_neq(shell("test -e built").status, 0);
}
