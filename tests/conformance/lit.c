/* Real runs of llvm-test-suite. */
#include "tests/support/known_values.h"

SUITE(lit_corpus);

static bool check(const struct known_value *known, const struct tsv *exported)
{
    const bool is_status = text_equal(known->metric, "status");
    const struct exported_values found =
        find_exported_values(exported, "", known->test, is_status ? "exec_time" : known->metric);
    if (found.first_row == SIZE_MAX)
        return false;
    if (is_status) {
        expect_text(tsv_row(exported, found.first_row, "status value"), "fail|");
        return is_one_of(known->text, "FAIL|NOEXE");
    }
    expect_text(tsv_text(exported, found.first_row, "unit"), text_equal(known->unit, "unstated") ? ""
                                                             : text_equal(known->unit, "bytes")
                                                                 ? "B"
                                                                 : known->unit);
    expect_known_value(known, found.median, 0);
    return found.values.count == 1;
}

Test(lit_corpus, spot_values)
{
    check_known_values("lit/", check);
}
