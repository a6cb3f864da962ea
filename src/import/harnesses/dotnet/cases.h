/* What all forms of BenchmarkDotNet's reports share: the names of tests, and the metrics. A case is one
 * method with one set of parameters, run as one job. */
#pragma once

#include "src/import/harnesses/harness.h"

struct dotnet_case {
    const char *type;     /* the class, after its namespace if that is known; NULL if unknown */
    const char *title;    /* the method's name or description */
    const char *job;      /* the job's id; NULL if unknown */
    const char *category; /* NULL if unknown */
    const char *method;   /* the method's own name; NULL if unknown */
    struct parameters parameters, job_settings;
    const char *name; /* from dotnet_name_cases() */
};

struct dotnet_cases VEC_OF(struct dotnet_case);

extern const struct metric_spec dotnet_time; /* in nanoseconds */

/* The metric of a diagnoser's column, such as "Allocated" or "Gen0". Its `name` is NULL for other titles. */
struct metric_spec dotnet_metric(struct arena *arena, const char *title);

/* Names the cases of one summary like "Space.Class.Method(N=10) [.NET 8.0]". A job is named only by what
 * tells it from the summary's other jobs. */
void dotnet_name_cases(struct arena *arena, struct dotnet_cases *cases);

void dotnet_begin_test(struct harness *harness, const struct dotnet_case *named);

/* The class that a report's path names, as in "Space.Class-report.csv"; NULL if it names none. */
const char *dotnet_class_of_report(struct arena *arena, const char *path);
