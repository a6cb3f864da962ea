/* Parses the names of Go's benchmarks, such as "hash/crc32.BenchmarkSum/size=15-8", in any file format. */
#pragma once

/* The part from "Benchmark" on; NULL if the name is not that of a Go benchmark. */
const char *go_name_without_package(const char *name);

/* The "-8" at the end of a name, or else the name's end. Go appends GOMAXPROCS like this unless it is 1. */
const char *go_name_suffix(const char *name);
