/* How likely noise alone is to look like this. Every p is two-sided. */
#pragma once

#include <stddef.h>

double normal_p(double z);
double student_p(double t, size_t degrees); /* of freedom; at least 1 */

/* Benjamini-Hochberg: the largest p that counts as a discovery if at most `rate` of the discoveries
 * are to be false; -1 if there is none. Sorts the values. */
double discovery_limit(double *p, size_t count, double rate);
