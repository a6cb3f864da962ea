/* The table of stored settings. */
#pragma once

#include "ui/table/table.h"

/* An empty table for struct setting. */
struct table settings_table(void);
