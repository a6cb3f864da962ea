/* Simulated nightly results of a team, with a commit a day from 1 March 2025 on.
 *
 * The machines x86, arm and ppc run every night, except that ppc skips day 35. s390 stops after day 45, and
 * old after day 12. The tests parse, render, sort, hash and zip take 100 ms, give or take 0.2%, until these
 * steps:
 *
 *   day  8  old: parse +50%                          day 35  x86, arm, ppc: parse +20% and render +15%
 *   day 20  x86: sort +40%, undone on day 30         day 42  x86: hash +30%
 *   day 25  x86: zip +3%                             day 52  arm: sort +25%
 *   day 28  arm: hash -20%                           day 56  ppc: zip +100%
 */
#pragma once

#include <stdint.h>

/* The commit of day 35 is "c0ffe35", and its subject is "Change number 35". */
void write_team_history(const char *path, uint32_t first_day, uint32_t last_day);
