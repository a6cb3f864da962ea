/* A history that is longer than what a bundle takes of it. */
#pragma once

/* Writes a CSV file of the orders 1 to 100 and the tests ta to tl, which take 100 ms, give or take 0.5%. From
 * order 97 on, ta, tb and tc take 130 ms; from order 20 on, td takes 150 ms. The orders 31 to 96 lack ta. */
void write_stepped_history(const char *path, const char *machine);
