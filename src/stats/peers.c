#include "src/stats/peers.h"

#include <math.h>
#include <stdbool.h>

#include "src/base/simd.h"

enum { CANDIDATES = 64, SOLVES = 3 };

static const float farthest_error = 4;
static const double ridge = 5;
static const double least_significance = 4; /* of a correlation, in its standard errors */

static float clipped(float error)
{
    const float capped = MIN(error, farthest_error);
    return MAX(capped, -farthest_error);
}

/* About 0. Separate sums let the compiler use vectors. */
VECTORISED static double correlation(const float *a, const float *b, size_t count)
{
    float sums[3][LANES] = {{0}};
    for (size_t first = 0; first < count; first += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const float x = clipped(a[first + lane]), y = clipped(b[first + lane]);
            sums[0][lane] += x * y;
            sums[1][lane] += x * x;
            sums[2][lane] += y * y;
        }
    double products = 0, a_squares = 0, b_squares = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        products += sums[0][lane];
        a_squares += sums[1][lane];
        b_squares += sums[2][lane];
    }
    return a_squares > 0 && b_squares > 0 ? products / sqrt(a_squares * b_squares) : 0;
}

static struct peers choose_peers(const struct errors *errors, size_t row)
{
    const size_t end = MIN(MAX(row + CANDIDATES / 2, CANDIDATES) + 1, errors->rows);
    struct peers peers = {0};
    double strengths[MAX_PEERS];
    for (size_t other = end - MIN(end, CANDIDATES + 1); other < end; other++) {
        const double strength =
            fabs(correlation(errors_row(errors, row), errors_row(errors, other), errors->places));
        if (other == row || strength * sqrt((double)errors->places) <= least_significance ||
            (peers.count == MAX_PEERS && strength <= strengths[MAX_PEERS - 1]))
            continue;
        size_t rank = peers.count < MAX_PEERS ? peers.count++ : MAX_PEERS - 1;
        for (; rank && strengths[rank - 1] < strength; rank--) {
            strengths[rank] = strengths[rank - 1];
            peers.rows[rank] = peers.rows[rank - 1];
        }
        strengths[rank] = strength;
        peers.rows[rank] = errors_row(errors, other);
    }
    return peers;
}

/* Gauss-Jordan, on rows that end in their right-hand side. The ridge makes pivoting needless. */
static void solve(double equations[MAX_PEERS][MAX_PEERS + 1], size_t count, double *solution)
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

static void regress(struct peers *peers, const float *own, size_t places, bool distrusts_outliers)
{
    double equations[MAX_PEERS][MAX_PEERS + 1] = {{0}};
    for (size_t place = 0; place < places; place++) {
        const double miss = distrusts_outliers ? own[place] - peers_predict(peers, place) : 0;
        const double weight = 1 / (1 + miss * miss / 4);
        for (size_t row = 0; row < peers->count; row++) {
            const double weighted = weight * peers->rows[row][place];
            for (size_t column = 0; column < peers->count; column++)
                equations[row][column] += weighted * peers->rows[column][place];
            equations[row][peers->count] += weighted * own[place];
        }
    }
    for (size_t row = 0; row < peers->count; row++)
        equations[row][row] += ridge;
    solve(equations, peers->count, peers->weights);
}

struct peers peers_of(const struct errors *errors, size_t row)
{
    struct peers peers = choose_peers(errors, row);
    for (size_t round = 0; peers.count && round < SOLVES; round++)
        regress(&peers, errors_row(errors, row), errors->places, round > 0);
    return peers;
}

double peers_predict(const struct peers *peers, size_t place)
{
    double sum = 0;
    for (size_t i = 0; i < peers->count; i++)
        sum += peers->weights[i] * peers->rows[i][place];
    return sum;
}

static size_t stride_of(size_t places)
{
    return (places + LANES - 1) / LANES * LANES;
}

struct errors errors_new(struct arena *arena, size_t rows, size_t places)
{
    return (struct errors){NEW(arena, float, rows *stride_of(places)), rows, places};
}

float *errors_row(const struct errors *errors, size_t row)
{
    return errors->values + row * stride_of(errors->places);
}
