#ifndef BENCHTOP_SETTINGS_TABLE_H
#define BENCHTOP_SETTINGS_TABLE_H

#include "ui/tables/table.h"

/* An empty table for struct setting. */
struct table settings_table(void);

#endif
