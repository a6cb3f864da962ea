#include "src/model/batch.h"

#include <string.h>

static uint64_t hash_number(uint64_t hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_word(hash, bits);
}

static uint64_t measurement_digest(const char *test, const struct measurement *measurement)
{
    uint64_t hash =
        hash_word(hash_string(hash_string(1, test), measurement->metric->name), measurement->status);
    for (size_t i = 0; i < measurement->samples.count; i++)
        hash = hash_number(hash, measurement->samples.items[i]);
    if (measurement->statistic)
        hash = hash_number(hash_word(hash, measurement->summary_size), measurement->stddev);
    return hash;
}

uint64_t run_digest(const struct batch *batch, const struct run *run)
{
    const struct key *tests = batch->tests.keys.items;
    const struct results *results = &run->results;
    uint64_t sum = hash_word(0, (uint64_t)run->time);
    for (size_t i = 0; i < results->measurements.count; i++)
        sum += measurement_digest(tests[results->measurements.items[i]->test].text,
                                  results->measurements.items[i]);
    for (size_t i = 0; i < results->binaries.count; i++)
        sum += hash_string(hash_string(2, tests[results->binaries.items[i].test].text),
                           results->binaries.items[i].hash);
    return sum;
}
