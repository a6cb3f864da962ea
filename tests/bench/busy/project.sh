#!/bin/sh
# project.sh FOLDER CULPRIT: makes a git repository of a small library with a Google Benchmark suite.
# The tags c1 to c30 name its commits. Commit number CULPRIT gives `checksum` 12% more bytes to read.
# Each other commit adds an unrelated function, and so changes the binary.
set -eu
mkdir "$1"
cd "$1"
culprit=$2

cat >Makefile <<'END'
CFLAGS = -O2
CXXFLAGS = -O2
bench: bench.o checksum.o fields.o sort.o extras.o
	$(CXX) -o $@ $^ -lbenchmark -pthread
END

cat >checksum.c <<'END'
#include <stddef.h>
#include <stdint.h>
enum { SIGNED_HEADER_BYTES = 0 };
static uint64_t add(uint64_t sum, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (uint8_t)bytes[i]) * 1099511628211u;
    return sum;
}
uint64_t checksum(const char *bytes, size_t size)
{
    return add(add(1, bytes, SIGNED_HEADER_BYTES), bytes, size);
}
END

cat >fields.c <<'END'
#include <stdlib.h>
long sum_fields(char *text)
{
    long sum = 0;
    while (*text)
        sum += strtol(text, &text, 10), text++;
    return sum;
}
END

cat >sort.c <<'END'
#include <stdlib.h>
static int compare(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }
void sort_bytes(char *bytes, size_t size) { qsort(bytes, size, 1, compare); }
END

# The iteration counts are fixed, so that a tool that times the whole process sees the slowdown too.
cat >bench.cc <<'END'
#include <benchmark/benchmark.h>
#include <string>
extern "C" {
uint64_t checksum(const char *bytes, size_t size);
long sum_fields(char *text);
void sort_bytes(char *bytes, size_t size);
}
static std::string record()
{
    std::string text;
    for (int i = 0; i < 1000; i++)
        text += std::to_string(1000 + i * 7919 % 9000) + ",";
    return text;
}
static void Checksum(benchmark::State &state)
{
    const std::string text = record();
    for (auto _ : state)
        benchmark::DoNotOptimize(checksum(text.data(), text.size()));
}
static void SumFields(benchmark::State &state)
{
    std::string text = record();
    for (auto _ : state)
        benchmark::DoNotOptimize(sum_fields(&text[0]));
}
static void SortBytes(benchmark::State &state)
{
    const std::string text = record();
    for (auto _ : state) {
        std::string copy = text;
        sort_bytes(&copy[0], copy.size());
    }
}
BENCHMARK(Checksum)->Iterations(1500);
BENCHMARK(SumFields)->Iterations(150);
BENCHMARK(SortBytes)->Iterations(8);
BENCHMARK_MAIN();
END

printf '*.o\nbench\n' >.gitignore
git init -q
for number in $(seq 1 30); do
    if [ "$number" -eq "$culprit" ]; then
        sed 's/HEADER_BYTES = 0/HEADER_BYTES = 600/' checksum.c >edited && mv edited checksum.c
        subject='Sign the header of a record too'
    else
        echo "int scale_by_$number(int value) { return value * $number; }" >>extras.c
        subject="Add scale_by_$number"
    fi
    git add -A
    git -c user.name=bench -c user.email=bench@example.org commit -qm "$subject"
    git tag "c$number"
done
