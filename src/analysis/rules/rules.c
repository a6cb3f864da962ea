#include "src/analysis/rules/rules.h"

extern const struct rule noise_rule, lnt_rule, nvbench_rule, sycl_rule, sycl_ewma_rule;

const struct rule *const rules[] = {&noise_rule, &lnt_rule, &nvbench_rule, &sycl_rule, &sycl_ewma_rule, NULL};
