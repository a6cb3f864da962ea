/* Scores on real noise with injected changes. benchtop-benchmarks(7) has the method. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/intern.h"
#include "tests/support/noise.h"

SUITE(history_corpus);

static struct tsv score_changes(const char *name, int margin)
{
    import_histories(name);
    return tsv_parse(output_of(
        "benchtop --db %s.db changes --better value=lower -o found.tsv && "
        "\"$CORPUS\"/../tools/score-changes --margin %d \"$CORPUS\"/history/%s.labels.tsv found.tsv | "
        "awk '{ names = names tab $1; values = values tab $2; tab = \"\\t\" } END { print names; print "
        "values }'",
        name, margin, name));
}

Test(history_corpus, steps)
{
    const struct tsv injected = score_changes("steps", 2), real = score_changes("real", 5);
    printf("steps: precision %s, recall %s, F1 %s\nreal: %s of %s labels, with %s findings\n",
           tsv_text(&injected, 0, "precision"), tsv_text(&injected, 0, "recall"),
           tsv_text(&injected, 0, "f1"), tsv_text(&real, 0, "matched"), tsv_text(&real, 0, "labels"),
           tsv_text(&real, 0, "found"));
    cr_expect_geq(tsv_number(&injected, 0, "f1"), 0.92);
}

/* Keeps the first `k` samples of each of the last `orders` orders, of the tables that have as many. */
static const char trim_pairs[] =
    "NR == FNR { if (FNR > 1) { split($1, name, \"/\"); table[$1] = name[1]; size[$1, $2]++;"
    "                           if ($2 > last[name[1]]) last[name[1]] = $2 }; next }"
    "FNR == 1 { for (run in size) if (size[run] < k) { split(run, key, SUBSEP); short[table[key[1]]] = 1 };"
    "           print \"machine,\" $0; next }"
    "!(table[$1] in short) && $2 > last[table[$1]] - orders && taken[$1, $2]++ < k { print table[$1] \",\" "
    "$0 }";

struct scores {
    double false_alarms, recall;
    double lone_alarms; /* false alarms other than the rows of a shift, which people see as one line */
    size_t whole, whole_noticed; /* tables in which everything was shifted */
    size_t same, same_tripped;   /* tables in which nothing was shifted */
};

static bool contains(struct interner *set, const char *text)
{
    const size_t count = set->keys.count;
    return intern(&scratch, set, text) < count;
}

static void score_rows(struct scores *scores, const struct tsv *rows)
{
    const struct tsv labels = tsv_parse(output_of("cat \"$CORPUS\"/history/pairs.labels.tsv"));
    struct interner shifted = {0};
    double same = 0, alarms = 0, lone_alarms = 0, injected = 0, found = 0;
    for (size_t i = 0; i < labels.rows.count; i++)
        intern(&scratch, &shifted, tsv_text(&labels, i, "test"));
    for (size_t i = 0; i < rows->rows.count; i++) {
        const char *table = tsv_text(rows, i, "machine"), *verdict = tsv_text(rows, i, "verdict");
        const bool is_called = is_one_of(verdict, "regressed|likely|improved|suspect");
        if (is_called)
            cr_expect_eq(is_one_of(verdict, "regressed|likely"), tsv_number(rows, i, "change_pct") > 0, "%s",
                         tsv_text(rows, i, "test"));
        if (!text_equal(tsv_text(rows, i, "against"), "previous"))
            continue;
        const bool is_injected = ends_with(table, "-ab") && contains(&shifted, tsv_text(rows, i, "test"));
        same += ends_with(table, "-aa");
        alarms += ends_with(table, "-aa") && is_called;
        lone_alarms +=
            ends_with(table, "-aa") && is_called && !text_equal(tsv_text(rows, i, "note"), "whole run");
        injected += is_injected;
        found += is_injected && is_called;
    }
    scores->false_alarms = 100 * alarms / same;
    scores->lone_alarms = 100 * lone_alarms / same;
    scores->recall = found / injected;
}

static void score_tables(struct scores *scores)
{
    const struct tsv tables = tsv_parse(output_of("benchtop list machines --format tsv"));
    for (size_t i = 0; i < tables.rows.count; i++) {
        const char *table = tsv_text(&tables, i, "machine");
        if (ends_with(table, "-ab"))
            continue;
        const struct outcome gate = shell(
            "benchtop report --machine %s --better value=lower --fail-on regressed --format tsv", table);
        cr_assert_lt(gate.status, 2, "%s", gate.err);
        scores->same += ends_with(table, "-aa");
        scores->same_tripped += ends_with(table, "-aa") && gate.status;
        scores->whole += ends_with(table, "-all");
        scores->whole_noticed += ends_with(table, "-all") && strstr(gate.err, "the whole run");
    }
}

static struct scores score_pairs(int samples, int orders)
{
    struct scores scores = {0};
    output_of("gzip -dc \"$CORPUS\"/history/pairs.csv.gz >all.csv && awk -F, -v k=%d -v orders=%d '%s' "
              "all.csv all.csv >pairs.csv && "
              "benchtop import pairs.csv",
              samples, orders, trim_pairs);
    const struct tsv rows = tsv_parse(output_of("benchtop report --better value=lower --format tsv"));
    score_rows(&scores, &rows);
    score_tables(&scores);
    printf("pairs, %2d sample%s, %s: false alarms %.2f%% (%.2f%% outside shifts), recall %.3f, gate tripped "
           "by %zu of %zu unchanged "
           "tables, "
           "notice for %zu of %zu shifted ones\n",
           samples, samples > 1 ? "s" : " ", orders > 2 ? "history " : "two runs", scores.false_alarms,
           scores.lone_alarms, scores.recall, scores.same_tripped, scores.same, scores.whole_noticed,
           scores.whole);
    return scores;
}

Test(history_corpus, pairs_with_one_sample)
{
    const struct scores scores = score_pairs(1, 99);
    cr_expect(scores.lone_alarms <= 1.5 && scores.recall >= 0.48);
    cr_expect(scores.whole == 11 && scores.whole_noticed >= 8);
    cr_expect_leq(scores.same_tripped, scores.same / 20);
}

Test(history_corpus, pairs_with_ten_samples)
{
    const struct scores scores = score_pairs(10, 99);
    cr_expect(scores.lone_alarms <= 0.5 && scores.recall >= 0.48);
    cr_expect_leq(scores.same_tripped, scores.same / 20);
}

Test(history_corpus, two_runs_with_ten_samples)
{
    const struct scores scores = score_pairs(10, 2);
    cr_expect(scores.lone_alarms <= 5 && scores.recall >= 0.35);
}

Test(history_corpus, two_runs_with_one_sample)
{
    cr_expect_leq(score_pairs(1, 2).lone_alarms, 1.5);
}
