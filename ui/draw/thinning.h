/* A choice among very many samples that draws much the same chart as all of them. */
#pragma once

#include "ui/draw/chart_model.h"

struct thinned_samples VEC_OF(struct chart_point); /* x counts the samples from 1, and rises */

/* All of up to 16,384 values. Of more, about that many: some at even steps and, so that no spike is lost, the
 * lowest and the highest of each of 1,024 stretches. */
struct thinned_samples thin_samples(struct arena *arena, const double *values, size_t count);
