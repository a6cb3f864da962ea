/* JMH's table drops the packages that its benchmarks share, or cuts them to initials, and does not state the
 * threads: the test org.demo.Sort.run/mode=avgt/threads=4 is Sort.run/mode=avgt or o.d.Sort.run/mode=avgt. */
#pragma once

#include "src/base/text.h"

/* The test's name without packages and threads, which is the same in every form. */
const char *jmh_name_key(struct arena *arena, const char *test);

/* Whether the packages of the two tests could be the same, if some were dropped or cut to initials. */
bool jmh_packages_agree(const char *a, const char *b);
