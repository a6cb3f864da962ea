/* Ranges of revisions, and their copies. */
#include "src/measure/checkouts.h"

#include <stdlib.h>
#include <unistd.h>

#include "src/base/folder.h"
#include "tests/support/repository.h"

SUITE(checkouts);

static struct diag diag;

static void enter(const char *folder)
{
    cr_assert_eq(chdir(arena_printf(&scratch, "%s/%s", getenv("HOME"), folder)), 0);
}

static struct checkouts *open_in(const char *folder, const char *range, bool is_bisection)
{
    enter(folder);
    struct checkouts *checkouts = checkouts_open(&scratch, range, is_bisection, "make", &diag);
    enter("");
    return checkouts;
}

/* The versions' subjects, or the error. */
static const char *resolved(const char *range, bool is_bisection)
{
    struct checkouts *checkouts = open_in(USER_REPOSITORY, range, is_bisection);
    if (!checkouts)
        return diag.text;
    struct texts subjects = {0};
    const struct versions *versions = checkouts_versions(checkouts);
    for (const struct version *version = versions->items; version < versions->items + versions->count;
         version++)
        *PUSH(&scratch, &subjects) = version->commit ? version->subject : version->label;
    checkouts_close(checkouts, false);
    return texts_join(&scratch, &subjects, " ");
}

static bool copy(struct checkouts *checkouts, size_t version)
{
    cr_assert(checkouts, "%s", diag.text);
    return checkouts_copy(checkouts, version, NULL, NULL, &diag);
}

static const char *in_copy(struct checkouts *checkouts, size_t version, const char *command)
{
    cr_assert(copy(checkouts, version), "%s", diag.text);
    return output_of("cd %s && %s", shell_quote(&scratch, checkouts_folder(checkouts, version)), command);
}

Test(checkouts, ranges_are_read_as_git_users_type_them)
{
    static const struct {
        const char *range;
        bool is_bisection;
        const char *expected;
    } cases[] = {
        {"HEAD~3..@{u}", false, "a s2"},
        {":/s1..", false, "s1 working tree"},
        {"b...s2", false, "a s2"},
        {"b..s2", false, "b s2"},
        {"..side", false, "the range ..side is reversed: side is an ancestor of HEAD; say side..HEAD"},
        {"a..c", true, "a b m c"},
        {"m..", true, "m c working tree"},
        {"s1..c", true, "s1 s2 m c"},
        {"b..s2", true,
         "b is not an ancestor of s2, so no line of commits joins them; say b...s2 to search from their "
         "merge "
         "base"},
        {"--output=x..c", false, "git knows no revision \"--output=x\""},
        {"^a..c", false, "git knows no revision \"^a\""},
        {"a^{tree}..c", false, "\"a^{tree}\" is not a commit"},
    };
    make_user_repository(
        "commit a; git checkout -qb side; commit s1; commit s2; git checkout -q main; commit b\n"
        "git merge -q side -m m; git tag -am m m; commit c; git branch -qu side");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(resolved(cases[i].range, cases[i].is_bisection), cases[i].expected);
    expect_part(resolved("c..main", false), "is empty: both ends are commit");
}

Test(checkouts, no_link_of_a_copy_leads_into_the_checkout)
{
    make_user_repository(
        "mkdir sub out; echo 1 >sub/f; echo out >.gitignore; ln -s \"$PWD/sub/f\" sub/tracked\n"
        "ln -s \"$PWD/absent\" dangling; ln -s /dev/null outside; commit v1\n"
        "echo 2 >sub/f; ln -s \"$PWD/out\" build");
    struct checkouts *checkouts = open_in(USER_REPOSITORY, "HEAD..", false);
    const char *build = "cat sub/tracked; readlink outside; mkdir -p build; "
                        "echo built | tee sub/tracked dangling >build/program";
    expect_text(in_copy(checkouts, 0, build), "1\n/dev/null\n");
    expect_text(in_copy(checkouts, 1, build), "2\n/dev/null\n");
    expect_text(output_of("cd '" USER_REPOSITORY "'; cat sub/f; ls out; ! test -e absent"), "2\n");
    checkouts_close(checkouts, false);
}

