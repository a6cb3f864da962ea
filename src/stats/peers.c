#include "src/stats/peers.h"

#include <math.h>
#include <stdbool.h>

#include "src/base/simd.h"

enum { MAX_CANDIDATES = 64, SOLVES = 3 }; /* nearby rows tried as peers; rounds of fit_weights() */
enum { MAX_POINTS_PER_VALUE = 8 };        /* a series with more gaps has no peers */

static const float max_residual = 4;      /* clipped() limits a residual to this, either way */
static const double ridge = 5;            /* pulls the regression weights towards 0 */
static const double min_significance = 4; /* of a correlation, in its standard errors */

static float clipped(float residual)
{
    const float capped = MIN(residual, max_residual);
    return MAX(capped, -max_residual);
}

/* `count` is a multiple of LANES. */
VECTORISED static float sum_of_products(const float *a, const float *b, size_t count)
{
    float_lanes sums = {0};
    for (size_t first = 0; first < count; first += LANES)
        sums += *(const float_lanes *)(a + first) * *(const float_lanes *)(b + first);
    return SUM_OF_LANES(sums);
}

static const float *clipped_from(const struct residual_row *row, size_t point)
{
    return row->clipped + (point - row->first);
}

static double sum_of_squares(const struct residual_row *row, size_t first, size_t end)
{
    return first == row->first && end == row->end
               ? row->squares
               : sum_of_products(clipped_from(row, first), clipped_from(row, first), end - first);
}

/* The size of the correlation of two rows' clipped residuals over the points that both cover, in its standard
 * errors, and taking both means as 0. It is 0 unless it exceeds min_significance. */
static double significance(const struct residual_row *a, const struct residual_row *b)
{
    const size_t first = MAX(a->first, b->first), end = MIN(a->end, b->end);
    if (first >= end)
        return 0;
    const double products = sum_of_products(clipped_from(a, first), clipped_from(b, first), end - first),
                 squares = sum_of_squares(a, first, end) * sum_of_squares(b, first, end),
                 evidence = products * products * (double)(end - first);
    return squares > 0 && evidence > min_significance * min_significance * squares ? sqrt(evidence / squares)
                                                                                   : 0;
}

static double residual_at(const struct residual_row *row, size_t point)
{
    return point >= row->first && point < row->end ? row->values[point - row->first] : 0;
}

/* The nearby rows that correlate most significantly with `row`, without weights. */
static struct peers choose_peers(const struct residual_row *rows, size_t row_count, size_t row)
{
    const size_t end = MIN(MAX(row + MAX_CANDIDATES / 2, MAX_CANDIDATES) + 1, row_count);
    struct peers peers = {0};
    double strengths[MAX_PEERS];
    for (size_t other = end - MIN(end, MAX_CANDIDATES + 1); other < end; other++) {
        const double strength = other == row ? 0 : significance(&rows[row], &rows[other]);
        if (strength <= min_significance ||
            (peers.count == MAX_PEERS && strength <= strengths[MAX_PEERS - 1]))
            continue;
        size_t rank = peers.count < MAX_PEERS ? peers.count++ : MAX_PEERS - 1;
        for (; rank && strengths[rank - 1] < strength; rank--) {
            strengths[rank] = strengths[rank - 1];
            peers.rows[rank] = peers.rows[rank - 1];
        }
        strengths[rank] = strength;
        peers.rows[rank] = &rows[other];
    }
    return peers;
}

/* Gauss-Jordan elimination, on rows that end in their right-hand side. The ridge makes pivoting needless. */
static void solve_equations(double equations[MAX_PEERS][MAX_PEERS + 1], size_t count, double *solution)
{
    for (size_t pivot = 0; pivot < count; pivot++)
        for (size_t row = 0; row < count; row++) {
            const double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
            for (size_t column = 0; column <= count; column++)
                equations[row][column] -= factor * equations[pivot][column];
        }
    for (size_t row = 0; row < count; row++)
        solution[row] = equations[row][count] / equations[row][row];
}

/* Sets the peers' weights by ridge regression of `target`. With `downweights_outliers`, a point counts less
 * the worse the previous weights predict it. */
static void fit_weights(struct peers *peers, const struct residual_row *target, bool downweights_outliers)
{
    double equations[MAX_PEERS][MAX_PEERS + 1] = {{0}};
    for (size_t point = target->first; point < target->end; point++) {
        const double residual = residual_at(target, point);
        const double miss = downweights_outliers ? residual - peers_predict(peers, point) : 0;
        const double weight = 1 / (1 + miss * miss / 4);
        for (size_t row = 0; row < peers->count; row++) {
            const double weighted = weight * residual_at(peers->rows[row], point);
            for (size_t column = 0; column < peers->count; column++)
                equations[row][column] += weighted * residual_at(peers->rows[column], point);
            equations[row][peers->count] += weighted * residual;
        }
    }
    for (size_t row = 0; row < peers->count; row++)
        equations[row][row] += ridge;
    solve_equations(equations, peers->count, peers->weights);
}

struct peers peers_fit(const struct residual_row *rows, size_t row_count, size_t row)
{
    struct peers peers = choose_peers(rows, row_count, row);
    for (size_t round = 0; peers.count && round < SOLVES; round++)
        fit_weights(&peers, &rows[row], round > 0);
    return peers;
}

double peers_predict(const struct peers *peers, size_t point)
{
    double sum = 0;
    for (size_t i = 0; i < peers->count; i++)
        sum += peers->weights[i] * residual_at(peers->rows[i], point);
    return sum;
}

struct residual_row residual_row_new(struct arena *arena, const uint32_t *points, size_t count)
{
    const size_t first = (size_t)points[0] / LANES * LANES,
                 end = ((size_t)points[count - 1] / LANES + 1) * LANES;
    if (sqrt((double)count) <= min_significance || end - first > MAX_POINTS_PER_VALUE * count)
        return (struct residual_row){0};
    return (struct residual_row){NEW(arena, float, end - first), NEW(arena, float, end - first), 0, first,
                                 end};
}

void residual_row_finish(struct residual_row *row)
{
    for (size_t i = 0; i < row->end - row->first; i++)
        row->clipped[i] = clipped(row->values[i]);
    row->squares = sum_of_products(row->clipped, row->clipped, row->end - row->first);
}
