/* `import --git` asks the folder that it is given, and nothing else. */
#include "tests/support/tsv.h"

SUITE(git);

#define COMMIT "-c user.name=t -c user.email=t@example.org commit -q --allow-empty -m"

static void make_repository(const char *name)
{
    write_file("a.csv", "test,value,unit\nsort,1,ms\n");
    output_of("git init -q %s && cd %s && git " COMMIT " 'in %s' && git tag v1", name, name, name);
}

Test(git, inherited_variables_do_not_override_the_named_folder)
{
    static const char *const variables[] = {"GIT_DIR=$PWD/other/.git", "GIT_COMMON_DIR=$PWD/other/.git",
                                            "GIT_OBJECT_DIRECTORY=$PWD/other/.git/objects"};
    make_repository("named");
    make_repository("other");
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        output_of("%s benchtop import a.csv --order v1 --git named --db %zu.db", variables[i], i);
        expect_text(columns_of("subject", arena_printf(&scratch, "list runs --db %zu.db", i)), "in named");
    }
    expect_refusal("mkdir plain && GIT_DIR=$PWD/other/.git benchtop import --git plain",
                   "not a git repository");
}

Test(git, a_partial_clone_fetches_nothing_and_runs_nothing)
{
    make_repository("origin");
    output_of("git -C origin config uploadpack.allowFilter true && "
              "git clone -q --filter=tree:0 file://$PWD/origin clone && git -C origin " COMMIT
              " later && cd clone && "
              "git config protocol.file.allow always && for key in remote.origin.uploadpack core.fsmonitor "
              "core.pager; "
              "do git config $key \"touch $HOME/ran; false\"; done");
    output_of(
        "benchtop import a.csv --order v1 && benchtop import a.csv --order $(git -C origin rev-parse HEAD)");
    expect_part(output_of("GIT_NO_LAZY_FETCH=0 benchtop import --git clone 2>&1"),
                "has no commit for 1 order");
    expect_text(columns_of("subject", "list runs"), "in origin\n");
    cr_expect_neq(shell("test -e ran").status, 0);
}
