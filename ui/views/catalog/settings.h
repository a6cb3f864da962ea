/* The table of stored settings. */
#pragma once

#include "ui/table/table.h"

struct table settings_table(void); /* empty, for struct setting */
