/* Results whose charts have something to show. */
#pragma once

/* Writes a CSV file of the tests "steady" and "stepped", with an order for each of 1 to 28 March 2025 and 12
 * samples an order. Their medians stay within 1% of 100 ms, except that "stepped" is 20% slower from 11 March
 * on, and 150 ms on the last day. */
void write_march_results(const char *path);
