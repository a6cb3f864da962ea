/* Made-up results with long names, whose figures are easy to check. */
#pragma once

#define PARSER "parser_benchmark_large ParseDocument with validation"
#define RENDERER "renderer_benchmark_gpu DrawScene with antialiasing"

/* Writes the orders 1 to 8, dated 1 to 8 March 2025, in which every test takes 100 ms, except at order 8:
 *   PARSER    enabled and small input buffers 300, disabled and small… 150, enabled and large… 100.2
 *   RENDERER  sixteen samples for each pixel 200, four samples… 80
 *   sort      170 */
void write_grouped_results(const char *path);
