/* The forms of BenchmarkDotNet's reports. Each reader adds the harness's source to the harness's run. */
#pragma once

#include "src/import/harnesses/harness.h"

bool dotnet_is_json(const struct source *source);
bool dotnet_read_json(struct harness *harness);

bool dotnet_is_csv(const struct source *source);
bool dotnet_is_markdown(const struct source *source); /* or a log of the console */
bool dotnet_read_tables(struct harness *harness);     /* for either */
