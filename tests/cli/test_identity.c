/* Ways in which similar tools have joined or sorted the wrong things. */
#include "tests/support/tsv.h"

SUITE(identity_pitfalls);

Test(identity_pitfalls, a_renamed_test_is_gone_and_new_until_it_has_an_alias)
{
    output_of("(echo order,test,value,unit; for i in 1 2 3 4 5; do echo $i,sort_small,10$i,ms; done; echo "
              "6,sort/small,150,ms) >a.csv && benchtop import a.csv");
    expect_text(columns_of("test verdict", "report --baseline 5"),
                "sort_small|removed\nsort/small|added\nsort_small|removed\nsort/small|added");
    output_of("benchtop set alias sort/small --test sort_small");
    expect_text(columns_of("test verdict reference", "report"),
                "sort/small|regressed|0.105\nsort/small|regressed|0.101");
    expect_text(columns_of("order", "history sort/small"), "1\n2\n3\n4\n5\n6");
    expect_text(columns_of("test runs", "list tests"), "sort/small|6");
    expect_text(columns_of("test", "list tests a.csv"), "sort/small");
    output_of("benchtop unset alias --test sort_small");
    expect_text(columns_of("test runs", "list tests"), "sort/small|1\nsort_small|5");
}

/* Three commits in a line, tagged c1 to c3. The second has the oldest date. */
static void make_repository(void)
{
    output_of("git init -q repo && cd repo && n=0 && for year in 2021 2001 2022; do n=$((n + 1)); export "
              "GIT_COMMITTER_DATE=$year-01-01T00:00:00Z; "
              "git -c user.name=t -c user.email=t@example.org commit -q --allow-empty -m \"change $n\" && "
              "git tag c$n; done");
    write_file("a.csv", "test,value,unit\nsort,1,s\n");
}

static void import_commit(const char *tag, const char *options)
{
    output_of("benchtop import a.csv --order \"$(git -C repo rev-parse --short=9 %s)\" %s", tag, options);
}

static void expect_sequence(const char *tags, const char *basis)
{
    expect_text(columns_of("order", "list runs"),
                trim(output_of("for t in %s; do git -C repo rev-parse --short=9 $t; done", tags)));
    expect_text(columns_of("sorted_by", "list machines"), basis);
}

Test(identity_pitfalls, ancestry_decides_whatever_the_dates_and_the_sequence_of_import)
{
    make_repository();
    import_commit("c1", "--git repo");
    import_commit("c3", "--git repo");
    import_commit("c2", "--git repo");
    output_of("mv repo away && benchtop report && mv away repo");
    expect_sequence("c1 c2 c3", "ancestry");
}

Test(identity_pitfalls, without_git_the_fallback_is_stated_and_git_can_be_asked_later)
{
    make_repository();
    import_commit("c3", "");
    import_commit("c1", "");
    expect_sequence("c3 c1", "import order");
    output_of("benchtop import --git repo");
    import_commit("c2", "");
    expect_sequence("c1 c3 c2", "ancestry");
}

Test(identity_pitfalls, a_label_is_never_an_expression_for_git)
{
    make_repository();
    output_of("for label in c3 'c3~1' --all c1 0123abcd; do benchtop import a.csv --order=\"$label\"; done");
    expect_part(shell("benchtop import --git repo").err, "no commit for 1 order, such as 0123abcd");
    expect_text(columns_of("label subject", "sql 'SELECT * FROM commits ORDER BY depth'"),
                "c1|change 1\nc3|change 3");
    expect_refusal("benchtop import a.csv --git nowhere", "git says");
}

Test(identity_pitfalls, an_event_shows_its_commits_and_how_to_bisect_them_offline)
{
    make_repository();
    output_of("echo order,test,metric,value >b.csv; echo c1,a,code_size,100 >>b.csv; echo c3,a,code_size,150 "
              ">>b.csv; benchtop import b.csv --git repo");
    const char *command = trim(output_of(
        "cd repo; echo benchtop bisect $(git rev-parse --short=12 c1)..$(git rev-parse --short=12 c3)"));
    const char *printed = output_of("rm -rf repo; benchtop changes");
    expect_part(printed, command);
    expect_part(printed, "At c3  2022-01-01  change 3");
    expect_part(printed, "  2 commits\n");
}

Test(identity_pitfalls, two_abbreviations_of_one_commit_are_one_order)
{
    make_repository();
    import_commit("c1", "--git repo");
    write_file("a.csv", "test,value,unit\nsort,2,s\n");
    output_of(
        "for twice in 1 2; do benchtop import a.csv --git repo --order $(git -C repo rev-parse c1); done");
    expect_text(columns_of("orders runs", "list machines"), "1|2");
    output_of("benchtop triage @$(git -C repo rev-parse c1) --state noise");
}

Test(identity_pitfalls, commits_on_two_branches_are_not_counted)
{
    make_repository();
    output_of("cd repo && git checkout -q c1 && git -c user.name=t -c user.email=t@example.org commit -q "
              "--allow-empty -m aside && git tag side");
    write_file("b.csv", "order,test,metric,value\nside,a,code_size,100\nc3,a,code_size,150\n");
    const char *printed = output_of("benchtop import b.csv --git repo && benchtop changes");
    expect_part(printed, "\nbenchtop bisect ");
    expect_no_part(printed, " commit");
}
