/* Real runs of llvm-test-suite. */
#include "tests/support/spot.h"

SUITE(lit_corpus);

static bool check(const struct spot *spot, const struct sheet *exported)
{
    const bool is_status = text_equal(spot->metric, "status");
    const struct found found = spot_find(exported, "", spot->test, is_status ? "exec_time" : spot->metric);
    if (found.first_row == SIZE_MAX)
        return false;
    if (is_status) {
        expect_text(sheet_row(exported, found.first_row, "status value"), "fail|");
        return is_one_of(spot->text, "FAIL|NOEXE");
    }
    expect_text(sheet_text(exported, found.first_row, "unit"), text_equal(spot->unit, "unstated") ? ""
                                                               : text_equal(spot->unit, "bytes")
                                                                   ? "B"
                                                                   : spot->unit);
    expect_spot(spot, found.median, 0);
    return found.values.count == 1;
}

Test(lit_corpus, spot_values)
{
    check_spots("lit/", check);
}
