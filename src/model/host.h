/* Machines that are named after a host. Hosted CI gives each run a new host, so such hosts are joined into a
 * pool: one machine for all hosts with the same hardware. */
#pragma once

#include "src/model/run.h"

/* The run parameter that has the host, where the machine is not named after it. */
#define HOST_PARAMETER "host"

/* A machine parameter of pytest-benchmark, which some stored runs lack although their files have it. */
#define LOGICAL_CPUS_PARAMETER "logical_cpus"

/* The host in the name that a file of this format gives its machine; NULL if there is none. */
const char *host_of_machine(struct arena *arena, const char *format, const char *machine);

/* The machine for a run that has a host, if that is pooled: "hosted-" and a digest of its hardware. Stored in
 * caches, so it must never change. */
const char *pool_name(struct arena *arena, const char *format, const char *machine,
                      const struct parameters *parameters);

bool machine_is_pool(const char *machine);

/* What its name tells about a host. */
enum host_kind {
    HOST_NAMED,     /* ada */
    HOST_NUMBERED,  /* lab-2 */
    HOST_GENERATED, /* 3f1c09aa77b2 */
    HOST_OF_SERVICE /* fv-az412-733: a CI service's, which stands for no one computer even if it recurs */
};

enum host_kind host_kind(const char *host);

/* Equal for all generated names, for all chosen ones, and for those that are numbered after the same word. */
const char *host_family(struct arena *arena, const char *host);
