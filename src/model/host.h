/* Machines that are named after a host. Hosted CI gives each run a new host, so such hosts are joined into a
 * pool: one machine for all hosts with the same hardware. */
#pragma once

#include "src/model/run.h"

/* The run parameter that holds the host, where the machine is not named after the host. */
#define HOST_PARAMETER "host"

/* A machine parameter of pytest-benchmark, which some stored runs lack although their files have it. */
#define LOGICAL_CPUS_PARAMETER "logical_cpus"

/* In a machine's name, the host ends at a "/" before a configuration, or at a space before a build. */
#define HOST_ENDS "/ "

/* The machine's name up to any of HOST_ENDS, if files of this format put a host there; NULL if not, or for a
 * pool. */
const char *host_of_machine(struct arena *arena, const char *format, const char *machine);

/* The name of the pool for a run's host: "hosted-", a digest of the hardware, and what follows the host in
 * `machine`. Caches store the name, so it must never change. */
const char *pool_name(struct arena *arena, const char *format, const char *machine,
                      const struct parameters *parameters);

bool machine_is_pool(const char *machine);

/* What a host's name tells about the host. */
enum host_kind {
    HOST_NAMED,     /* ada */
    HOST_NUMBERED,  /* lab-2 */
    HOST_GENERATED, /* 3f1c09aa77b2 */
    HOST_CI_SERVICE /* fv-az412-733: stands for no single computer, even if the name recurs */
};

enum host_kind host_kind(const char *host);

/* A key that groups similar host names. All HOST_NAMED share one key, and all generated and CI names another.
 * Numbered names share a key if they agree up to their first digit. */
const char *host_family(struct arena *arena, const char *host);
