/* The culprit of a note, through edits, bundles and recovery files. */
#include <stdlib.h>

#include "tests/support/database.h"
#include "tests/support/tsv.h"
#include "ui/workspace/recovery.h"

static void set_up(void)
{
    scratch_open();
    setenv("BENCHTOP_DB", "c.db", 1);
    write_file("a.csv", "order,test,metric,value\n1,a,code_size,100\n2,a,code_size,150\n");
    output_of("benchtop import a.csv");
}

TestSuite(culprit, .init = set_up, .fini = scratch_close, .timeout = TEST_TIMEOUT_SECONDS);

Test(culprit, it_stays_through_other_edits_until_it_is_cleared)
{
    expect_text(columns_of("state culprit", "triage @2 --culprit 4be07a1"), "new|4be07a1");
    output_of("benchtop triage @2 --note inliner && benchtop triage @2 --note ''");
    expect_text(columns_of("order culprit", "list notes"), "2|4be07a1");
    output_of("benchtop triage @2 --culprit ''");
    expect_text(sql_on("c.db", "SELECT count(*) FROM note; SELECT count(*) FROM note_culprit"), "0\n0");
    output_of("benchtop triage @2 --culprit 4be07a1");
    expect_text(columns_of("state culprit", "triage @2 --forget"), "new|");
}

Test(culprit, a_bundle_carries_it_and_is_not_overwritten_without_it)
{
    output_of("benchtop triage @2 --culprit 4be07a1 --note inliner && benchtop export -o b.btop");
    expect_text(columns_of("culprit", "list notes b.btop"), "4be07a1");
    output_of("benchtop export -o b.btop && benchtop triage @2 --culprit ''");
    expect_refusal("benchtop export -o b.btop", "lose the culprit of default@2");
    output_of("benchtop import b.btop");
    expect_text(columns_of("note culprit", "list notes"), "inliner|4be07a1");
}

Test(culprit, the_later_of_two_wins_a_merge_and_quotes_the_other)
{
    output_of(
        "benchtop triage @2 --culprit 4be07a1 && cp c.db old.db && benchtop triage @2 --culprit 77c0ffe");
    sql_on("old.db", "UPDATE note SET time = time - 100");
    output_of("benchtop import old.db && benchtop import --db old.db c.db");
    expect_text(columns_of("note culprit", "list notes"), "|77c0ffe");
    expect_part(columns_of("note culprit", "list notes --db old.db"), "(earlier culprit: 4be07a1)|77c0ffe");
}

static struct annotation blaming(const char *culprit)
{
    return (struct annotation){.note = {"m", "2", "", "", STATE_NEW, "", "", 1700000000, culprit}};
}

Test(culprit, an_edit_quotes_what_another_program_wrote_and_can_be_undone)
{
    const struct annotation mine = blaming("aaaaaaa"), theirs = blaming("bbbbbbb");
    struct settings settings = {0};
    struct edit edit = edit_new(&settings, &mine);
    settings_put(&settings, &scratch, &theirs);
    edits_apply(&scratch, &(struct edits){&edit, 1, 1}, &settings);
    expect_text(settings.notes.items->culprit, "aaaaaaa");
    expect_text(settings.notes.items->text, "(earlier culprit: bbbbbbb)");
    edit = edit_inverse(&edit);
    edits_apply(&scratch, &(struct edits){&edit, 1, 1}, &settings);
    cr_expect(note_content_equal(settings.notes.items, &theirs.note));
}

Test(culprit, a_recovery_file_keeps_it)
{
    const struct recovery_key key = {1, 2};
    struct edit edit = {blaming(NULL), .after = blaming("1234567 or its parent")};
    struct recovery_file file;
    struct diag diag;
    cr_assert(recovery_create(&scratch, key, &file, &diag) &&
                  recovery_append(&file, &(struct edits){&edit, 1, 1}, &diag),
              "%s", diag.text);
    recovery_close(&file);
    const struct recovery_files found = recovery_claim(&scratch, key);
    cr_assert(found.count == 1 && found.items->edits.count == 1);
    const struct edit *restored = found.items->edits.items;
    cr_expect(note_is_blank(&restored->before.note));
    cr_expect_eq(restored->after.note.time, 1700000000);
    expect_text(restored->after.note.culprit, "1234567 or its parent");
}