Test(checkouts, the_working_tree_is_copied_as_it_is)
{
    make_user_repository(
        "mkdir sub moved; for f in staged edited deleted tool sparse sub/f moved/f; do echo 1 >$f; done\n"
        "echo ignored >.gitignore; commit v1; echo 2 >staged; git add staged; echo 3 >edited; rm deleted\n"
        "git update-index --skip-worktree sparse; rm sparse; chmod +x tool; echo 4 >'new one'; echo 5 "
        ">ignored\n"
        "mv moved ~/outside; ln -s ~/outside moved; mkdir .git/hooks; git config core.hooksPath ~/hooks\n"
        "mkdir ~/hooks; printf '#!/bin/sh\\ntouch ~/ran' >~/hooks/post-index-change; chmod +x ~/hooks/*");
    const char *before = user_repository_state();
    output_of("git config --global core.hooksPath ~/hooks");
    setenv("GIT_INDEX_FILE", arena_printf(&scratch, "%s/index", getenv("HOME")), 1);
    struct checkouts *checkouts = open_in(USER_REPOSITORY "/sub", "HEAD..", false);
    cr_assert(copy(checkouts, 0), "%s", diag.text);
    unsetenv("GIT_INDEX_FILE");
    expect_text(output_of("ls outside; ! ls ran index"), "f\n");
    expect_text(user_repository_state(), before);

    in_user_repository("echo later >edited");
    expect_text(
        in_copy(checkouts, 1, "cd ..; cat staged edited new* sparse; git status -s --ignored"),
        "2\n3\n4\n1\n D deleted\n M edited\n D moved/f\nM  staged\n M tool\n?? moved\n?? \"new one\"\n");
    expect_text(in_copy(checkouts, 0, "cat f; git describe --tags --dirty"), "1\nv1\n");
    cr_expect_eq(strlen(checkouts_folder(checkouts, 0)), strlen(checkouts_folder(checkouts, 1)));
    checkouts_close(checkouts, true);
    expect_text(cached_build_files(), "");
}

Test(checkouts, any_kind_of_clone_lends_its_objects)
{
    make_user_repository(
        "for v in 1 2 3; do echo $v >f; commit v$v; done; git config uploadpack.allowFilter true\n"
        "git worktree add -q ~/linked; git clone -q --bare . ~/bare; url=\"file://$PWD\"\n"
        "git clone -q --depth 2 \"$url\" ~/shallow\n"
        "git clone -q --filter=blob:none \"$url\" ~/partial");
    static const char *const clones[] = {"linked", "bare", "shallow"};
    for (size_t i = 0; i < COUNT_OF(clones); i++)
        expect_text(in_copy(open_in(clones[i], "HEAD^..HEAD", false), 0, "cat f; git log --format=%s"),
                    i < 2 ? "2\nv2\nv1\n" : "2\nv2\n");
    cr_expect_null(open_in("bare", "v1..", false));
    expect_part(diag.text, "is in no working tree; name the newer revision, as in v1..HEAD");
    cr_expect_null(open_in("shallow", "HEAD~2..", false));
    expect_part(diag.text, "git fetch --unshallow");
    cr_expect_not(copy(open_in("partial", "v1..v3", false), 0));
    expect_part(diag.text, "this partial clone lacks files");
}

