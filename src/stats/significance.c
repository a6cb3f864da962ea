#include "src/stats/significance.h"

#include <math.h>

#include "src/stats/robust.h"

enum { MAX_STUDENT_DEGREES = 1000 }; /* beyond this, the distribution is as good as normal */

double normal_p(double z)
{
    return erfc(fabs(z) / M_SQRT2);
}

/* Whole degrees of freedom give a finite series: Abramowitz and Stegun, 26.7.3 and 26.7.4. */
double student_p(double t, size_t degrees)
{
    if (degrees > MAX_STUDENT_DEGREES)
        return normal_p(t);
    const double angle = atan(fabs(t) / sqrt((double)degrees)), cosine = cos(angle);
    double term = degrees % 2 ? cosine : 1, sum = 0;
    for (size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return fmax(1 - (degrees % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum), 0);
}

double student_critical_value(double p, size_t degrees)
{
    double low = 0, high = 1e6;
    for (size_t step = 0; step < 52; step++) {
        const double middle = (low + high) / 2;
        *(student_p(middle, degrees) > p ? &low : &high) = middle;
    }
    return high;
}

double benjamini_hochberg_limit(double *p, size_t count, size_t total, double rate)
{
    sort_values(p, count);
    for (size_t rank = count; rank > 0; rank--)
        if (p[rank - 1] <= rate * (double)rank / (double)total)
            return p[rank - 1];
    return -1;
}
