#ifndef BENCHTOP_SETTINGS_TABLE_H
#define BENCHTOP_SETTINGS_TABLE_H

#include "ui/table/table.h"

/* An empty table for struct setting. */
struct table settings_table(void);

#endif