Test(checkouts, submodules_come_from_the_local_copies)
{
    make_user_repository(
        "git init -q ~/inner; (cd ~/inner; echo i1 >f; commit i1); git init -q ~/lib\n"
        "(cd ~/lib; git submodule -q add ~/inner; echo l1 >f; commit l1)\n"
        "git submodule -q add ~/lib 'a lib'; git submodule -q update --init --recursive; commit v1\n"
        "(cd a*/inner; echo i2 >f; commit i2; cd ..; commit l2); git mv 'a lib' lib; commit v2\n"
        "echo dirty >lib/inner/f; git clone -q . ~/plain");
    const char *before = user_repository_state();
    struct checkouts *checkouts = open_in(USER_REPOSITORY, "v1..", true);
    expect_text(in_copy(checkouts, 0, "cat a*/f a*/inner/f; git status -s"), "l1\ni1\n");
    expect_text(in_copy(checkouts, 1, "cat lib/inner/f; git -C lib describe --tags"), "i2\nl2\n");
    expect_text(in_copy(checkouts, 2, "cat lib/inner/f"), "dirty\n");
    expect_text(user_repository_state(), before);

    checkouts = open_in("plain", "v1..v2", false);
    expect_text(in_copy(checkouts, 1, "ls lib"), "");
    expect_part(texts_join(&scratch, checkouts_notices(checkouts), ""), "plain/lib is not initialised");
    cr_expect_not(copy(checkouts, 0));
    expect_part(diag.text, "submodule a lib has no local copy");
    output_of("rmdir plain/lib && git clone -q lib plain/lib");
    cr_expect_not(copy(checkouts, 1));
    expect_part(diag.text, arena_printf(&scratch, "submodule lib lacks commit %s", hash_of("v2:lib")));
}

static const char *build_states(const struct checkouts *checkouts)
{
    char *letters = NEW(&scratch, char, checkouts_versions(checkouts)->count + 1);
    for (size_t i = 0; i < checkouts_versions(checkouts)->count; i++)
        letters[i] = "-DF"[checkouts_build_state(checkouts, i)];
    return letters;
}

Test(checkouts, finished_builds_are_kept_for_a_week_for_a_like_search)
{
    static const enum build_state states[] = {BUILD_FAILED, BUILD_DONE, BUILD_FAILED, BUILD_UNTRIED,
                                              BUILD_DONE};
    make_user_repository("commit a; commit b; commit c; commit d");
    struct checkouts *first = open_in(USER_REPOSITORY, "a..", true);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        cr_assert(copy(first, i), "%s", diag.text);
        checkouts_record_build(first, i, states[i]);
    }
    struct checkouts *other = open_in(USER_REPOSITORY, "a..", true);
    expect_text(build_states(other), "-----");
    checkouts_close(other, false);
    cr_expect_eq(access(checkouts_folder(first, 3), F_OK), 0);
    checkouts_close(first, true);
    cr_expect_neq(access(checkouts_folder(first, 3), F_OK), 0);

    setenv("OPTIMISATION", "-O0", 1);
    other = open_in(USER_REPOSITORY, "a..", true);
    expect_text(build_states(other), "-----");
    checkouts_close(other, false);
    unsetenv("OPTIMISATION");
    setenv("SSH_TTY", "/dev/pts/99", 1);
    other = open_in(USER_REPOSITORY, "a..", true);
    expect_text(build_states(other), "-DF--");
    checkouts_close(other, true);

    expect_text(
        output_of("cd .cache/benchtop; touch -t 200001010000 builds/*.lock; ls -ld builds | cut -c1-10"),
        "drwx------\n");
    checkouts_close(open_in(USER_REPOSITORY, "a..", true), true);
    expect_text(cached_build_files(), "");
}

Test(checkouts, removal_copes_with_read_only_folders_and_follows_no_link)
{
    output_of(
        "mkdir -p tree/a/b kept && touch tree/a/b/f kept/f && ln -s ~/kept tree/a/link && ln -s kept link && "
        "chmod 0 tree/a/b && chmod 500 tree/a");
    cr_expect(remove_tree("tree") && remove_tree("link") && remove_tree("absent"));
    expect_text(output_of("ls . kept"), ".:\nkept\n\nkept:\nf\n");
}
